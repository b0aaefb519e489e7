from typing import Any, TypeVar

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.safestring import SafeString

from .scale import FirstPages

M = TypeVar("M", bound=Model)


class GuardedAdmin(admin.ModelAdmin[M]):
    """Takes only the filters it names.

    Django lets an address filter on any column, and `?cards__contains=AS` would reveal a hole card.
    """

    lookups: tuple[str, ...] = ()
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    list_per_page = 50
    paginator = FirstPages

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        if lookup.removeprefix(f"{self.date_hierarchy}__") in ("year", "month", "day"):
            return value.isdecimal() and len(value) <= 4 and 0 < int(value) < 9000
        return lookup in self.lookups and len(value) <= (200 if lookup == "player" else 18)

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False


class ReadOnlyAdmin(GuardedAdmin[M]):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False


def link(row: Model, text: object = None) -> SafeString:
    url = reverse(f"admin:games_{row._meta.model_name}_change", args=[row.pk])
    return format_html('<a href="{}">{}</a>', url, text or row)


def list_link(model: type[Model], text: str, **filters: Any) -> SafeString:
    url = reverse(f"admin:games_{model._meta.model_name}_changelist")
    return format_html('<a href="{}?{}">{}</a>', url, urlencode(filters), text)
