"""Runs the engine at a locked table, and writes down what it did."""

from collections import Counter

from django.db.models import F
from django.utils import timezone

from games.engine import play
from games.engine import state as engine
from games.engine.moves import Action as Decision
from games.engine.moves import Move
from games.engine.settlement import WINNER
from games.models import Action, Bet, Hand, LedgerEntry, Round, Tally, rows
from games.selectors.state import RoundState

from .locking import LockedTable
from .shoes import shoe_for_deal

STAKE_KINDS = {
    Decision.DOUBLE: LedgerEntry.Kind.DOUBLE,
    Decision.SPLIT: LedgerEntry.Kind.SPLIT,
    Decision.INSURE: LedgerEntry.Kind.INSURANCE,
}


def deal(at: LockedTable) -> RoundState:
    """Deals a round to the bets that are waiting."""
    bets, rules = at.waiting_bets, at.table.next_rules
    shoe, start, remaining = shoe_for_deal(at, rules, bets)
    game = play.deal(rules, remaining, [bet.amount for bet in bets])
    row = Round(
        table=at.table,
        casino=at.table.casino,
        rules=rules.as_dict(),
        custom=at.table.custom_rules is not None,
        shoe=shoe,
        start=start,
        cards=" ".join(game.dealt),
    )
    at.table.last_round = rows.insert(row)
    for bet in bets:
        bet.round, bet.played_at = row, row.dealt_at
        rows.update(bet, "round", "played_at")
    at.round = round_ = RoundState(row, bets, [], game)
    _store(at, round_, before=None)
    # The engine deals without balances, as a record replays, so the broke decline here.
    for index, seat in enumerate(game.seats):
        if seat.asked and at.wallets.balance(bets[index].player) == 0:
            decide(at, round_, index, Move(Decision.DECLINE), Action.By.TABLE)
    return round_


def decide(at: LockedTable, round_: RoundState, index: int, move: Move, by: str) -> None:
    """Plays one move for the seat at `index` of the round."""
    row, bet = round_.row, round_.bets[index]
    before = round_.game.with_funds(index, at.wallets.balance(bet.player))
    round_.game = play.apply(before._replace(shoe=row.shoe.order()[row.start :]), index, move)
    action = Action(round=row, seat=bet.seat, kind=move.action, amount=move.amount, by=by)
    action.number = len(round_.actions) + 1
    round_.actions.append(rows.insert(action))
    if move.action in STAKE_KINDS:
        extra = round_.game.seats[index].staked - before.seats[index].staked
        at.wallets.take(bet, STAKE_KINDS[move.action], extra)
    if move.amount or (by == Action.By.BOT and not bet.by_bot):
        bet.insurance = round_.game.seats[index].insurance
        bet.by_bot |= by == Action.By.BOT
        rows.update(bet, "insurance", "by_bot")
    if seat := at.seat_behind(bet):
        seat.moves += 1
        rows.update(seat, "moves")
    _store(at, round_, before)


def _store(at: LockedTable, round_: RoundState, before: engine.Round | None) -> None:
    row, game = round_.row, round_.game
    changed = [
        Hand(bet=bet, index=index, **Hand.columns_for(hand))
        for place, (bet, seat) in enumerate(zip(round_.bets, game.seats, strict=True))
        if before is None or seat.hands != before.seats[place].hands
        for index, hand in enumerate(seat.hands)
    ]
    rows.upsert(changed, ("bet", "index"), ("cards", "total", "stake", "outcome", "net"))
    if game.settled or game.drawn != row.end - row.start:
        row.cards = " ".join(game.dealt)
        row.settled_at = timezone.now() if game.settled else None
        rows.update(row, "cards", "settled_at")
    if game.settled:
        for bet, seat in zip(round_.bets, game.seats, strict=True):
            _settle(at, bet, seat)


def _settle(at: LockedTable, bet: Bet, seat: engine.Seat) -> None:
    at.wallets.close(bet, LedgerEntry.Kind.PAYOUT, seat.staked + seat.net, seat.net)
    counts = Counter(Tally.COLUMNS[WINNER[hand.outcome]] for hand in seat.hands if hand.outcome)
    Tally.objects.filter(pk=bet.player_id).update(
        **{column: F(column) + count for column, count in counts.items()}
    )
