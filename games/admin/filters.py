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
            return queryset.filter(pk__in=Bet.objects.filter(net=None).order_by().values("round"))
        hands = Hand.objects.filter(bet__round=OuterRef("pk"), outcome=outcome)
        return queryset.filter(Exists(hands))


class PlayerFilter(admin.SimpleListFilter):
    """A box to type a name in, because a list of every player would grow without end."""

    title = parameter_name = "player"
    template = "admin/games/text_filter.html"
    path = "player"

    def has_output(self) -> bool:
        return True

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return []

    def choices(self, changelist: Any) -> Iterator[Any]:
        kept = [(k, v) for k, v in changelist.params.items() if k != self.parameter_name]
        yield {"name": self.parameter_name, "value": self.value() or "", "kept": kept}

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if not (name := (self.value() or "").strip()):
            return queryset
        player = Player.objects.named(name).first()
        return queryset.filter(**{self.path: player}) if player else queryset.none()


class RoundPlayerFilter(PlayerFilter):
    path = "bets__player"
