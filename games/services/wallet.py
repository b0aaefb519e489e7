"""Every movement of money: a ledger entry and a new balance, under the wallet's lock."""

from collections.abc import Iterable
from functools import cache

from games.engine.errors import Invalid
from games.engine.money import MAX_AMOUNT, format_money
from games.models import Bet, LedgerEntry, Player, Wallet, rows
from games.models.rows import Query
from games.models.wallet import STARTING_BALANCE, TOP_UP_BELOW, TOP_UP_TO

from .transactions import writing

Kind = LedgerEntry.Kind


@cache
def _locking(count: int) -> Query[Wallet]:
    wallets = Wallet.objects.select_for_update().order_by("pk")
    return Query(lambda *keys: wallets.filter(pk__in=keys), *range(count))


class Wallets:
    """Some players' wallets, locked in order of their keys until the transaction ends."""

    def __init__(self, player_ids: Iterable[int]) -> None:
        keys = sorted(player_ids)
        self._wallets = {each.pk: each for each in _locking(len(keys))(*keys)} if keys else {}

    def balance(self, player: Player) -> int:
        return self._wallets[player.pk].balance

    def post(
        self,
        player: Player,
        kind: str,
        amount: int,
        bet: Bet | None = None,
        *,
        reason: str = "",
        staff: Player | None = None,
    ) -> LedgerEntry:
        wallet = self._wallets[player.pk]
        wallet.balance += amount
        rows.update(wallet, "balance")
        entry = LedgerEntry(player=player, kind=kind, amount=amount, balance=wallet.balance)
        entry.bet, entry.reason, entry.staff = bet, reason, staff
        return rows.insert(entry)

    def take(self, bet: Bet, kind: str, amount: int) -> None:
        if amount:
            self.post(bet.player, kind, -amount, bet)

    def close(self, bet: Bet, kind: str, returned: int, net: int) -> None:
        """Ends a bet: pays what it returns, and tops up a player whom it left broke."""
        bet.net = net
        rows.update(bet, "net")
        if returned:
            self.post(bet.player, kind, returned, bet)
        self.top_up_if_broke(bet.player)

    def top_up_if_broke(self, player: Player) -> None:
        balance = self.balance(player)
        if balance < TOP_UP_BELOW and not player.bets.filter(net=None, amount__gt=0).exists():
            self.post(player, Kind.TOP_UP, TOP_UP_TO - balance)


def open_wallet(player: Player) -> None:
    """Grants the starting balance, once. Staff accounts get theirs when they first need it."""
    with writing():
        _, created = Wallet.objects.get_or_create(player=player)
        if created:
            Wallets([player.pk]).post(player, Kind.OPENING, STARTING_BALANCE)


def adjust(player: Player, amount: int, reason: str, staff: Player) -> LedgerEntry:
    """The only way for staff to change a balance."""
    if not amount:
        raise Invalid("An adjustment of $0 would change nothing.", "amount")
    if not reason.strip():
        raise Invalid("An adjustment needs a reason.", "reason")
    with writing():
        open_wallet(player)
        wallets = Wallets([player.pk])
        if not 0 <= (after := wallets.balance(player) + amount) <= MAX_AMOUNT:
            raise Invalid(
                f"That would leave {player} with {format_money(after)}. "
                f"A balance is from $0 to {format_money(MAX_AMOUNT)}.",
                "amount",
            )
        entry = wallets.post(player, Kind.ADJUSTMENT, amount, reason=reason, staff=staff)
        wallets.top_up_if_broke(player)
        return entry
