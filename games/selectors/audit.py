"""Recomputes what is stored from what it follows from. Each check yields what does not match."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from django.db.models import Count, Prefetch

from games.engine import state as engine
from games.engine.errors import Refusal
from games.engine.money import format_money
from games.engine.settlement import WINNER
from games.models import Bet, Hand, LedgerEntry, Round, Tally, Wallet
from games.models.wallet import STARTING_BALANCE, TOP_UP_TO

from .snapshot import snapshot
from .state import RoundState, round_state, with_play

Kind = LedgerEntry.Kind
CHUNK = 1000
GRANTED_BALANCES: dict[str, int] = {Kind.OPENING: STARTING_BALANCE, Kind.TOP_UP: TOP_UP_TO}


def audit() -> list[str]:
    """Reads one moment of the database, so it can run while people play."""
    with snapshot():
        return [*_wallets(), *_rounds(), *_undealt_bets(), *_tallies()]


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
        except (Refusal, ValueError, KeyError) as error:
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
        if _money(bet) != _owed(seat, settled=game.settled):
            yield f"seat {bet.seat}'s ledger entries differ from the replay."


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


def _tallies() -> Iterator[str]:
    counted: defaultdict[int, Counter[str]] = defaultdict(Counter)
    hands = Hand.objects.filter(outcome__in=list(WINNER)).order_by()
    for player, outcome, count in hands.values_list("bet__player", "outcome").annotate(Count("pk")):
        counted[player][Tally.COLUMNS[WINNER[outcome]]] += count
    for tally in Tally.objects.select_related("player").iterator(CHUNK):
        stored = Counter({column: getattr(tally, column) for column in Tally.COLUMNS.values()})
        if stored != counted.pop(tally.pk, Counter()):
            yield f"{tally.player}'s tally ({tally}) differs from a count of their hands."
    yield from (f"Player {player} has hands but no tally." for player in counted)
