from collections.abc import Collection
from dataclasses import dataclass
from typing import Protocol

from games.engine.bet_limits import BetLimits
from games.models import Bet, Casino, LedgerEntry, Player, Wallet
from games.models.wallet import STARTING_BALANCE, TOP_UP_TO


class HasLimits(Protocol):
    """A game, a table or a table's view."""

    @property
    def casino(self) -> Casino: ...

    @property
    def limits(self) -> BetLimits: ...


@dataclass(frozen=True)
class Shortfall:
    """A balance that is under a minimum bet."""

    casino: Casino
    has_own_limits: bool
    min_bet: int
    balance: int
    top_up_waits_for: Bet | None


def house_wallets_of(players: Collection[Player | None]) -> dict[Player | None, Wallet]:
    """A wallet is opened when it is first used. Until then, an unsaved one stands in for it."""
    keys = [player.pk for player in players if player]
    stored = {}
    if keys:
        wallets = Wallet.objects.filter(player__in=keys, is_counted=True)
        stored = {wallet.player_id: wallet for wallet in wallets}
    unopened = Wallet(balance=STARTING_BALANCE)
    return {player: stored.get(player.pk, unopened) if player else unopened for player in players}


def house_wallet_of(player: Player | None) -> Wallet:
    return house_wallets_of([player])[player]


def balance_of(player: Player | None) -> int:
    return house_wallet_of(player).balance


def entries_in_round(player: Player, round_id: str) -> list[LedgerEntry]:
    bets = Bet.objects.filter(round=round_id).select_related("wallet")
    own_bets = [bet for bet in bets if bet.wallet.belongs_to(player)]
    return list(LedgerEntry.objects.filter(bet__in=own_bets).order_by("pk"))


def was_topped_up(wallet: Wallet) -> bool:
    """Whether a top-up is the last thing that happened to the wallet."""
    if wallet.balance != TOP_UP_TO:
        return False
    last = wallet.entries.order_by("-pk").first()
    return last is not None and last.kind == LedgerEntry.Kind.TOP_UP


def shortfall_at(place: HasLimits, wallet: Wallet) -> Shortfall | None:
    min_bet = place.limits.min_bet
    if wallet.balance >= min_bet:
        return None
    return Shortfall(
        casino=place.casino,
        has_own_limits=place.limits != place.casino.limits,
        min_bet=min_bet,
        balance=wallet.balance,
        top_up_waits_for=bet_holding_back_top_up(wallet),
    )


def bet_holding_back_top_up(wallet: Wallet) -> Bet | None:
    if not wallet.is_due_a_top_up:
        return None
    open_bets = wallet.bets.filter(net=None, amount__gt=0).select_related("casino")
    return open_bets.order_by("played_at", "pk").first()
