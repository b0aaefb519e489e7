"""Runs the engine at a locked table, and writes down what it did."""

from django.db.models import Sum

from games.engine import play, state
from games.engine.moves import INSURANCE_ANSWERS, Action, Move
from games.models import Bet, Decision, Hand, LedgerEntry, Player, Round, Seat, compiled_sql
from games.selectors.contributions import contribution_of_cards
from games.selectors.state import RoundState
from games.services import wallet
from games.strategy.position import ranks_of, unseen_after

from .locking import LockedTable
from .shoes import shoe_for_deal

EXTRA_STAKES = {
    Action.DOUBLE: LedgerEntry.Kind.DOUBLE,
    Action.SPLIT: LedgerEntry.Kind.SPLIT,
    Action.INSURE: LedgerEntry.Kind.INSURANCE,
}


def place_bet(
    locked: LockedTable, seat: Seat, amount: int, *, client_seed: str = "", by_bot: bool = False
) -> None:
    bet = Bet(
        table=locked.table,
        casino=locked.table.casino,
        seat=seat.number,
        wallet=seat.wallet,
        player=seat.wallet.counts_for,
        amount=amount,
        client_seed=client_seed,
        by_bot=by_bot,
        placed_by_bot=by_bot,
        played_at=locked.now,
    )
    if seat.wallet.is_computer:
        bet.expected_net = 0  # This leaves the coach nothing to review.
    compiled_sql.insert(bet)
    seat.earlier_net = seat.sitting_net(locked.now)
    seat.last_bet = bet
    seat.idle_since = locked.now
    _count_move(locked, seat, "last_bet", "idle_since")
    wallet.take_stake(bet, LedgerEntry.Kind.BET, amount, locked.now)


def deal(locked: LockedTable) -> None:
    """Deals a round to the bets that are waiting."""
    bets = locked.waiting_bets
    rules = locked.table.rules
    shoe, start = shoe_for_deal(locked, rules, bets)
    order = shoe.order()
    game = play.deal(rules, order[start:], [bet.amount for bet in bets])
    row = Round(
        table=locked.table,
        casino=locked.table.casino,
        rules=rules.as_dict(),
        rules_version=game.version,
        custom=locked.table.is_custom,
        shoe=shoe,
        start=start,
        cards=" ".join(game.dealt),
        unseen=unseen_after(rules.decks, ranks_of(order[:start])),
        dealt_at=locked.now,
    )
    compiled_sql.insert(row)
    allows_hints = not (locked.match or locked.table.stored_practice)
    for bet in bets:
        _deal_in(bet, row, allows_hints=allows_hints)
    round_ = RoundState(row, bets, [], game)
    locked.table.last_round = row
    locked.round = round_
    locked.rounds_to_grade.append(round_)
    _save_hands(round_, before=None)
    if game.settled:
        _settle(locked, round_)
    # Players with no money left decline insurance automatically. The engine is not told their
    # balances at the deal, because a record, which has none, must replay in the same way.
    for index, bet in enumerate(bets):
        if game.seats[index].insurance_pending and bet.wallet.balance == 0:
            by = Decision.By.COMPUTER if bet.wallet.is_computer else Decision.By.TABLE
            decide(locked, round_, index, Move(Action.DECLINE), by)


def decide(locked: LockedTable, round_: RoundState, index: int, move: Move, by: str) -> None:
    """Plays one move for the seat at `index` of the round. The engine refuses an illegal one."""
    row = round_.row
    bet = round_.bets[index]
    before = round_.game.with_funds(index, bet.wallet.balance)
    before = before._replace(shoe=row.shoe.order()[row.start :])
    round_.game = play.apply(before, index, move)
    _record_decision(locked, round_, bet, move, by)
    if move.action in EXTRA_STAKES:
        extra = round_.game.seats[index].staked - before.seats[index].staked
        wallet.take_stake(bet, EXTRA_STAKES[move.action], extra, locked.now)
    _save_hands(round_, before)
    if round_.game.settled:
        _settle(locked, round_)
    elif round_.game.drawn != before.drawn:
        row.cards = " ".join(round_.game.dealt)
        compiled_sql.update(row, "cards")


def _settle(locked: LockedTable, round_: RoundState) -> None:
    row = round_.row
    row.cards = " ".join(round_.game.dealt)
    row.settled_at = locked.now
    compiled_sql.update(row, "cards", "settled_at")
    for bet, seat in zip(round_.bets, round_.game.seats, strict=True):
        wallet.pay_out(bet, seat.staked, seat.net, locked.now)
    for index in range(len(round_.bets)):
        locked.contributions.append(contribution_of_cards(round_, index))
    locked.just_settled = round_


def _deal_in(bet: Bet, row: Round, *, allows_hints: bool) -> None:
    owner = bet.wallet.player
    bet.round = row
    bet.played_at = row.dealt_at
    bet.hinted = allows_hints and owner is not None and owner.coach == Player.Coach.BEFORE
    compiled_sql.update(bet, "round", "played_at", "hinted")


def _record_decision(
    locked: LockedTable, round_: RoundState, bet: Bet, move: Move, by: str
) -> None:
    decision = Decision(
        round=round_.row,
        number=len(round_.decisions) + 1,
        seat=bet.seat,
        kind=move.action,
        amount=move.amount,
        by=by,
        available_funds=_available_funds(round_, bet),
        made_at=locked.now,
    )
    decision.hinted = decision.is_own and bet.hinted
    if move.action in INSURANCE_ANSWERS and not decision.available_funds:
        decision.grade = {}  # With no money there was nothing to decide.
    if by == Decision.By.COMPUTER:
        decision.grade = {}  # Nobody needs the coach's view of it.
    compiled_sql.insert(decision)
    round_.decisions.append(decision)
    if move.amount:
        bet.insurance = move.amount
        compiled_sql.update(bet, "insurance")
    if by == Decision.By.BOT and not bet.by_bot:
        bet.by_bot = True
        compiled_sql.update(bet, "by_bot")
    seat = locked.seat_behind(bet)
    if seat:
        _count_move(locked, seat)


def _count_move(locked: LockedTable, seat: Seat, *also_changed: str) -> None:
    if seat.is_on_a_break(locked.now):
        seat.earlier_net = 0
    seat.moves += 1
    seat.moved_at = locked.now
    compiled_sql.update(seat, "moves", "moved_at", "earlier_net", *also_changed)


def _available_funds(round_: RoundState, bet: Bet) -> int:
    """What the player could add to the stake, up to another bet.

    Money bet at other tables since the deal counts too. Otherwise a player could avoid being
    graded on a hard double by staking the rest of the wallet elsewhere.
    """
    funds = bet.wallet.balance
    if funds < bet.amount:
        later_bets = bet.wallet.bets.filter(net=None, played_at__gt=round_.row.dealt_at)
        funds += later_bets.aggregate(staked=Sum("amount", default=0))["staked"]
    return min(funds, bet.amount)


def _save_hands(round_: RoundState, before: state.Round | None) -> None:
    changed = []
    for index, seat in enumerate(round_.game.seats):
        if before is None or seat.hands != before.seats[index].hands:
            for number, hand in enumerate(seat.hands):
                changed.append(Hand.of(round_.row, round_.bets[index], number, hand))
    compiled_sql.upsert(changed, ("bet", "index"), ("cards", "total", "stake", "outcome", "net"))
