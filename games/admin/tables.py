"""A table holds its next shoe's seed, so the fields that are shown are named one by one."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.contrib import admin, messages
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import pluralize
from django.template.loader import render_to_string
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html, format_html_join
from django.utils.http import urlencode
from django.utils.safestring import SafeString

from games.display.amounts import limits
from games.models import Match, Player, Round, Seat, Shoe, Table
from games.services.moderation.tables import close_table, unlist_table

from .parts.base import (
    RECENT_SEARCH_HELP,
    ReadOnlyAdmin,
    link,
    list_link,
    page_of,
    time_column,
    whose_rules,
)
from .parts.confirming import ask, go_to, staff_allowed
from .parts.filters import ConditionFilter
from .parts.search import recent_bets

MOST_AT_ONCE = 50


class Deed(NamedTuple):
    verb: str
    past: str
    command: Callable[[str, Player], bool]

    @property
    def permission(self) -> str:
        return f"games.{self.verb}_table"


CLOSE = Deed("close", "closed", close_table)
UNLIST = Deed("unlist", "unlisted", unlist_table)


class StateFilter(ConditionFilter):
    title = "state"
    parameter_name = "state"

    def conditions(self) -> dict[str, Q]:
        return {"open": Q(closed_at=None), "closed": Q(closed_at__isnull=False)}


class KindFilter(ConditionFilter):
    title = "kind"
    parameter_name = "kind"

    def conditions(self) -> dict[str, Q]:
        return {
            "shared": Q(seat_count__gt=1),
            "solo": Q(seat_count=1, match=None),
            "match": Q(match__isnull=False),
        }


@admin.register(Table)
class TableAdmin(ReadOnlyAdmin[Table]):
    list_display = ("id", "casino", "state", "players", "active", "history")
    list_filter = (StateFilter, KindFilter, "listed", "casino")
    list_per_page = MOST_AT_ONCE
    lookups = ("state", "kind", "casino__id__exact", "listed__exact", "match")
    search_help_text = RECENT_SEARCH_HELP
    search_paths = {Round: "rounds", Shoe: "shoes", Table: "pk", Match: "match"}
    ordering = ("-opened_at", "-pk")
    sortable_by = ()
    actions = ("close", "unlist")
    fields = (
        *list_display[1:],
        "entry",
        "opened",
        "closed",
        "bet_limits",
        "rules_in_words",
        "next_commitment",
    )

    opened = time_column("opened_at", "Opened")
    active = time_column("active_at", "Last active")
    closed = time_column("closed_at", "Closed", empty="Still open")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        seats = Prefetch("seats", Seat.objects.select_related("player"))
        return (
            super().get_queryset(request).select_related("casino", "match").prefetch_related(seats)
        )

    def of_players(
        self, request: HttpRequest, queryset: QuerySet[Table], players: list[Player]
    ) -> QuerySet[Table]:
        seated = Seat.objects.filter(player__in=players).values("table")
        return queryset.filter(Q(pk__in=seated) | Q(pk__in=recent_bets(players).values("table")))

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.confirm_view)
        own = [
            path(f"{deed.verb}/", view, {"deed": deed}, name=f"games_table_{deed.verb}")
            for deed in (CLOSE, UNLIST)
        ]
        return [*own, *super().get_urls()]

    def has_close_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(CLOSE.permission)

    def has_unlist_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(UNLIST.permission)

    @admin.action(description="Close selected tables", permissions=["close"])
    def close(self, request: HttpRequest, queryset: QuerySet[Table]) -> HttpResponse:
        return self._go_to_confirm(request, queryset, CLOSE)

    @admin.action(description="Unlist selected tables", permissions=["unlist"])
    def unlist(self, request: HttpRequest, queryset: QuerySet[Table]) -> HttpResponse:
        return self._go_to_confirm(request, queryset, UNLIST)

    def _go_to_confirm(
        self, request: HttpRequest, queryset: QuerySet[Table], deed: Deed
    ) -> HttpResponse:
        """One more than the most is enough for the next page to refuse them."""
        keys = queryset.prefetch_related(None).values_list("pk", flat=True)[: MOST_AT_ONCE + 1]
        query = urlencode({"tables": ",".join(keys)})
        return go_to(request, self, f"{reverse(f'admin:games_table_{deed.verb}')}?{query}")

    def confirm_view(self, request: HttpRequest, deed: Deed) -> HttpResponse:
        """The address names the tables, so one that opens meanwhile is never among them."""
        staff = staff_allowed(request, self, deed.permission)
        the_list = reverse("admin:games_table_changelist")
        keys = request.GET.get("tables", "").split(",")
        if len(keys) > MOST_AT_ONCE:
            problem = f"You can {deed.verb} {MOST_AT_ONCE} tables at once, which is one page."
            messages.error(request, f"{problem} Nothing was changed: select fewer.")
            return go_to(request, self, the_list)
        tables = list(self.get_queryset(request).filter(pk__in=keys))
        if not tables:
            messages.error(request, f"That names no table. Select the ones to {deed.verb}.")
            return go_to(request, self, the_list)
        back = page_of(tables[0]) if len(tables) == 1 else the_list
        if request.method == "POST":
            changed = sum(deed.command(table.pk, staff) for table in tables)
            messages.success(request, _report(deed, changed, len(tables) - changed))
            return go_to(request, self, back)
        title = f"{deed.verb.title()} {_counted(len(tables))}?"
        rows = [(table, self.state(table), self.players(table)) for table in tables]
        formats = {table.match.format for table in tables if table.match}
        return ask(request, self, deed.verb, back, title=title, rows=rows, match_formats=formats)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context |= {"title": str(context["original"]), "subtitle": None}
        return super().render_change_form(request, context, *args, **kwargs)

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        return super().changelist_view(request, {"title": "Tables", **(extra_context or {})})

    def state(self, table: Table) -> str:
        words = ["Closed" if table.closed_at else "Open"]
        words.append(f"{table.seat_count} seats" if table.seat_count > 1 else "solo")
        if table.listed and not table.closed_at:
            words.append("listed")
        if table.match:
            words.append(f"in a {table.match.format} match")
        return ", ".join(words)

    @admin.display(description="Rules of the next deal")
    def rules_in_words(self, table: Table) -> SafeString:
        in_words = render_to_string("admin/games/rules.html", {"rules": table.rules})
        return format_html("{}:{}", whose_rules(table.is_custom), in_words)

    def bet_limits(self, table: Table) -> str:
        return limits(table.limits)

    @admin.display(description="Seated now")
    def players(self, table: Table) -> SafeString:
        return render_to_string("admin/games/table/seats.html", {"seats": table.seats.all()})

    def history(self, table: Table) -> SafeString:
        links = [link(table.match, "Match")] if table.match else []
        if not (table.match and table.match.is_sealed):
            links.append(list_link(Round, "Rounds", table=table.pk))
            links.append(list_link(Shoe, "Shoes", table=table.pk))
        return format_html_join(" · ", "{}", ((each,) for each in links))


def _counted(tables: int) -> str:
    return f"{tables} table{pluralize(tables)}"


def _report(deed: Deed, changed: int, unchanged: int) -> str:
    sentences = []
    if changed:
        sentences.append(f"{deed.past.title()} {_counted(changed)}.")
    if unchanged:
        verb = pluralize(unchanged, "was,were")
        sentences.append(f"{_counted(unchanged)} {verb} already {deed.past}.")
    return " ".join(sentences)
