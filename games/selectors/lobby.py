from dataclasses import dataclass

from django.db.models import Count, F, Q, QuerySet

from games.models import Bet, Casino, Player, Seat, Table
from games.models.table import MAX_OPEN_TABLES

from .pages import Pages
from .wallet import balance_of, was_topped_up

LISTED_TABLES = 24


@dataclass(frozen=True)
class Lobby:
    balance: int
    topped_up: bool
    casinos: list[Casino]
    open_bets: list[Bet]
    own_tables: list[Table]
    listed_tables: list[Table]

    @property
    def classic(self) -> Casino | None:
        return next((casino for casino in self.casinos if not casino.has_stakes), None)


def read_lobby(player: Player | None) -> Lobby:
    balance = balance_of(player)
    open_bets = Bet.objects.filter(player=player, net=None) if player else Bet.objects.none()
    return Lobby(
        balance=balance,
        topped_up=player is not None and was_topped_up(player, balance),
        casinos=list(Casino.objects.all()),
        open_bets=list(open_bets.select_related("casino").order_by("-played_at")),
        own_tables=_own_tables(player) if player else [],
        listed_tables=list(_with_room(player)[:LISTED_TABLES]),
    )


def _with_free_seats() -> QuerySet[Table]:
    tables = Table.objects.select_related("casino").order_by("-opened_at")
    return tables.annotate(free=F("seat_count") - Count("seats"))


def _own_tables(player: Player) -> list[Table]:
    """A plain solo table is behind its casino's Play button, and is listed only to make room."""
    own = list(_with_free_seats().filter(pk__in=player.seats.values("table")))
    full = len(own) >= MAX_OPEN_TABLES
    return [each for each in own if full or each.seat_count > 1 or each.custom_rules]


def _with_room(player: Player | None) -> QuerySet[Table]:
    tables = _with_free_seats().filter(listed=True, closed_at=None, free__gt=0)  # type: ignore[misc]
    return tables.exclude(pk__in=player.seats.values("table")) if player else tables


class TablePages(Pages):
    ordering = ("-opened_at", "-pk")


def listed_or_own(player: Player | None) -> QuerySet[Table]:
    own = Seat.objects.filter(player=player).values("table") if player else []
    return Table.objects.filter(Q(listed=True) | Q(pk__in=own), closed_at=None)
