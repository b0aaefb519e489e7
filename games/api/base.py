from collections.abc import Sequence
from typing import Any, ClassVar

from django import forms
from rest_framework import serializers, viewsets
from rest_framework.exceptions import NotAuthenticated, ValidationError
from rest_framework.metadata import SimpleMetadata
from rest_framework.response import Response

from games.models import Player
from games.models.ids import ID_PATTERN

from .forms import Form
from .shapes import Shape, dump


class Metadata(SimpleMetadata):
    """Answers OPTIONS without a list of fields, for which DRF needs one serializer to a view."""

    def determine_actions(self, request: Any, view: Any) -> dict[str, Any]:
        return {}


class ViewSet(viewsets.GenericViewSet[Any]):
    title: str
    scopes: ClassVar[dict[str, str]] = {}
    """The tighter rate limit of each action that has one."""
    single = False
    """Whether `list` gives one object."""
    lookup_value_regex = ID_PATTERN
    metadata_class = Metadata  # type: ignore[assignment]  # The stubs want an instance.

    def get_view_name(self) -> str:
        return self.title

    @property
    def default_response_headers(self) -> dict[str, str]:
        return super().default_response_headers | {"Cache-Control": "no-store"}

    @property
    def viewer(self) -> Player | None:
        return self.request.user if isinstance(self.request.user, Player) else None

    @property
    def player(self) -> Player:
        if (player := self.viewer) is None:
            raise NotAuthenticated
        return player

    def parse(self, serializer: type[serializers.Serializer[Any]]) -> dict[str, Any]:
        body = serializer(data={} if self.request.data is None else self.request.data)
        body.is_valid(raise_exception=True)
        return dict(body.validated_data)

    def check(self, form: forms.Form) -> None:
        """For filters in the query, which share their forms with the site's pages."""
        if not form.is_valid():
            raise ValidationError(
                {name: list(map(str, said)) for name, said in form.errors.items()}
            )

    def reply(self, shape: type[Shape], view: object, status: int = 200) -> Response:
        return Response(dump(shape, view, self.request), status)

    def page(self, shape: type[Shape], views: Sequence[object]) -> Response:
        return self.get_paginated_response([dump(shape, view, self.request) for view in views])

    def forms(self, data: Any) -> Sequence[Form]:
        """The commands that make sense after this reply."""
        return []
