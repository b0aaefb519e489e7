from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.forms import ModelForm
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.engine.money import format_money
from games.models import LedgerEntry, Player, Round
from games.models.wallet import STARTING_BALANCE

from .base import GuardedAdmin, list_link

FACTS = ("username", "is_guest", "date_joined", "last_login", "balance", "history")
POWERS = ("is_staff", "is_superuser", "groups")


@admin.register(Player)
class PlayerAdmin(GuardedAdmin[Player]):
    list_display = ("username", "balance", "is_guest", "is_active", "date_joined", "history")
    list_filter = ("is_guest", "is_active", "is_staff")
    lookups = ("is_guest__exact", "is_active__exact", "is_staff__exact")
    search_fields = ("username",)
    ordering = ("-pk",)
    fields = (*FACTS, "is_active", *POWERS)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return super().get_queryset(request).select_related("wallet")

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[str]:
        if request.user.is_superuser:
            return [*FACTS]
        return [*FACTS, *POWERS, *(["is_active"] if obj and obj.is_staff else [])]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def save_model(
        self, request: HttpRequest, obj: Player, form: ModelForm[Any], change: bool
    ) -> None:
        # Saving the whole row could undo a sign-up or a new password made meanwhile.
        obj.save(update_fields=[name for name in form.changed_data if name != "groups"])

    @admin.display(ordering="wallet__balance")
    def balance(self, player: Player) -> str:
        return format_money(
            player.wallet.balance if hasattr(player, "wallet") else STARTING_BALANCE
        )

    def history(self, player: Player) -> SafeString:
        return format_html(
            '{} · {} · <a href="{}?player={}">Adjust balance</a>',
            list_link(Round, "Rounds", player=player),
            list_link(LedgerEntry, "Ledger", player=player),
            reverse("admin:games_ledgerentry_add"),
            player,
        )
