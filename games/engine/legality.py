"""The one source of what is allowed: for the buttons, the API and enforcement alike."""

from .cards import PIPS, is_soft
from .errors import IllegalAction, InsufficientFunds, Invalid, Refusal
from .money import format_money
from .moves import INSURANCE_ANSWERS, Action, Move
from .rules import DOUBLE_TOTALS, Rules
from .state import Hand, Round, Seat


def legal_actions(round_: Round, seat: int) -> tuple[Action, ...]:
    return tuple(action for action in Action if objection(round_, seat, action) is None)


def objection(round_: Round, seat: int, action: Action) -> Refusal | None:
    """Why the seat may not take the action now, or None if it may."""
    player = round_.seats[seat]
    if round_.settled:
        return IllegalAction("The round is over.")
    if action in INSURANCE_ANSWERS:
        return _to_insurance(player, action)
    if player.asked:
        return IllegalAction("Take or decline insurance first.")
    if round_.turn is None or round_.turn.seat != seat:
        return IllegalAction("It is not your turn.")
    hand = round_.hand_at(round_.turn)
    match action:
        case Action.DOUBLE:
            return _to_double(round_.rules, hand) or _to_extra_stake(player, hand, "Doubling")
        case Action.SPLIT:
            return _to_split(round_.rules, player, hand) or _to_extra_stake(
                player, hand, "Splitting"
            )
        case Action.SURRENDER:
            return _to_surrender(round_.rules, hand)
    return None


def check(round_: Round, seat: int, move: Move) -> None:
    """Raises unless the move, with its amount, is allowed."""
    if move.action is Action.INSURE and round_.seats[seat].asked:
        _check_insurance_amount(round_.seats[seat], move.amount)
    elif refusal := objection(round_, seat, move.action):
        raise refusal


def _check_insurance_amount(seat: Seat, amount: int) -> None:
    if not 0 <= amount <= seat.bet // 2:
        most = format_money(seat.bet // 2)
        raise Invalid(f"Insurance is from $0 to half the bet: {most} at most.", "amount")
    if not seat.can_cover(amount):
        raise InsufficientFunds(f"You have only {format_money(seat.max_insurance)} to insure with.")


def _to_insurance(seat: Seat, action: Action) -> Refusal | None:
    if not seat.asked:
        return IllegalAction("Insurance is not on offer.")
    if action is Action.INSURE and not seat.can_cover(1):
        return InsufficientFunds("You have no money left to insure with.")
    return None


def _to_double(rules: Rules, hand: Hand) -> Refusal | None:
    if rules.double_on == "none":
        return IllegalAction("This table does not allow doubling.")
    if len(hand.cards) != 2:
        return IllegalAction("You can double only on two cards.")
    if hand.split and not rules.double_after_split:
        return IllegalAction("This table does not allow doubling after a split.")
    totals = DOUBLE_TOTALS.get(rules.double_on)
    if totals and (is_soft(hand.cards) or hand.total not in totals):
        return IllegalAction(f"This table allows doubling only on hard {totals[0]} to 11.")
    return None


def _to_split(rules: Rules, seat: Seat, hand: Hand) -> Refusal | None:
    if rules.max_hands == 1:
        return IllegalAction("This table does not allow splitting.")
    if len(hand.cards) != 2 or PIPS[hand.cards[0]] != PIPS[hand.cards[1]]:
        return IllegalAction("You can split only two cards of equal value.")
    if len(seat.hands) >= rules.max_hands:
        return IllegalAction(f"This table allows {rules.max_hands} hands at most.")
    return None


def _to_surrender(rules: Rules, hand: Hand) -> Refusal | None:
    if not rules.surrender:
        return IllegalAction("This table does not allow surrender.")
    if hand.split or len(hand.cards) != 2:
        return IllegalAction("You can surrender only as the first decision of an unsplit hand.")
    return None


def _to_extra_stake(seat: Seat, hand: Hand, doing: str) -> Refusal | None:
    if seat.can_cover(hand.stake):
        return None
    needed, held = format_money(hand.stake), format_money(seat.funds or 0)
    return InsufficientFunds(f"{doing} takes another {needed}, and you have {held}.")
