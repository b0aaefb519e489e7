"""A round in sentences, one for each beat: for screen readers, the round's page and the admin."""

from dataclasses import replace

from games.engine.cards import card_name, is_natural
from games.engine.events import DealerDrew, Decided, Event, HoleDealt, HoleTurned, PlayerDrew
from games.engine.money import format_money
from games.engine.moves import Action
from games.engine.state import Outcome
from games.models import Action as ActionRow

from .felt import Felt, HandView
from .public_round import RoundView, SeatView

OUTCOMES = {
    Outcome.BLACKJACK: "Blackjack",
    Outcome.WIN: "Win",
    Outcome.PUSH: "Push",
    Outcome.LOSE: "Lose",
    Outcome.BUST: "Bust",
    Outcome.SURRENDER: "Surrender",
}


def tell(round_: RoundView, *, by_name: bool = False) -> list[str]:
    """One sentence for each event and, once the round is settled, one more for the results."""
    if by_name:
        round_ = replace(round_, seats=[replace(seat, yours=False) for seat in round_.seats])
    felt, lines = Felt([seat.bet for seat in round_.seats]), []
    actions = iter(round_.actions)
    for beat, event in enumerate(round_.log):
        felt.lay(beat, event)
        lines.append(_sentence(event, felt, round_.seats))
        if isinstance(event, Decided) and next(actions).by == ActionRow.By.CLOCK:
            lines[-1] = f"Out of time: {lines[-1]}"
    if round_.settled:
        lines.append(" ".join(_result(seat) for seat in round_.seats))
    return lines


def _sentence(event: Event, felt: Felt, seats: list[SeatView]) -> str:
    match event:
        case PlayerDrew(seat, hand, card):
            hands = felt.hands[seat]
            where = f" on hand {hand + 1}" if len(hands) > 1 else ""
            count = _count(hands[hand], split=len(hands) > 1)
            return f"{_does(seats[seat], 'draw')} the {card_name(card)}{where}{count}."
        case DealerDrew(card):
            return f"The dealer draws the {card_name(card)}{_count(felt.dealer)}."
        case HoleDealt():
            return "The dealer takes a card face down."
        case HoleTurned(card):
            return f"The dealer turns over the {card_name(card)}{_count(felt.dealer)}."
        case Decided(seat, hand, move):
            return f"{_decision(seats[seat], felt.hands[seat][hand], move.action, move.amount)}."


def _decision(seat: SeatView, hand: HandView, action: Action, amount: int) -> str:
    if action is Action.INSURE and amount:
        return f"{_does(seat, 'insure')} for {format_money(amount)}"
    if action in (Action.INSURE, Action.DECLINE):
        return f"{_does(seat, 'decline')} insurance"
    if action is Action.STAND:
        return f"{_does(seat, 'stay')} on {hand.total}"
    if seat.bet and action in (Action.DOUBLE, Action.SPLIT):
        return f"{_does(seat, action)}, staking another {format_money(seat.bet)}"
    return _does(seat, action)


def _result(seat: SeatView) -> str:
    parts = [f"{OUTCOMES[h.outcome].lower()}{_gain(h.net)}" for h in seat.hands if h.outcome]
    if seat.insurance:
        parts.append(f"insurance{_gain(seat.insurance_net)}")
    overall = f" In all{_gain(seat.net) or ' $0'}." if len(parts) > 1 and seat.bet else ""
    return f"{'You' if seat.yours else seat.name}: {', '.join(parts)}.{overall}"


def _gain(net: int | None) -> str:
    return f" {format_money(net, signed=True)}" if net else ""


def _count(hand: HandView, *, split: bool = False) -> str:
    if len(hand.showing) < 2:
        return ""
    if is_natural(hand.showing) and not split:
        return ": blackjack"
    if hand.total > 21:
        return f": {hand.total}, bust"
    return f": soft {hand.total}" if hand.soft and hand.total < 21 else f": {hand.total}"


def _does(seat: SeatView, verb: str) -> str:
    return f"You {verb}" if seat.yours else f"{seat.name} {verb}s"
