from collections.abc import Mapping
from typing import IO, Any

from rest_framework import parsers
from rest_framework.exceptions import ParseError
from rest_framework.utils import json

from games.engine.nesting import is_deeper_than

MAX_DEPTH = 16


class JSONParser(parsers.JSONParser):
    """Refuses deep nesting before the decoder recurses into it."""

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        try:
            text = stream.read().decode("utf-8-sig")
            if is_deeper_than(MAX_DEPTH, text):
                raise ParseError(f"The JSON is nested more than {MAX_DEPTH} levels deep.")
            return json.loads(text)
        except ValueError as error:
            raise ParseError(f"The body is not valid JSON: {error}.") from None
