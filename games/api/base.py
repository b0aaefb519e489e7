from collections.abc import Sequence
from typing import Any

from rest_framework import serializers, viewsets
from rest_framework.metadata import SimpleMetadata

from games.models import Player

from .forms import Form


class Metadata(SimpleMetadata):
    """Answers OPTIONS without a list of fields, for which DRF needs one serializer to a view."""

    def determine_actions(self, request: Any, view: Any) -> dict[str, Any]:
        return {}


class ViewSet(viewsets.GenericViewSet[Any]):
    title: str
    metadata_class = Metadata  # type: ignore[assignment]  # The stubs want an instance.

    def get_view_name(self) -> str:
        return self.title

    @property
    def viewer(self) -> Player | None:
        return self.request.user if isinstance(self.request.user, Player) else None

    def parse(self, serializer: type[serializers.Serializer[Any]]) -> dict[str, Any]:
        body = serializer(data={} if self.request.data is None else self.request.data)
        body.is_valid(raise_exception=True)
        return dict(body.validated_data)

    def forms(self, data: Any) -> Sequence[Form]:
        """The commands that make sense after this reply."""
        return []
