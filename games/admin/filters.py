from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest

from games.engine.state import Outcome
from games.models import Bet, Hand, Player


class OutcomeFilter(admin.SimpleListFilter):
    title = parameter_name = "outcome"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [*((each.value, each.title()) for each in Outcome), ("open", "Still in play")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if not (outcome := self.value()):
            return queryset
        if outcome == "open":
            return queryset.filter(settled_at=None)
        hands = Hand.objects.filter(bet__round=OuterRef("pk"), outcome=outcome)
        return queryset.filter(Exists(hands))


class PlayerFilter(admin.SimpleListFilter):
    """A box to type a name in, because a list of every player would grow without end."""

    title = parameter_name = "player"
    template = "admin/games/text_filter.html"

    def has_output(self) -> bool:
        return True

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return []

    def choices(self, changelist: Any) -> Iterator[Any]:
        kept = [(k, v) for k, v in changelist.params.items() if k != self.parameter_name]
        yield {"name": self.parameter_name, "value": self.value() or "", "kept": kept}

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        name = (self.value() or "").strip()
        return self.of(queryset, Player.objects.named(name)) if name else queryset

    def of(self, queryset: QuerySet[Any], players: QuerySet[Player]) -> QuerySet[Any]:
        return queryset.filter(player__in=players)


class RoundPlayerFilter(PlayerFilter):
    def of(self, queryset: QuerySet[Any], players: QuerySet[Player]) -> QuerySet[Any]:
        return queryset.filter(pk__in=Bet.objects.filter(player__in=players).values("round"))
