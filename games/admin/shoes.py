"""A shoe holds a live seed, so the fields that are shown are named one by one."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.safestring import SafeString

from games.models import Match, Player, Round, Shoe, Table
from games.selectors.sealed import is_sealed

from .parts.base import RECENT_SEARCH_HELP, ReadOnlyAdmin, link, list_link, time_column
from .parts.search import recent_bets


@admin.register(Shoe)
class ShoeAdmin(ReadOnlyAdmin[Shoe]):
    list_display = ("id", "shuffled", "retired", "decks", "table_link", "rounds")
    list_select_related = ("table",)
    lookups = ("table", "table__match")
    search_help_text = RECENT_SEARCH_HELP
    search_paths = {Round: "rounds", Shoe: "pk", Table: "table", Match: "table__match"}
    ordering = ("-shuffled_at", "-pk")
    sortable_by = ("shuffled",)
    fields = (*list_display[1:], "version", "commitment", "client_seed", "seed")

    shuffled = time_column("shuffled_at", "Shuffled")
    retired = time_column("retired_at", "Retired", empty="Not yet")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Shoe]:
        return super().get_queryset(request).filter(~is_sealed("table"))

    def of_players(
        self, request: HttpRequest, queryset: QuerySet[Shoe], players: list[Player]
    ) -> QuerySet[Shoe]:
        return queryset.filter(pk__in=recent_bets(players).values("round__shoe"))

    @admin.display(description="Server seed")
    def seed(self, shoe: Shoe) -> str:
        return shoe.shown_seed or "Hidden until the shoe is retired."

    @admin.display(description="Table")
    def table_link(self, shoe: Shoe) -> SafeString:
        return link(shoe.table, shoe.table_id)

    def rounds(self, shoe: Shoe) -> SafeString:
        return list_link(Round, "Rounds", shoe=shoe.pk)
