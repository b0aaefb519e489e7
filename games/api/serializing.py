"""Serializers for replies. Each is built once, because building one costs more than a move does."""

from collections.abc import Iterable
from contextvars import ContextVar
from functools import cache
from typing import Any

from django.urls import reverse
from rest_framework import serializers
from rest_framework.request import Request

_origin: ContextVar[str] = ContextVar("origin")


class ReplySerializer(serializers.Serializer[Any]):
    """Lists what may go out. It keeps no state, so threads share it."""


class Link(serializers.URLField):
    def __init__(self, route: str, source: str = "id", **options: Any) -> None:
        super().__init__(source=source, **options)
        self.route = route

    def to_representation(self, value: str) -> str:
        return _origin.get() + _url_with_placeholder(self.route).replace(_PLACEHOLDER_ID, value)


_PLACEHOLDER_ID = "0" * 12


@cache
def _url_with_placeholder(route: str) -> str:
    return reverse(route, args=[_PLACEHOLDER_ID])


def one_of(values: Iterable[str], **options: Any) -> serializers.ChoiceField:
    return serializers.ChoiceField([str(value) for value in values], **options)


def serialize(serializer: type[ReplySerializer], view: object, request: Request) -> dict[str, Any]:
    _origin.set(f"{request.scheme}://{request.get_host()}")
    return _shared_instance(serializer).to_representation(view)


@cache
def _shared_instance(serializer: type[ReplySerializer]) -> ReplySerializer:
    return serializer()
