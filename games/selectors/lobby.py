from dataclasses import dataclass

from django.db.models import Q, QuerySet

from games.models import Bet, Casino, Player, Seat, Table

from .pages import Pages
from .wallet import balance_of, was_topped_up


@dataclass(frozen=True)
class Lobby:
    balance: int
    topped_up: bool
    casinos: list[Casino]
    open_bets: list[Bet]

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
    )


class TablePages(Pages):
    ordering = ("-opened_at", "-pk")


def listed_or_own(player: Player | None) -> QuerySet[Table]:
    own = Seat.objects.filter(player=player).values("table") if player else []
    return Table.objects.filter(Q(listed=True) | Q(pk__in=own), closed_at=None)
