from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Any, TypeVar

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import dateformat, timezone
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.safestring import SafeString

from games.models import Player, Wallet

from .scale import CappedPaginator
from .search import MOST_BETS, find_by_id, matches_for

M = TypeVar("M", bound=Model)


class GuardedAdmin(admin.ModelAdmin[M]):
    """Takes only the filters it names.

    Django lets an address filter on any column, and `?cards__contains=AS` would reveal a hole card.
    """

    lookups: tuple[str, ...] = ()
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    list_per_page = 50
    paginator = CappedPaginator

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        if lookup.removeprefix(f"{self.date_hierarchy}__") in ("year", "month", "day"):
            return value.isdecimal() and len(value) <= 4 and 0 < int(value) < 9000
        # Any value but a name is a key or a short word, and 18 digits always fit in 64 bits.
        max_length = 200 if lookup == "player" else 18
        return lookup in self.lookups and len(value) <= max_length

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False


class SearchableAdmin(GuardedAdmin[M]):
    """Finds the rows that belong to a round, a shoe, a table, a match or some players."""

    search_fields = ("pk",)  # Django shows the search box only if this is set.
    search_help_text = "Part of a name, or the link or id of a round, a shoe, a table or a match."
    search_paths: Mapping[type[Model], str]
    """The look-up that leads from this list's rows to a round, a shoe, a table and a match."""

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[M], search_term: str
    ) -> tuple[QuerySet[M], bool]:
        if not search_term.strip():
            return queryset, False
        row = find_by_id(search_term)
        if row is None:
            return self.search_by_name(request, queryset, search_term), False
        related_rows = self.model._default_manager.filter(**{self.search_paths[type(row)]: row.pk})
        return queryset.filter(pk__in=related_rows.values("pk")), False

    def search_by_name(
        self, request: HttpRequest, queryset: QuerySet[M], name_part: str
    ) -> QuerySet[M]:
        matches = matches_for(name_part)
        matches.warn_of_left_out(request)
        return self.of_players(request, queryset, matches.players)

    def of_players(
        self, request: HttpRequest, queryset: QuerySet[M], players: list[Player]
    ) -> QuerySet[M]:
        return queryset.filter(player__in=players)


class ReadOnlyAdmin(SearchableAdmin[M]):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False


RECENT_SEARCH_HELP = (
    f"{SearchableAdmin.search_help_text} A name covers their last {MOST_BETS:,} bets."
)


def time_column(field: str, label: str, empty: str = "-") -> Callable[[Any, Model], str]:
    """Shows a time with its zone, which Django's own format leaves out."""

    @admin.display(description=label, ordering=field)
    def show(model_admin: Any, row: Model) -> str:
        time = getattr(row, field)
        return with_zone(time) if time else empty

    return show


def with_zone(time: datetime) -> str:
    return dateformat.format(timezone.localtime(time), "j M Y, H:i:s T")


def whose_rules(custom: bool) -> str:
    return "Custom rules or limits, chosen by the host" if custom else "The casino’s own"


def page_of(row: Model) -> str:
    return reverse(f"admin:games_{row._meta.model_name}_change", args=[row.pk])


def link(row: Model, text: object = None) -> SafeString:
    return format_html('<a href="{}">{}</a>', page_of(row), text or row)


def owner_link(wallet: Wallet) -> str:
    return link(wallet.player) if wallet.player else wallet.owner_name


def list_link(model: type[Model], text: str, **filters: Any) -> SafeString:
    url = reverse(f"admin:games_{model._meta.model_name}_changelist")
    return format_html('<a href="{}?{}">{}</a>', url, urlencode(filters), text)


def name_link(player: Player) -> SafeString:
    """With their nickname, which is what other players see and complain of."""
    return render_to_string("admin/games/player/name.html", {"player": player})
