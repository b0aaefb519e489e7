"""The one source of what is allowed: for the buttons, the API and enforcement alike."""

from .cards import PIPS, Card, is_ace, is_soft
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
        return _insurance_objection(player, action)
    if player.insurance_pending:
        return IllegalAction("Take or decline insurance first.")
    if round_.turn is None or round_.turn.seat != seat:
        return IllegalAction("It is not your turn.")
    hand = round_.hand_at(round_.turn)
    match action:
        case Action.HIT:
            return _draw_objection(round_.rules, hand)
        case Action.DOUBLE:
            refusal = _draw_objection(round_.rules, hand) or _double_objection(round_.rules, hand)
            return refusal or _funds_objection(player, hand, "Doubling")
        case Action.SPLIT:
            refusal = _split_objection(round_.rules, player, hand)
            return refusal or _funds_objection(player, hand, "Splitting")
        case Action.SURRENDER:
            return _surrender_objection(round_.rules, hand, round_.dealer[0])
    return None


def needs_decision(rules: Rules, seat: Seat, hand: Hand) -> bool:
    """Whether the rules leave the hand a choice. The wallet has no say, so a record needs none."""
    if hand.is_finished:
        return False
    return _draw_objection(rules, hand) is None or _split_objection(rules, seat, hand) is None


def check(round_: Round, seat: int, move: Move) -> None:
    """Raises unless the move, with its amount, is allowed."""
    if move.action is Action.INSURE and round_.seats[seat].insurance_pending:
        _check_insurance_amount(round_.seats[seat], move.amount)
        return
    refusal = objection(round_, seat, move.action)
    if refusal:
        raise refusal


def _check_insurance_amount(seat: Seat, amount: int) -> None:
    if not 0 <= amount <= seat.bet // 2:
        most = format_money(seat.bet // 2)
        raise Invalid(f"Insurance is from $0 to half the bet: {most} at most.", "amount")
    if not seat.can_cover(amount):
        raise InsufficientFunds(f"You have only {format_money(seat.max_insurance)} to insure with.")


def _insurance_objection(seat: Seat, action: Action) -> Refusal | None:
    if not seat.insurance_pending:
        return IllegalAction("Insurance is not on offer.")
    if action is Action.INSURE and not seat.can_cover(1):
        return InsufficientFunds("You have no money left to insure with.")
    return None


def _draw_objection(rules: Rules, hand: Hand) -> Refusal | None:
    if hand.is_split_ace and not rules.hit_split_aces:
        return IllegalAction("Split aces take one card each at this table.")
    return None


def _double_objection(rules: Rules, hand: Hand) -> Refusal | None:
    if rules.double_on == "none":
        return IllegalAction("This table does not allow doubling.")
    if len(hand.cards) != 2:
        return IllegalAction("You can double only on two cards.")
    if hand.split and not rules.double_after_split:
        return IllegalAction("This table does not allow doubling after a split.")
    allowed_totals = DOUBLE_TOTALS.get(rules.double_on)
    if allowed_totals and (is_soft(hand.cards) or hand.total not in allowed_totals):
        return IllegalAction(f"This table allows doubling only on hard {allowed_totals[0]} to 11.")
    return None


def _split_objection(rules: Rules, seat: Seat, hand: Hand) -> Refusal | None:
    if rules.max_hands == 1:
        return IllegalAction("This table does not allow splitting.")
    if len(hand.cards) != 2 or PIPS[hand.cards[0]] != PIPS[hand.cards[1]]:
        return IllegalAction("You can split only two cards of equal value.")
    if hand.is_split_ace and not rules.resplit_aces:
        return IllegalAction("This table does not allow splitting aces again.")
    if len(seat.hands) >= rules.max_hands:
        return IllegalAction(f"This table allows {rules.max_hands} hands at most.")
    return None


def _surrender_objection(rules: Rules, hand: Hand, up: Card) -> Refusal | None:
    if not rules.surrender:
        return IllegalAction("This table does not allow surrender.")
    if hand.split or len(hand.cards) != 2:
        return IllegalAction("You can surrender only as the first decision of an unsplit hand.")
    if is_ace(up) and not rules.hole_card:
        return IllegalAction("Without a hole card, you cannot surrender against an ace.")
    return None


def _funds_objection(seat: Seat, hand: Hand, action_name: str) -> Refusal | None:
    if seat.can_cover(hand.stake):
        return None
    needed = format_money(hand.stake)
    held = format_money(seat.funds or 0)
    return InsufficientFunds(f"{action_name} takes another {needed}, and you have {held}.")
