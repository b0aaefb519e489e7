"""Serializers for replies. Each is built once, because building one costs more than a move does."""

from collections.abc import Iterable
from contextvars import ContextVar
from functools import cache
from typing import Any

from django.urls import reverse
from rest_framework import serializers
from rest_framework.request import Request

_origin: ContextVar[str] = ContextVar("origin")


class Shape(serializers.Serializer[Any]):
    """Lists what may go out. It keeps no state, so threads share it."""


class Link(serializers.URLField):
    def __init__(self, route: str, source: str = "id", **options: Any) -> None:
        super().__init__(source=source, **options)
        self.route = route

    def to_representation(self, value: str) -> str:
        return _origin.get() + _pattern(self.route).replace(_ANY_ID, value)


_ANY_ID = "0" * 12


@cache
def _pattern(route: str) -> str:
    return reverse(route, args=[_ANY_ID])


def one_of(values: Iterable[str], **options: Any) -> serializers.ChoiceField:
    return serializers.ChoiceField([str(value) for value in values], **options)


def dump(shape: type[Shape], view: object, request: Request) -> dict[str, Any]:
    _origin.set(f"{request.scheme}://{request.get_host()}")
    return _built(shape).to_representation(view)


@cache
def _built(shape: type[Shape]) -> Shape:
    return shape()
