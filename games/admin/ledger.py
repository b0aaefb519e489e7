from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.safestring import SafeString

from games.engine.errors import Invalid
from games.engine.money import format_money
from games.models import LedgerEntry, Player
from games.services.wallet import adjust

from .base import GuardedAdmin, link
from .fields import DollarsField
from .filters import PlayerFilter


class AdjustmentForm(forms.Form):
    player = forms.CharField()
    amount = DollarsField(help_text="In dollars. A minus sign takes money away.")
    reason = forms.CharField(max_length=200, widget=forms.TextInput({"class": "vTextField"}))

    def clean_player(self) -> Player:
        if player := Player.objects.named(self.cleaned_data["player"]).first():
            return player
        raise forms.ValidationError("No player has that name.")


@admin.register(LedgerEntry)
class LedgerAdmin(GuardedAdmin[LedgerEntry]):
    """Entries are never changed. Adding one is an adjustment."""

    list_display = ("id", "made_at", "owner", "kind", "sum", "after", "round", "reason", "staff")
    list_filter = ("kind", PlayerFilter)
    list_select_related = ("player", "staff", "bet__round")
    lookups = ("kind__exact", "player", "bet")
    ordering = ("-pk",)
    sortable_by = ("id",)
    fields = list_display[1:]

    def has_change_permission(self, request: HttpRequest, obj: LedgerEntry | None = None) -> bool:
        return False

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not (self.has_add_permission(request) and isinstance(request.user, Player)):
            raise PermissionDenied
        form = AdjustmentForm(request.POST or None, initial=request.GET.dict())
        if form.is_valid():
            try:
                entry = adjust(**form.cleaned_data, staff=request.user)
            except Invalid as error:
                form.add_error(error.field, str(error))
            else:
                self.log_addition(request, entry, entry.reason)
                self.message_user(request, f"{entry} for {entry.player}.")
                return redirect("admin:games_player_change", entry.player_id)
        context = self.admin_site.each_context(request) | {"title": "Adjust a balance"}
        return render(request, "admin/games/ledgerentry/adjust.html", context | {"form": form})

    @admin.display(description="Player")
    def owner(self, entry: LedgerEntry) -> SafeString:
        return link(entry.player)

    @admin.display(description="Amount")
    def sum(self, entry: LedgerEntry) -> str:
        return format_money(entry.amount, signed=True)

    @admin.display(description="Balance after")
    def after(self, entry: LedgerEntry) -> str:
        return format_money(entry.balance)

    def round(self, entry: LedgerEntry) -> str:
        return link(entry.bet.round, entry.bet.round_id) if entry.bet and entry.bet.round else "-"
