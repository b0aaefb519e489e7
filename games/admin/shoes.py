"""Shoes and tables. Both hold live seeds, so each names the fields that it shows."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games.models import Round, Shoe, Table

from .base import ReadOnlyAdmin, link, list_link


@admin.register(Shoe)
class ShoeAdmin(ReadOnlyAdmin[Shoe]):
    list_display = ("id", "shuffled_at", "retired_at", "decks", "table_link", "rounds")
    list_select_related = ("table",)
    lookups = ("table",)
    search_fields = ("id__exact",)
    ordering = ("-shuffled_at",)
    sortable_by = ("shuffled_at",)
    fields = (*list_display[1:], "version", "commitment", "client_seed", "seed")

    @admin.display(description="Server seed")
    def seed(self, shoe: Shoe) -> str:
        return shoe.shown_seed or "Hidden until the shoe is retired."

    @admin.display(description="Table")
    def table_link(self, shoe: Shoe) -> SafeString:
        return link(shoe.table, shoe.table_id)

    def rounds(self, shoe: Shoe) -> SafeString:
        return list_link(Round, "Rounds", shoe=shoe.pk)


@admin.register(Table)
class TableAdmin(ReadOnlyAdmin[Table]):
    list_display = ("id", "casino", "players", "seat_count", "active_at", "closed_at", "history")
    list_filter = ("casino", "listed")
    lookups = ("casino__id__exact", "listed__exact")
    search_fields = ("id__exact",)
    ordering = ("-opened_at",)
    sortable_by = ()
    fields = (*list_display[1:], "listed", "opened_at", "custom_rules", "next_commitment")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        return super().get_queryset(request).prefetch_related("seats__player")

    def players(self, table: Table) -> SafeString:
        return format_html_join(", ", "{}", ((link(seat.player),) for seat in table.seats.all()))

    def history(self, table: Table) -> SafeString:
        rounds, shoes = (
            list_link(model, name, table=table.pk)
            for model, name in ((Round, "Rounds"), (Shoe, "Shoes"))
        )
        return format_html("{} · {}", rounds, shoes)
