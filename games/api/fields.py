import io
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import ParseError
from rest_framework.fields import empty
from rest_framework.utils.html import is_html_input

from games.engine.rules import NOT_AN_OBJECT

from .parsers import JSONParser


class JsonField(serializers.Field[Any, Any, Any, Any]):
    """Takes any JSON, for the engine to check. A form sends it as text, which may be blank."""

    def get_value(self, dictionary: Any) -> Any:
        if not is_html_input(dictionary):
            return super().get_value(dictionary)
        text = " ".join(map(str, dictionary.getlist(self.field_name))).strip()
        return self.parse_text(text) if text else empty

    def parse_text(self, text: str) -> Any:
        try:
            return JSONParser().parse(io.BytesIO(text.encode(errors="replace")))
        except ParseError:
            return text

    def to_internal_value(self, data: Any) -> Any:
        return data


@extend_schema_field({"type": "object"})
class RulesField(JsonField):
    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, dict):
            raise serializers.ValidationError(NOT_AN_OBJECT)
        return data
