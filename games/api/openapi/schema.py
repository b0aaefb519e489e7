"""What the OpenAPI schema says beyond the serializers: errors, tokens and filters."""

from collections.abc import Callable
from typing import Any, TypeVar

from django import forms
from drf_spectacular.authentication import SessionScheme, TokenScheme
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework import serializers

from games.api import replies
from games.api.serializing import ReplySerializer

from . import examples

View = TypeVar("View", bound=Callable[..., Any])


class Error(ReplySerializer):
    def get_fields(self) -> dict[str, serializers.Field[Any, Any, Any, Any]]:
        sentences = serializers.ListField(child=serializers.CharField())
        return {
            "error": serializers.CharField(),
            "detail": serializers.CharField(help_text="A sentence for a person."),
            "fields": serializers.DictField(child=sentences, required=False),
        }


class Conflict(ReplySerializer):
    error = serializers.CharField()
    detail = serializers.CharField()
    table = replies.Table()


ERRORS = {
    "400": "`invalid`",
    "401": "`unauthenticated`",
    "403": "`forbidden`: no seat, not the host, not let in, or a cookie without its CSRF token",
    "404": "`not_found`",
    "413": "`too_large`: a body over 64 KB",
    "429": "`throttled`: see Retry-After",
}


class TokenSecurityScheme(TokenScheme):  # type: ignore[no-untyped-call]
    target_class = "games.api.guards.TokenAuthentication"
    priority = 1


class CookieSecurityScheme(SessionScheme):  # type: ignore[no-untyped-call]
    priority = 1

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, Any]:
        definition: dict[str, Any] = super().get_security_definition(auto_schema)  # type: ignore[no-untyped-call]
        note = "Each installation has its own name for this cookie. `sessionid` is accepted too."
        return definition | {"description": note}


class Schema(AutoSchema):
    def _is_list_view(self, serializer: Any = None) -> bool:
        return not getattr(self.view, "list_gives_one_object", False) and super()._is_list_view(
            serializer
        )

    def _get_response_bodies(self, direction: Any = "response") -> dict[str, Any]:
        bodies: dict[str, Any] = super()._get_response_bodies(direction)
        for status, meaning in ERRORS.items():
            if status not in bodies and not self.path.startswith("/api/deck/"):
                error = OpenApiResponse(Error, meaning)
                bodies[status] = self._get_response_for_code(error, status)  # type: ignore[no-untyped-call]
        return bodies


def table_command(body: Any, *request_examples: OpenApiExample) -> Callable[[View], View]:
    """Describes a command that answers with the table, or with a 409 that includes it."""
    refused = OpenApiResponse(
        Conflict, "`stale`, `illegal_action`, `insufficient_funds`, `table_full`"
    )
    return extend_schema(
        request=body,
        responses={200: replies.Table, 409: refused},
        examples=[*request_examples, examples.TABLE],
    )


def query_parameters(form: type[forms.Form]) -> list[OpenApiParameter]:
    def describe(field: forms.Field) -> dict[str, Any]:
        if type(field) is forms.ChoiceField:
            return {"type": "string", "enum": [value for value, _ in field.choices if value]}  # type: ignore[union-attr,misc]
        if isinstance(field, forms.DateField):
            return {"type": "string", "format": "date"}
        return {"type": "string"}

    return [OpenApiParameter(name, describe(field)) for name, field in form.base_fields.items()]
