from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games.models import Bet, LedgerEntry, Player, Round
from games.selectors.exports import as_csv
from games.selectors.history import stream_rounds
from games.selectors.public_round import RoundView, load_round, round_view
from games.selectors.state import round_state, with_play
from games.selectors.story import tell
from games.templatetags.blackjack import mini

from .base import ReadOnlyAdmin, link, list_link
from .filters import OutcomeFilter, RoundPlayerFilter
from .scale import DatedRounds


@admin.register(Round)
class RoundAdmin(ReadOnlyAdmin[Round]):
    """Shows only the public view, so a hole card is hidden here as it is at the table."""

    list_display = ("id", "dealt_at", "casino", "players", "dealer")
    list_filter = ("casino", OutcomeFilter, RoundPlayerFilter)
    lookups = ("casino__id__exact", "outcome", "player", "shoe", "table")
    search_fields = ("id",)
    search_help_text = "Part of a player's name, or the id of a round, a shoe or a table."
    date_hierarchy = "dealt_at"
    list_per_page = 25
    sortable_by = ("dealt_at",)
    fields = ("dealt_at", "settled_at", "casino", "custom", "shoe", "table", "money")
    actions = ("export_csv",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Round]:
        return with_play(DatedRounds(Round))

    def get_ordering(self, request: HttpRequest) -> tuple[str, ...]:
        # The same times, in the index that leads from a player to their rounds.
        return ("-bets__played_at",) if request.GET.get("player", "").strip() else ("-dealt_at",)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Round], search_term: str
    ) -> tuple[QuerySet[Round], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        players = Player.objects.filter(username__icontains=term)
        played = Bet.objects.filter(player__in=players).values("round")
        return queryset.filter(Q(pk=term) | Q(shoe=term) | Q(table=term) | Q(pk__in=played)), False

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
        return as_csv(stream_rounds(queryset.prefetch_related(None), "dealt_at", "pk"), None)

    @admin.display(description="Players")
    def money(self, row: Round) -> SafeString:
        links = (
            (link(bet.player), list_link(LedgerEntry, "ledger entries", bet=bet.pk))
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
