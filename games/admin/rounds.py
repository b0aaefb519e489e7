from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games.display.cards import mini
from games.display.exports import as_csv
from games.display.story import tell
from games.models import Bet, LedgerEntry, Match, Player, Round, Shoe, Table
from games.selectors.history import listing, stream_rounds
from games.selectors.plans import unindexed
from games.selectors.public.round import RoundView, load_round, round_view
from games.selectors.sealed import is_sealed
from games.selectors.state import round_state, with_play

from .parts.base import ReadOnlyAdmin, list_link, owner_link, time_column, whose_rules
from .parts.filters import IN_PLAY, OutcomeFilter, PlayerFilter
from .parts.scale import DateHierarchyQuerySet
from .parts.search import rounds_of
from .round_list import RoundList


@admin.register(Round)
class RoundAdmin(ReadOnlyAdmin[Round]):
    """Shows only the public view, so a hole card is hidden here as it is at the table."""

    list_display = ("id", "dealt", "casino", "players", "dealer")
    list_filter = ("casino", OutcomeFilter, PlayerFilter)
    lookups = ("casino__id__exact", "outcome", "player", "shoe", "table", "table__match")
    search_paths = {Round: "pk", Shoe: "shoe", Table: "table", Match: "table__match"}
    date_hierarchy = "dealt_at"
    list_per_page = 25
    sortable_by = ("dealt",)
    fields = ("dealt", "settled", "casino", "rules_from", "shoe", "table", "money")
    actions = ("export_csv",)

    dealt = time_column("dealt_at", "Dealt")
    settled = time_column("settled_at", "Settled", empty="Still in play")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Round]:
        # Django's `ordering` option would override the order that `rounds_of` chooses.
        return (
            with_play(DateHierarchyQuerySet(Round))
            .filter(~is_sealed("table"))
            .order_by("-dealt_at")
        )

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[RoundList]:
        return RoundList

    def of_players(
        self, request: HttpRequest, queryset: QuerySet[Round], players: list[Player]
    ) -> QuerySet[Round]:
        if request.GET.get("outcome") == IN_PLAY:
            # So few rounds are in play that it is quicker to start from them than from a player.
            bets = Bet.objects.filter(unindexed(Q(player__in=players)), round=OuterRef("pk"))
            return queryset.filter(Exists(bets)) if players else queryset.none()
        return rounds_of(queryset, players)

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        return super().changelist_view(request, {"title": "Rounds", **(extra_context or {})})

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        view = round_view(load_round(context["original"].pk), None)
        context |= {"round": view, "story": tell(view)}
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.action(description="Export selected rounds as CSV", permissions=["view"])
    def export_csv(self, request: HttpRequest, queryset: QuerySet[Round]) -> StreamingHttpResponse:
        if forms.BooleanField().to_python(request.POST.get("select_across")):
            round_list: Any = self.get_changelist_instance(request)
            rounds = round_list.every_round(request)
        else:
            ticked = Round.objects.filter(pk__in=list(queryset.values_list("pk", flat=True)))
            rounds = listing(ticked, "dealt_at", "pk", "pk")
        return as_csv(stream_rounds(rounds), None)

    @admin.display(description="Rules")
    def rules_from(self, row: Round) -> str:
        return whose_rules(row.custom)

    @admin.display(description="Players")
    def money(self, row: Round) -> SafeString:
        links = (
            (owner_link(bet.wallet), list_link(LedgerEntry, "ledger entries", bet=bet.pk))
            for bet in row.bets.all()
        )
        return format_html_join(" · ", "{} ({})", links)

    @admin.display(description="Players and hands")
    def players(self, row: Round) -> str:
        return render_to_string("admin/games/round/seats.html", {"round": _view(row)})

    @admin.display(description="Dealer")
    def dealer(self, row: Round) -> SafeString:
        dealer = _view(row).dealer
        return format_html("{} {}", mini(dealer.cards), dealer.total)


def _view(row: Round) -> RoundView:
    return round_view(round_state(row), None)
