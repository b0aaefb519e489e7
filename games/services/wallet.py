"""Every movement of money: a ledger entry and a new balance, under the wallet's lock."""

from collections.abc import Iterable
from datetime import datetime
from functools import cache

from django.db import connection
from django.utils import timezone

from games.engine.errors import Invalid
from games.engine.money import MAX_AMOUNT, format_money
from games.models import Bet, LedgerEntry, Player, Wallet, compiled_sql
from games.models.compiled_sql import Query
from games.models.wallet import TOP_UP_TO

from .transactions import writing

Kind = LedgerEntry.Kind


@cache
def _locking_query(count: int) -> Query[Wallet]:
    wallets = Wallet.objects.select_for_update().only("balance").order_by("pk")
    return Query(lambda *keys: wallets.filter(pk__in=keys), *range(count))


def lock_wallets(wallets: Iterable[Wallet]) -> None:
    """Locks them until the transaction ends, and brings their balances up to date.

    Everyone locks in the order of the keys, so two tables that share players cannot deadlock.
    """
    by_key = {wallet.pk: wallet for wallet in wallets}
    if not by_key:
        return
    for row in _locking_query(len(by_key))(*by_key):
        by_key[row.pk].balance = row.balance
        by_key[row.pk].locked_by = connection.atomic_blocks[0]


def post(entry: LedgerEntry) -> None:
    """Adds the entry to the ledger, and its amount to its wallet."""
    wallet = entry.wallet
    if wallet.locked_by not in connection.atomic_blocks:
        raise RuntimeError("Money can move only in a wallet that lock_wallets holds.")
    wallet.balance += entry.amount
    entry.balance = wallet.balance
    compiled_sql.update(wallet, "balance")
    compiled_sql.append(entry)


def take_stake(bet: Bet, kind: str, amount: int, now: datetime) -> None:
    if amount:
        post(LedgerEntry(wallet=bet.wallet, kind=kind, amount=-amount, bet=bet, made_at=now))


def pay_out(bet: Bet, staked: int, net: int, now: datetime) -> None:
    _close_bet(bet, Kind.PAYOUT, staked, net, now)


def refund(bet: Bet, now: datetime) -> None:
    _close_bet(bet, Kind.REFUND, bet.amount, 0, now)


def _close_bet(bet: Bet, kind: str, staked: int, net: int, now: datetime) -> None:
    bet.net = net
    compiled_sql.update(bet, "net")
    returned = staked + net
    if returned:
        post(LedgerEntry(wallet=bet.wallet, kind=kind, amount=returned, bet=bet, made_at=now))
    _top_up_if_due(bet.wallet, now)


def _top_up_if_due(wallet: Wallet, now: datetime) -> None:
    if wallet.is_due_a_top_up and not wallet.bets.filter(net=None, amount__gt=0).exists():
        amount = TOP_UP_TO - wallet.balance
        post(LedgerEntry(wallet=wallet, kind=Kind.TOP_UP, amount=amount, made_at=now))


def grant_opening_balance(wallet: Wallet, now: datetime) -> None:
    """Call it in the transaction that made the wallet."""
    lock_wallets([wallet])
    post(LedgerEntry(wallet=wallet, kind=Kind.OPENING, amount=wallet.opening_balance, made_at=now))


def open_house_wallet(player: Player) -> Wallet:
    """Makes it if there is none yet. Staff accounts get theirs when they first need it."""
    with writing():
        wallet, is_new = player.wallets.get_or_create(is_counted=True)
        if is_new:
            grant_opening_balance(wallet, timezone.now())
    return wallet


def adjust(player: Player, amount: int, reason: str, staff: Player) -> LedgerEntry:
    """The only way for staff to change a balance."""
    if not amount:
        raise Invalid("An adjustment of $0 would change nothing.", "amount")
    if not reason.strip():
        raise Invalid("An adjustment needs a reason.", "reason")
    with writing():
        wallet = open_house_wallet(player)
        lock_wallets([wallet])
        new_balance = wallet.balance + amount
        if not 0 <= new_balance <= MAX_AMOUNT:
            raise Invalid(
                f"That would leave {player} with {format_money(new_balance)}. "
                f"A balance is from $0 to {format_money(MAX_AMOUNT)}.",
                "amount",
            )
        post(
            LedgerEntry(
                wallet=wallet, kind=Kind.ADJUSTMENT, amount=amount, reason=reason, staff=staff
            )
        )
        entry = wallet.entries.latest("pk")  # The wallet is locked, so nobody has added another.
        _top_up_if_due(wallet, timezone.now())
    return entry
