import codecs
import re
from collections.abc import Mapping
from typing import IO, Any

from rest_framework import parsers
from rest_framework.exceptions import ParseError
from rest_framework.utils import json

MAX_DEPTH = 16
# A string is matched whole, even an unclosed one, so brackets inside it do not count.
_TOKENS = re.compile(r'"(?:[^"\\]|\\.)*+"?|[\[\]{}]', re.DOTALL)


class JSONParser(parsers.JSONParser):
    """Refuses deep nesting before the decoder recurses into it."""

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        try:
            text = stream.read().removeprefix(codecs.BOM_UTF8).decode()
            _check_depth(text)
            return json.loads(text)
        except ValueError as error:
            raise ParseError(f"The body is not valid JSON: {error}.") from None


def _check_depth(text: str) -> None:
    depth = 0
    for token in _TOKENS.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > MAX_DEPTH:
            raise ParseError(f"The JSON is nested more than {MAX_DEPTH} levels deep.")
