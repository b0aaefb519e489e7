"""Runs the engine at a locked table, and writes down what it did."""

from django.utils import timezone

from games.engine import play
from games.engine import state as engine
from games.engine.moves import INSURANCE_ANSWERS, Move
from games.engine.moves import Action as Decision
from games.models import Action, Bet, Hand, LedgerEntry, Player, Round, rows
from games.selectors.figures import played
from games.selectors.state import RoundState
from games.strategy.position import ranks_of, unseen_after

from . import totals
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
        unseen=unseen_after(rules.decks, ranks_of(shoe.order()[:start])),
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
    round_.actions.append(rows.insert(_action(at, round_, bet, move, by)))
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


def _action(at: LockedTable, round_: RoundState, bet: Bet, move: Move, by: str) -> Action:
    action = Action(round=round_.row, seat=bet.seat, kind=move.action, amount=move.amount, by=by)
    action.number = len(round_.actions) + 1
    action.spare = min(at.wallets.balance(bet.player), bet.amount)
    if move.action in INSURANCE_ANSWERS and not action.spare:
        action.grade = {}  # With no money there was nothing to decide.
    if action.is_own and (seat := at.seat_behind(bet)):
        action.hinted = seat.player.coach == Player.Coach.BEFORE or seat.hinted_move == seat.moves
    return action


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
        _settle(at, round_)


def _settle(at: LockedTable, round_: RoundState) -> None:
    for bet, seat in zip(round_.bets, round_.game.seats, strict=True):
        at.wallets.close(bet, LedgerEntry.Kind.PAYOUT, seat.staked + seat.net, seat.net)
    totals.book([played(round_, index) for index in range(len(round_.bets))])
