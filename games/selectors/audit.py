"""Recomputes what is stored from what it follows from. Each check yields what does not match."""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import isclose
from typing import Any

from django.db.models import Prefetch

from games.engine import state as engine
from games.engine.errors import Refusal
from games.engine.money import format_money
from games.models import Bet, Hand, Heat, LedgerEntry, Player, Round, Standing, Wallet
from games.models.wallet import STARTING_BALANCE, TOP_UP_TO

from .figures import Recount, coached, key_of, played
from .history import load_rounds
from .snapshot import snapshot
from .state import RoundState, round_state, with_play

Kind = LedgerEntry.Kind
CHUNK = 500
UNPLAYABLE = (Refusal, ValueError, KeyError)
GRANTED_BALANCES: dict[str, int] = {Kind.OPENING: STARTING_BALANCE, Kind.TOP_UP: TOP_UP_TO}


def audit() -> list[str]:
    """Reads one moment of the database, so it can run while people play."""
    with snapshot():
        return [*_wallets(), *_rounds(), *_undealt_bets(), *_totals()]


def _wallets() -> Iterator[str]:
    sums: Counter[int] = Counter()
    columns = ("pk", "player", "kind", "amount", "balance", "bet__player")
    entries = LedgerEntry.objects.order_by("pk").values_list(*columns)
    for key, player, kind, amount, balance, bettor in entries.iterator(CHUNK):
        if balance != sums[player] + amount or balance != GRANTED_BALANCES.get(kind, balance):
            yield f"Ledger entry {key}: its amount does not lead to its balance."
        if bettor != (None if kind in (*GRANTED_BALANCES, Kind.ADJUSTMENT) else player):
            yield f"Ledger entry {key}: it does not belong to a bet of its player's."
        sums[player] += amount
    for wallet in Wallet.objects.select_related("player").iterator(CHUNK):
        if wallet.balance != (total := sums.pop(wallet.pk, 0)):
            yield f"{wallet.player} holds {wallet}, but the ledger says {format_money(total)}."
    yield from (f"Player {player} has a ledger but no wallet." for player in sums)


def _rounds() -> Iterator[str]:
    rounds = with_play(Round.objects.order_by("shoe", "start")).select_related("shoe")
    rounds = rounds.prefetch_related("bets__hands", Prefetch("bets__entries"))
    shoe_id, order, position = "", tuple[str, ...](), 0
    for row in rounds.iterator(CHUNK):
        if row.shoe_id != shoe_id:
            shoe_id, order, position = row.shoe_id, row.shoe.order(), 0
        if row.start != position or tuple(row.cards.split()) != order[row.start : row.end]:
            yield f"{row}: its cards are not the next ones of its shoe."
        position = row.end
        try:
            state = round_state(row)
        except UNPLAYABLE as error:
            yield f"{row} cannot be replayed: {error}"
        else:
            yield from (f"{row}: {problem}" for problem in _against_replay(state))


def _against_replay(state: RoundState) -> Iterator[str]:
    row, game = state.row, state.game
    if game.settled != (row.settled_at is not None) or game.dealt != game.shoe:
        yield "it does not end where its replay does."
    for bet, seat in zip(state.bets, game.seats, strict=True):
        replayed = [Hand.columns_for(hand) for hand in seat.hands]
        stored = [{name: getattr(hand, name) for name in replayed[0]} for hand in bet.hands.all()]
        if stored != replayed:
            yield f"seat {bet.seat}'s hands differ from the replay."
        if (bet.insurance, bet.net) != (seat.insurance, seat.net if game.settled else None):
            yield f"seat {bet.seat}'s result differs from the replay."
        if bet.expected is not None and not _review_holds(state, bet):
            yield f"seat {bet.seat}'s review differs from its grades."
        if _money(bet) != _owed(seat, settled=game.settled):
            yield f"seat {bet.seat}'s ledger entries differ from the replay."


def _review_holds(state: RoundState, bet: Bet) -> bool:
    entry = coached(state, state.bets.index(bet), edge=0)
    return isclose(bet.decided, entry.figures.decisions_value) and bet.worst == entry.worst


def _money(bet: Bet) -> tuple[int, int]:
    """What the bet took from the wallet, and what it gave back."""
    amounts = [entry.amount for entry in bet.entries.all()]
    return -sum(each for each in amounts if each < 0), sum(each for each in amounts if each > 0)


def _owed(seat: engine.Seat, *, settled: bool) -> tuple[int, int]:
    return seat.staked, seat.staked + seat.net if settled else 0


def _undealt_bets() -> Iterator[str]:
    for bet in Bet.objects.filter(round=None).prefetch_related("entries").iterator(CHUNK):
        if bet.net or _money(bet) != (bet.amount, 0 if bet.net is None else bet.amount):
            yield f"{bet} was never dealt, and its ledger entries do not match."


def _totals() -> Iterator[str]:
    for player in Player.objects.iterator(CHUNK):
        try:
            recount = _recount(player)
        except UNPLAYABLE:
            continue  # The round has been reported.
        totals = player.totals_set.iterator(CHUNK)
        stored = {(row.casino, row.span, row.start): row.figures for row in totals}
        if _differ(stored, {key: each.as_json() for key, each in recount.totals.items()}):
            yield f"{player}'s totals differ from a recount of their hands."
        for name, rows, counted in (
            ("standings", player.standing_set.all(), recount.standings.values()),
            ("mistakes", player.heat_set.all(), recount.heat.values()),
        ):
            if _differ(_sums(rows), _sums(counted)):
                yield f"{player}'s {name} differ from a recount of their hands."


def _recount(player: Player) -> Recount:
    recount, bets = Recount(), player.bets.filter(round__settled_at__isnull=False)
    in_order = list(bets.order_by("round__settled_at", "pk").values_list("round", flat=True))
    for start in range(0, len(in_order), CHUNK):
        for state in load_rounds(in_order[start : start + CHUNK]):
            index, bet = next(each for each in enumerate(state.bets) if each[1].player == player)
            recount.add(played(state, index))
            if bet.expected is not None:
                recount.add(coached(state, index, bet.expected / (bet.amount or 1)))
    return recount


def _sums(rows: Iterable[Standing | Heat]) -> dict[Any, dict[str, float]]:
    return {key_of(row): {name: getattr(row, name) for name in row.SUMS} for row in rows}


def _differ(stored: dict[Any, dict[str, float]], counted: dict[Any, dict[str, float]]) -> bool:
    """Counts and cents are exact. Expected values depend a little on the order of their sums."""
    return stored.keys() != counted.keys() or any(
        abs(ours - theirs) > (1e-6 + 1e-9 * abs(ours) if isinstance(ours, float) else 1e-6)
        for key, figures in counted.items()
        for name in figures.keys() | stored[key].keys()
        for ours, theirs in [(figures.get(name, 0), stored[key].get(name, 0))]
    )
