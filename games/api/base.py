from collections.abc import Sequence
from typing import Any, ClassVar

from django import forms
from rest_framework import serializers, viewsets
from rest_framework.exceptions import NotAuthenticated, ValidationError
from rest_framework.metadata import SimpleMetadata
from rest_framework.response import Response

from games.models import Player
from games.models.ids import ID_PATTERN

from .forms import BrowsableForm
from .serializing import ReplySerializer, serialize


class Metadata(SimpleMetadata):
    """Answers OPTIONS without a list of fields, for which DRF needs one serializer to a view."""

    def determine_actions(self, request: Any, view: Any) -> dict[str, Any]:
        return {}


class ViewSet(viewsets.GenericViewSet[Any]):
    title: str
    rate_limits: ClassVar[dict[str, str]] = {}
    """The tighter rate limit of each action that has one."""
    list_gives_one_object = False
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
        player = self.viewer
        if player is None:
            raise NotAuthenticated
        return player

    @property
    def is_bot(self) -> bool:
        return self.request.auth is not None

    def validated_input(self, serializer: type[serializers.Serializer[Any]]) -> dict[str, Any]:
        body = serializer(data={} if self.request.data is None else self.request.data)
        body.is_valid(raise_exception=True)
        return dict(body.validated_data)

    def require_valid(self, form: forms.Form) -> None:
        """Raises a Django form's errors as a 400. The API and the pages share their filters."""
        if not form.is_valid():
            errors = {name: list(map(str, messages)) for name, messages in form.errors.items()}
            raise ValidationError(errors)

    def reply(self, serializer: type[ReplySerializer], view: object, status: int = 200) -> Response:
        return Response(serialize(serializer, view, self.request), status)

    def paginated_reply(
        self, serializer: type[ReplySerializer], views: Sequence[object]
    ) -> Response:
        return self.get_paginated_response(
            [serialize(serializer, view, self.request) for view in views]
        )

    def browsable_forms(self, data: Any) -> Sequence[BrowsableForm]:
        """The forms that the browsable API offers under this reply."""
        return []
