from dataclasses import dataclass

from games.models import Bet, Casino, Player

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
