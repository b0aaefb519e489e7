"""Recomputes what is stored from what it follows from. Each check yields what does not match."""

from collections import Counter
from collections.abc import Iterator
from math import isclose

from games.engine import state as engine
from games.engine.cards import Cards
from games.engine.errors import Refusal
from games.engine.money import format_money
from games.models import Bet, Decision, Hand, LedgerEntry, Player, Round, Seat, Wallet
from games.models.wallet import TOP_UP_TO

from .contributions import carried_to, contribution_of_decisions
from .matches.audit import match_mismatches
from .recount import CHUNK, totals_that_differ
from .snapshot import snapshot
from .state import RoundState, round_state, with_play

Kind = LedgerEntry.Kind
UNPLAYABLE = (Refusal, ValueError, KeyError)
WITHOUT_A_BET = (Kind.OPENING, Kind.TOP_UP, Kind.ADJUSTMENT)


def audit() -> list[str]:
    """Reads one moment of the database, so it can run while people play."""
    with snapshot():
        return [
            *_wallets(),
            *_owners(),
            *_rounds(),
            *_undealt_bets(),
            *_totals(),
            *match_mismatches(),
        ]


def _wallets() -> Iterator[str]:
    sums: Counter[int] = Counter()
    policy = ("wallet__opening_balance", "wallet__is_topped_up")
    columns = ("pk", "wallet", "kind", "amount", "balance", "bet__wallet", *policy)
    for entry in LedgerEntry.objects.order_by("pk").values(*columns).iterator(CHUNK):
        name = f"Ledger entry {entry['pk']}"
        sums[entry["wallet"]] += entry["amount"]
        granted = {Kind.OPENING.value: entry["wallet__opening_balance"], Kind.TOP_UP: TOP_UP_TO}
        due = granted.get(entry["kind"], entry["balance"])
        if not entry["balance"] == sums[entry["wallet"]] == due:
            yield f"{name}: its amount does not lead to its balance."
        if entry["kind"] == Kind.TOP_UP and not entry["wallet__is_topped_up"]:
            yield f"{name}: its wallet gets no top-ups."
        if entry["bet__wallet"] != (None if entry["kind"] in WITHOUT_A_BET else entry["wallet"]):
            yield f"{name}: it does not belong to a bet of its wallet's."
    for wallet in Wallet.objects.select_related("player").iterator(CHUNK):
        total = sums.pop(wallet.pk, 0)
        if wallet.balance != total:
            yield f"{wallet.owner_name} holds {wallet}, but the ledger says {format_money(total)}."
    for wallet_id in sums:
        yield f"Wallet {wallet_id} has ledger entries, but does not exist."


def _owners() -> Iterator[str]:
    """Seats and bets repeat their wallet's owner, so that an index can find a player's."""
    for seat in Seat.objects.select_related("wallet").iterator(CHUNK):
        if seat.player_id != seat.wallet.player_id:
            yield f"{seat} at table {seat.table_id} is not its wallet's owner's."
    bets = Bet.objects.order_by().values_list(
        "pk", "player", "wallet__player", "wallet__is_counted"
    )
    for key, player_id, owner_id, is_counted in bets.iterator(CHUNK):
        if player_id != (owner_id if is_counted else None):
            yield f"Bet {key} counts for the wrong player."


def _rounds() -> Iterator[str]:
    rounds = with_play(Round.objects.order_by("shoe", "start")).select_related("shoe")
    rounds = rounds.prefetch_related("bets__hands", "bets__entries")
    shoe_id = ""
    order: Cards = ()
    position = 0
    for row in rounds.iterator(CHUNK):
        if row.shoe_id != shoe_id:
            shoe_id = row.shoe_id
            order = row.shoe.order()
            position = 0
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
    row = state.row
    game = state.game
    if game.settled != (row.settled_at is not None) or game.dealt != game.shoe:
        yield "it does not end where its replay does."
    computers = {bet.seat for bet in state.bets if bet.wallet.is_computer}
    for decision in state.decisions:
        if (decision.by == Decision.By.COMPUTER) != (decision.seat in computers):
            yield f"decision {decision.number} is put down to the wrong kind of player."
    for bet, seat in zip(state.bets, game.seats, strict=True):
        replayed = [Hand.columns_for(hand) | Hand.copied_from(row, bet) for hand in seat.hands]
        stored = [{name: getattr(hand, name) for name in replayed[0]} for hand in bet.hands.all()]
        if stored != replayed:
            yield f"seat {bet.seat}'s hands differ from the replay."
        if (bet.insurance, bet.net) != (seat.insurance, seat.net if game.settled else None):
            yield f"seat {bet.seat}'s result differs from the replay."
        is_reviewed = bet.expected_net is not None and not bet.wallet.is_computer
        if is_reviewed and not _review_holds(state, bet):
            yield f"seat {bet.seat}'s review differs from its grades."
        if _money(bet) != _owed(seat, settled=game.settled):
            yield f"seat {bet.seat}'s ledger entries differ from the replay."


def _review_holds(state: RoundState, bet: Bet) -> bool:
    review = contribution_of_decisions(state, state.bets.index(bet), edge=0)
    if bet.carried_to != carried_to(state):
        return False
    return isclose(bet.decision_value, review.figures.decisions_value) and bet.worst == review.worst


def _money(bet: Bet) -> tuple[int, int]:
    """What the bet took from the wallet, and what it gave back."""
    amounts = [entry.amount for entry in bet.entries.all()]
    taken = -sum(amount for amount in amounts if amount < 0)
    returned = sum(amount for amount in amounts if amount > 0)
    return taken, returned


def _owed(seat: engine.Seat, *, settled: bool) -> tuple[int, int]:
    returned = seat.staked + seat.net if settled else 0
    return seat.staked, returned


def _undealt_bets() -> Iterator[str]:
    for bet in Bet.objects.filter(round=None).prefetch_related("entries").iterator(CHUNK):
        refunded = 0 if bet.net is None else bet.amount
        if bet.net or _money(bet) != (bet.amount, refunded):
            yield f"{bet} was never dealt, and its ledger entries do not match."


def _totals() -> Iterator[str]:
    for player in Player.objects.iterator(CHUNK):
        try:
            differing = list(totals_that_differ(player))
        except UNPLAYABLE:
            continue  # The round has been reported.
        for name in differing:
            yield f"{player}'s {name} differ from a recount of their hands."
