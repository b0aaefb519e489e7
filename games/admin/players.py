from typing import Any

from django.contrib import admin
from django.db.models import F, FilteredRelation, Q, QuerySet
from django.forms import ModelForm
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games.engine.money import format_money
from games.models import LedgerEntry, Match, Player, Round, Shoe, Table
from games.models.wallet import STARTING_BALANCE
from games.services.moderation.bars import objection_to_barring

from . import bars
from .parts.base import SearchableAdmin, link, list_link, time_column, with_zone
from .parts.search import has_in_a_name

READ_ONLY_FIELDS = (
    "username",
    "called",
    "bar",
    "is_guest",
    "joined",
    "signed_in",
    "balance",
    "seated_at",
    "history",
)
PERMISSION_FIELDS = ("is_staff", "is_superuser", "groups")


class PlayerForm(ModelForm[Player]):
    class Meta:
        # Django's own help texts read as statements about this player, even beside a "no".
        help_texts = {
            "username": "",
            "is_active": "Whether they may sign in and play.",
            "is_staff": "Whether they may open the admin.",
            "is_superuser": "Whether they have every permission, whatever their groups.",
        }


@admin.register(Player)
class PlayerAdmin(SearchableAdmin[Player]):
    form = PlayerForm
    list_display = ("username", "called", "balance", "state", "joined", "history")
    list_filter = (bars.BarFilter, "is_guest", "is_active", "is_staff")
    lookups = ("bar", "is_guest__exact", "is_active__exact", "is_staff__exact")
    search_paths = {
        Round: "bets__round",
        Shoe: "bets__round__shoe",
        Table: "bets__table",
        Match: "entrants__match",
    }
    ordering = ("-pk",)
    fields = (*READ_ONLY_FIELDS, "is_active", *PERMISSION_FIELDS)

    joined = time_column("date_joined", "Joined")
    signed_in = time_column("last_login", "Last signed in", empty="Never")

    def search_by_name(
        self, request: HttpRequest, queryset: QuerySet[Player], name_part: str
    ) -> QuerySet[Player]:
        return queryset.filter(has_in_a_name(name_part))

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        house_wallet = FilteredRelation("wallets", condition=Q(wallets__is_counted=True))
        players = super().get_queryset(request).alias(house_wallet=house_wallet)
        return players.annotate(house_balance=F("house_wallet__balance"))

    def get_urls(self) -> list[URLPattern]:
        own = [
            path(
                f"<int:object_id>/{name}/",
                self.admin_site.admin_view(view),
                {"model_admin": self},
                name=f"games_player_{name}",
            )
            for name, view in (("bar", bars.bar_view), ("lift", bars.lift_view))
        ]
        return [*own, *super().get_urls()]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        staff = request.user
        if isinstance(staff, Player) and staff.has_perm(bars.PERMISSION):
            context["may_bar"] = objection_to_barring(context["original"], staff) is None
        return super().render_change_form(request, context, *args, **kwargs)

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[str]:
        if request.user.is_superuser:
            return [*READ_ONLY_FIELDS]
        fields = [*READ_ONLY_FIELDS, *PERMISSION_FIELDS]
        if obj and obj.is_staff:
            fields.append("is_active")
        return fields

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def save_model(
        self, request: HttpRequest, obj: Player, form: ModelForm[Any], change: bool
    ) -> None:
        # Saving the whole row could undo a sign-up or a new password made meanwhile.
        obj.save(update_fields=[name for name in form.changed_data if name != "groups"])

    @admin.display(description="Nickname", ordering="nickname")
    def called(self, player: Player) -> str:
        return format_html("<bdi>{}</bdi>", player.nickname) if player.nickname else "-"

    def state(self, player: Player) -> str:
        words = ["Guest" if player.is_guest else "Registered"]
        if player.is_staff:
            words.append("staff")
        if not player.is_active:
            words.append("inactive")
        if player.barred_until and player.is_barred:
            words.append(f"barred until {with_zone(player.barred_until)}")
        return ", ".join(words)

    def bar(self, player: Player) -> str:
        if player.barred_until is None:
            return "Not barred"
        state = "Barred until" if player.is_barred else "Not barred. The last bar ended on"
        end = with_zone(player.barred_until)
        return format_html("{} {}. Reason: <bdi>{}</bdi>", state, end, player.bar_reason)

    def seated_at(self, player: Player) -> str:
        seats = player.seats.filter(table__closed_at=None).select_related("table__casino")
        tables = ((link(seat.table, seat.table_id), seat.table.casino) for seat in seats)
        return format_html_join(", ", "{} ({})", tables) or "No table"

    @admin.display(ordering="house_balance")
    def balance(self, player: Any) -> str:
        has_wallet = player.house_balance is not None
        return format_money(player.house_balance if has_wallet else STARTING_BALANCE)

    def history(self, player: Player) -> SafeString:
        return format_html(
            '{} · {} · {} · <a href="{}?player={}">Adjust balance</a>',
            list_link(Round, "Rounds", player=player),
            list_link(Match, "Matches", q=player),
            list_link(LedgerEntry, "Ledger", player=player),
            reverse("admin:games_ledgerentry_add"),
            player,
        )
