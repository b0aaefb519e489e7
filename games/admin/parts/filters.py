from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import SEARCH_VAR
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest

from games.engine.state import Outcome
from games.models import Bet, Hand, Player
from games.selectors.history import hands_with

from .base import SearchableAdmin
from .search import find_by_id, matches_for, whole_name_or_matches

IN_PLAY = "open"


class ConditionFilter(admin.SimpleListFilter):
    """Each choice is a word, and the condition that it stands for."""

    def conditions(self) -> dict[str, Q]:
        raise NotImplementedError

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(word, word.capitalize()) for word in self.conditions()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        word = self.value()
        if not word:
            return queryset
        condition = self.conditions().get(word)
        return queryset.filter(condition) if condition else queryset.none()


class OutcomeFilter(admin.SimpleListFilter):
    title = "outcome"
    parameter_name = "outcome"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [*((each.value, each.title()) for each in Outcome), (IN_PLAY, "Still in play")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        outcome = self.value()
        if not outcome:
            return queryset
        if outcome == IN_PLAY:
            bets = _of_players_asked_for(request, Bet.objects.filter(net=None))
            return queryset.filter(pk__in=bets.values("round"))
        hands = hands_asked_for(request, outcome)
        # The hands' index is by time, so matching the time too lets the database use it.
        own_hands = hands.filter(dealt_at=OuterRef("dealt_at"), round=OuterRef("pk"))
        return queryset.filter(Exists(own_hands))


def hands_asked_for(request: HttpRequest, outcome: str) -> QuerySet[Hand]:
    return _of_players_asked_for(request, hands_with(outcome))


def _of_players_asked_for(request: HttpRequest, rows: QuerySet[Any]) -> QuerySet[Any]:
    players = _players_asked_for(request)
    return rows if players is None else rows.filter(player__in=players)


def _players_asked_for(request: HttpRequest) -> list[Player] | None:
    """The players whose own hands must have had the outcome. None means anyone's."""
    name = request.GET.get("player", "").strip()
    if name:
        return whole_name_or_matches(name).players
    term = request.GET.get(SEARCH_VAR, "").strip()
    if term and find_by_id(term) is None:
        return matches_for(term).players
    return None


class PlayerFilter(admin.SimpleListFilter):
    """A box to type a name in, because a list of every player would grow without end."""

    title = "player"
    parameter_name = "player"
    template = "admin/games/text_filter.html"

    def __init__(self, request: HttpRequest, params: Any, model: Any, model_admin: Any) -> None:
        super().__init__(request, params, model, model_admin)
        self.model_admin: SearchableAdmin[Any] = model_admin

    def has_output(self) -> bool:
        return True

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return []

    def choices(self, changelist: Any) -> Iterator[Any]:
        other_filters = [
            (name, value)
            for name, value in changelist.params.items()
            if name != self.parameter_name
        ]
        yield {
            "name": self.parameter_name,
            "value": self.value() or "",
            "other_filters": other_filters,
        }

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        name = (self.value() or "").strip()
        if not name:
            return queryset
        matches = whole_name_or_matches(name)
        matches.warn_of_left_out(request)
        return self.model_admin.of_players(request, queryset, matches.players)
