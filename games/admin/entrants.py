"""Entrants show only the totals that a match's standings show to everyone."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.safestring import SafeString

from games.engine.money import format_money
from games.models import Entrant, Match, Round, Shoe, Table
from games.selectors.match_state import best_first, ranks_of_entrants

from .parts.base import ReadOnlyAdmin, link, list_link, name_link
from .parts.filters import ConditionFilter

HIDDEN = "Hidden until the match is finished"


def rounds_link(entrant: Entrant) -> str:
    """How many rounds they have finished, as a link unless those are still secret."""
    finished = f"{entrant.rounds} of {entrant.match.rounds}"
    if entrant.match.is_sealed or not entrant.rounds:
        return finished
    return list_link(Round, finished, table=entrant.table_id)


class KindFilter(ConditionFilter):
    title = "kind"
    parameter_name = "kind"

    def conditions(self) -> dict[str, Q]:
        return {"people": Q(is_bot=False, player__isnull=False), "bots": Q(is_bot=True)}


class EntrantList(ChangeList):
    """The entrants of one match are its standings: best first, and with their ranks."""

    match: Match | None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.title = f"Entrants of match {self.match.pk}" if self.match else "Entrants"

    def get_queryset(self, request: HttpRequest, *args: Any, **kwargs: Any) -> QuerySet[Entrant]:
        self.match = Match.objects.filter(pk=request.GET.get("match", "")).first()
        entrants = super().get_queryset(request, *args, **kwargs)
        return entrants.order_by(*best_first(self.match)) if self.match else entrants

    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        if self.match is None:
            return
        # A search may leave out those ahead, so the ranks come from the whole field.
        results = ("match", "rounds", "net", "parts_given_up", "is_bot", "is_ranked")
        ranks = ranks_of_entrants(self.match, self.match.entrants.only(*results))
        for entrant in self.result_list:
            entrant.rank = ranks.get(entrant.pk)


@admin.register(Entrant)
class EntrantAdmin(ReadOnlyAdmin[Entrant]):
    list_display = ("who", "kind", "played", "result", "cost", "its_match", "its_table")
    list_display_links = None
    list_filter = (KindFilter,)
    lookups = ("match", "kind")
    search_paths = {Round: "table__rounds", Shoe: "table__shoes", Table: "table", Match: "match"}
    ordering = ("-pk",)
    sortable_by = ()
    fields = list_display

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entrant]:
        return super().get_queryset(request).select_related("match", "player")

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[EntrantList]:
        return EntrantList

    def get_list_display(self, request: HttpRequest) -> Any:
        if "match" not in request.GET:
            return self.list_display
        return ("place", *(name for name in self.list_display if name != "its_match"))

    def get_paginator(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Paginator[Any]:
        """One match's entrants are quick to count, so its list reaches the last of them."""
        return (Paginator if "match" in request.GET else self.paginator)(*args, **kwargs)

    @admin.display(description="Rank")
    def place(self, entrant: Any) -> str:
        return str(entrant.rank or "Unranked")

    @admin.display(description="Entrant")
    def who(self, entrant: Entrant) -> str:
        return name_link(entrant.player) if entrant.player else "Computer"

    def kind(self, entrant: Entrant) -> str:
        if entrant.player_id is None:
            return "Computer"
        return "Bot" if entrant.is_bot else "Person"

    @admin.display(description="Rounds")
    def played(self, entrant: Entrant) -> str:
        return rounds_link(entrant)

    @admin.display(description="Net")
    def result(self, entrant: Entrant) -> str:
        return format_money(entrant.net, signed=True)

    @admin.display(description="Bets given up")
    def cost(self, entrant: Entrant) -> str:
        return f"{entrant.given_up:.3f}"

    @admin.display(description="Match")
    def its_match(self, entrant: Entrant) -> SafeString:
        return link(entrant.match, entrant.match_id)

    @admin.display(description="Table")
    def its_table(self, entrant: Entrant) -> str:
        return link(Table(pk=entrant.table_id), entrant.table_id) if entrant.table_id else "-"
