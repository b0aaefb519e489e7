"""What the OpenAPI schema says beyond the serializers: errors, tokens and filters."""

from collections.abc import Callable
from typing import Any, TypeVar

from django import forms
from drf_spectacular.authentication import TokenScheme
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework import serializers

from . import examples, replies
from .shapes import Shape

View = TypeVar("View", bound=Callable[..., Any])


class Error(Shape):
    def get_fields(self) -> dict[str, serializers.Field[Any, Any, Any, Any]]:
        sentences = serializers.ListField(child=serializers.CharField())
        return {
            "error": serializers.CharField(),
            "detail": serializers.CharField(help_text="A sentence for a person."),
            "fields": serializers.DictField(child=sentences, required=False),
        }


class Conflict(Shape):
    error = serializers.CharField()
    detail = serializers.CharField()
    table = replies.Table()


ERRORS = {
    "400": "`invalid`",
    "401": "`unauthenticated`",
    "403": "`forbidden`: no seat, or a cookie without its CSRF token",
    "404": "`not_found`",
    "413": "`too_large`: a body over 64 KB",
    "429": "`throttled`: see Retry-After",
}


class Tokens(TokenScheme):  # type: ignore[no-untyped-call]
    target_class = "games.api.guards.TokenAuthentication"
    priority = 1


class Schema(AutoSchema):
    def _is_list_view(self, serializer: Any = None) -> bool:
        return not getattr(self.view, "single", False) and super()._is_list_view(serializer)

    def _get_response_bodies(self, direction: Any = "response") -> dict[str, Any]:
        bodies: dict[str, Any] = super()._get_response_bodies(direction)
        for status, meaning in ERRORS.items():
            if status not in bodies and not self.path.startswith("/api/deck/"):
                bodies[status] = self._get_response_for_code(
                    OpenApiResponse(Error, meaning), status
                )  # type: ignore[no-untyped-call]
        return bodies


def at_table(body: Any, *shown: OpenApiExample) -> Callable[[View], View]:
    refused = OpenApiResponse(
        Conflict, "`stale`, `illegal_action`, `insufficient_funds`, `table_full`"
    )
    return extend_schema(
        request=body,
        responses={200: replies.Table, 409: refused},
        examples=[*shown, examples.TABLE],
    )


def filters(form: type[forms.Form]) -> list[OpenApiParameter]:
    def describe(field: forms.Field) -> dict[str, Any]:
        if type(field) is forms.ChoiceField:
            return {"type": "string", "enum": [value for value, _ in field.choices if value]}  # type: ignore[union-attr,misc]
        return {"type": "string"} | (
            {"format": "date"} if isinstance(field, forms.DateField) else {}
        )

    return [OpenApiParameter(name, describe(field)) for name, field in form.base_fields.items()]
