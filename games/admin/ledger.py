from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import format_html

from games.engine.errors import Invalid
from games.engine.money import format_money
from games.models import LedgerEntry, Match, Player, Round, Shoe, Table, Wallet
from games.models.wallet import TOP_UP_BELOW
from games.selectors.sealed import is_in_a_live_match
from games.services.transactions import writing
from games.services.wallet import adjust

from .parts.base import SearchableAdmin, link, owner_link, time_column
from .parts.fields import DollarsField
from .parts.filters import PlayerFilter
from .parts.search import NAMES_SHOWN, names_with


class AdjustmentForm(forms.Form):
    player = forms.CharField()
    amount = DollarsField(help_text="In dollars. A minus sign takes money away.")
    reason = forms.CharField(max_length=200, widget=forms.TextInput({"class": "vTextField"}))

    def clean_player(self) -> Player:
        name = self.cleaned_data["player"]
        player = Player.objects.named(name).first()
        if player:
            return player
        similar = ", ".join(each.username for each in names_with(name)[:NAMES_SHOWN])
        advice = f" Names that contain it: {similar}." if similar else ""
        raise forms.ValidationError(f"No player has that name.{advice}")


def _report(entry: LedgerEntry) -> str:
    """Call it in the adjustment's transaction, where only its own top-up can follow it."""
    done = f"{entry} for {entry.wallet.owner_name}."
    left = format_money(entry.balance)
    top_up = entry.wallet.entries.filter(pk__gt=entry.pk, kind=LedgerEntry.Kind.TOP_UP).first()
    if top_up:
        return (
            f"{done} That left {left}, which set off a top-up of {format_money(top_up.amount)}. "
            f"The balance is now {format_money(top_up.balance)}."
        )
    if entry.balance < TOP_UP_BELOW:
        return (
            f"{done} The balance is now {left}. There is no top-up while they have a stake in play."
        )
    return f"{done} The balance is now {left}."


@admin.register(LedgerEntry)
class LedgerAdmin(SearchableAdmin[LedgerEntry]):
    """Entries are never changed. Adding one is an adjustment."""

    list_display = ("id", "made", "owner", "kind", "sum", "after", "round", "reason", "staff")
    list_filter = ("kind", PlayerFilter)
    list_select_related = ("wallet__player", "staff", "bet__round")
    lookups = ("kind__exact", "player", "bet")
    ordering = ("-pk",)
    sortable_by = ("id",)
    search_paths = {
        Round: "bet__round",
        Shoe: "bet__round__shoe",
        Table: "bet__table",
        Match: "bet__table__match",
    }
    fields = list_display[1:]

    made = time_column("made_at", "Made")

    def get_queryset(self, request: HttpRequest) -> QuerySet[LedgerEntry]:
        return super().get_queryset(request).filter(~is_in_a_live_match("wallet"))

    def of_players(
        self, request: HttpRequest, queryset: QuerySet[LedgerEntry], players: list[Player]
    ) -> QuerySet[LedgerEntry]:
        # With the keys spelt out, one wallet's entries come in order from its index.
        wallets = Wallet.objects.filter(player__in=players).values_list("pk", flat=True)
        return queryset.filter(wallet__in=list(wallets))

    def has_change_permission(self, request: HttpRequest, obj: LedgerEntry | None = None) -> bool:
        return False

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not (self.has_add_permission(request) and isinstance(request.user, Player)):
            raise PermissionDenied
        form = AdjustmentForm(request.POST or None, initial=request.GET.dict())
        if form.is_valid():
            try:
                with writing():
                    entry = adjust(**form.cleaned_data, staff=request.user)
                    self.log_addition(request, entry, entry.reason)
                    report = _report(entry)
            except Invalid as error:
                form.add_error(error.field, str(error))
            else:
                self.message_user(request, report)
                return redirect("admin:games_player_change", entry.wallet.player_id)
        context = self.admin_site.each_context(request) | {"title": "Adjust a balance"}
        return render(request, "admin/games/ledgerentry/adjust.html", context | {"form": form})

    @admin.display(description="Player")
    def owner(self, entry: LedgerEntry) -> str:
        owner = owner_link(entry.wallet)
        is_match_chips = entry.wallet.player_id and not entry.wallet.is_counted
        return format_html("{} (match chips)", owner) if is_match_chips else owner

    @admin.display(description="Amount")
    def sum(self, entry: LedgerEntry) -> str:
        return format_money(entry.amount, signed=True)

    @admin.display(description="Balance after")
    def after(self, entry: LedgerEntry) -> str:
        return format_money(entry.balance)

    def round(self, entry: LedgerEntry) -> str:
        return link(entry.bet.round, entry.bet.round_id) if entry.bet and entry.bet.round else "-"
