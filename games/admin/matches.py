"""A match holds its seed and its choice of deals, so the fields shown are named one by one."""

from typing import Any

from django.contrib import admin
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import pluralize
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.display.amounts import limits
from games.engine.money import format_money
from games.models import Entrant, Match, Player, Round, Shoe, Table
from games.selectors.match_state import best_first, ranks_of_entrants

from .entrants import HIDDEN, rounds_link
from .parts.base import ReadOnlyAdmin, list_link, name_link, time_column, whose_rules
from .parts.filters import ConditionFilter

STANDINGS_SHOWN = 20


class StateFilter(ConditionFilter):
    title = "state"
    parameter_name = "state"

    def conditions(self) -> dict[str, Q]:
        return {
            "open": Q(started_at=None, finished_at=None),
            "running": Q(started_at__isnull=False, finished_at=None),
            "finished": Q(finished_at__isnull=False),
        }


class KindFilter(ConditionFilter):
    title = "kind"
    parameter_name = "kind"

    def conditions(self) -> dict[str, Q]:
        return {
            "table": Q(format=Match.Format.TABLE),
            "duplicate": Q(format=Match.Format.DUPLICATE, day=None),
            "daily": Q(day__isnull=False),
        }


@admin.register(Match)
class MatchAdmin(ReadOnlyAdmin[Match]):
    list_display = ("id", "kind", "stage", "casino", "hosted_by", "entered", "opened")
    list_filter = (StateFilter, KindFilter, "casino")
    lookups = ("state", "kind", "casino__id__exact")
    search_help_text = f"{ReadOnlyAdmin.search_help_text} A match’s short code works too."
    search_paths = {Round: "tables__rounds", Shoe: "tables__shoes", Table: "tables", Match: "pk"}
    ordering = ("-opened_at", "-pk")
    sortable_by = ()
    fields = (
        *list_display[1:-1],
        "history",
        "short_code",
        "stakes",
        "opened",
        "started",
        "ends",
        "finished",
        "rules_in_words",
        "seed",
    )

    opened = time_column("opened_at", "Opened")
    started = time_column("started_at", "Started", empty="No")
    ends = time_column("ends_at", "Time is up at")
    finished = time_column("finished_at", "Finished", empty="Not yet")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        # Entrants are numbered without gaps, so an index gives their count without reading them.
        numbers = Entrant.objects.filter(match=OuterRef("pk")).order_by("-number").values("number")
        matches = super().get_queryset(request).select_related("casino", "host")
        return matches.annotate(entrant_count=Subquery(numbers[:1]))

    def search_by_name(
        self, request: HttpRequest, queryset: QuerySet[Match], name_part: str
    ) -> QuerySet[Match]:
        by_code = queryset.filter(code=name_part.strip().upper())
        return by_code if by_code else super().search_by_name(request, queryset, name_part)

    def of_players(
        self, request: HttpRequest, queryset: QuerySet[Match], players: list[Player]
    ) -> QuerySet[Match]:
        entered = Entrant.objects.filter(player__in=players).values("match")
        return queryset.filter(Q(host__in=players) | Q(pk__in=entered))

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        return super().changelist_view(request, {"title": "Matches", **(extra_context or {})})

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        match = context["original"]
        in_order = match.entrants.select_related("player").order_by(*best_first(match))
        leaders = list(in_order[:STANDINGS_SHOWN])
        ranks = ranks_of_entrants(match, leaders)
        standings = [(each, ranks[each.pk], rounds_link(each)) for each in leaders]
        context |= {"title": str(match), "subtitle": None, "standings": standings}
        return super().render_change_form(request, context, *args, **kwargs)

    def kind(self, match: Match) -> str:
        name = f"Daily of {match.day:%d %b %Y}" if match.day else match.get_format_display()
        return f"{name}, {match.rounds} round{pluralize(match.rounds)}"

    @admin.display(description="State")
    def stage(self, match: Match) -> str:
        return match.state.capitalize()

    @admin.display(description="Host")
    def hosted_by(self, match: Match) -> str:
        return name_link(match.host) if match.host else "No host"

    @admin.display(description="Entrants")
    def entered(self, match: Any) -> SafeString:
        count = match.entrant_count or 0
        return list_link(Entrant, f"{count:,} entrant{pluralize(count)}", match=match.pk)

    def history(self, match: Match) -> str:
        tables = list_link(Table, "Tables", match=match.pk)
        if match.is_sealed:
            return format_html("{} · Rounds and shoes: {}", tables, HIDDEN.lower())
        rounds = list_link(Round, "Rounds", table__match=match.pk)
        shoes = list_link(Shoe, "Shoes", table__match=match.pk)
        return format_html("{} · {} · {}", tables, rounds, shoes)

    def short_code(self, match: Match) -> str:
        return match.code or "None"

    def stakes(self, match: Match) -> str:
        if match.is_duplicate:
            return f"Every bet is {format_money(match.limits.min_bet)}."
        return f"{limits(match.limits)}. Each entrant starts with {format_money(match.chips)}."

    @admin.display(description="Rules")
    def rules_in_words(self, match: Match) -> SafeString:
        in_words = render_to_string("admin/games/rules.html", {"rules": match.rules})
        return format_html("{}:{}", whose_rules(match.is_custom), in_words)

    @admin.display(description="Server seed")
    def seed(self, match: Match) -> str:
        if not match.is_duplicate:
            return "Each of its shoes has its own."
        return f"{match.shown_seed or HIDDEN}. Its commitment is {match.commitment}."
