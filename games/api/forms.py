from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from rest_framework.serializers import Serializer


@dataclass(frozen=True)
class BrowsableForm:
    """A command that the browsable API offers under a reply."""

    title: str
    url: str
    serializer: type[Serializer[Any]] | None = None
    initial: Mapping[str, Any] = field(default_factory=dict)
    """Values for its fields. A list is a field's choices."""
