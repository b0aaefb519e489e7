"""A round told in sentences, for screen readers, the round's page and the admin."""

from dataclasses import replace

from games.engine.cards import card_name, is_natural
from games.engine.events import DealerDrew, Decided, Event, HoleDealt, HoleTurned, PlayerDrew
from games.engine.money import format_money
from games.engine.moves import Action
from games.engine.state import Outcome
from games.models import Decision
from games.selectors.public.cards import Felt, HandView
from games.selectors.public.round import RoundView, SeatView

OUTCOMES = {
    Outcome.BLACKJACK: "Blackjack",
    Outcome.WIN: "Win",
    Outcome.PUSH: "Push",
    Outcome.LOSE: "Lose",
    Outcome.BUST: "Bust",
    Outcome.SURRENDER: "Surrender",
}


def tell(round_: RoundView, *, by_name: bool = False, totals: bool = True) -> list[str]:
    """One sentence for each event and, once the round is settled, one more for the results."""
    if by_name:
        round_ = replace(round_, seats=[replace(seat, yours=False) for seat in round_.seats])
    felt = Felt([seat.bet for seat in round_.seats])
    lines = []
    actions = iter(round_.actions)
    for beat, event in enumerate(round_.log):
        felt.lay(beat, event)
        lines.append(_sentence(event, felt, round_.seats, totals))
        if isinstance(event, Decided) and next(actions).by == Decision.By.CLOCK:
            lines[-1] = f"Out of time: {lines[-1]}"
    peeked_at = round_.peeked_at
    if peeked_at and any(seat.insurance for seat in round_.seats):
        lines[peeked_at] += " The dealer has no blackjack, so insurance is lost."
    if round_.settled:
        lines.append(" ".join(_result(seat) for seat in round_.seats))
    return lines


def _sentence(event: Event, felt: Felt, seats: list[SeatView], totals: bool) -> str:
    match event:
        case PlayerDrew(seat, hand, card):
            hands = felt.hands[seat]
            where = f" on hand {hand + 1}" if len(hands) > 1 else ""
            total = _total_in_words(hands[hand], totals, split=len(hands) > 1)
            draws = _subject_and_verb(seats[seat], "draw")
            return f"{draws} the {card_name(card)}{where}{total}."
        case DealerDrew(card):
            return f"The dealer draws the {card_name(card)}{_total_in_words(felt.dealer, totals)}."
        case HoleDealt():
            return "The dealer takes a card face down."
        case HoleTurned(card):
            total = _total_in_words(felt.dealer, totals)
            return f"The dealer turns over the {card_name(card)}{total}."
        case Decided(seat, hand, move):
            if move.action is Action.STAND and totals:
                return (
                    f"{_subject_and_verb(seats[seat], 'stay')} on {felt.hands[seat][hand].total}."
                )
            return f"{_decision(seats[seat], move.action, move.amount)}."


def _decision(seat: SeatView, action: Action, amount: int) -> str:
    if action is Action.INSURE and amount:
        return f"{_subject_and_verb(seat, 'insure')} for {format_money(amount)}"
    if action in (Action.INSURE, Action.DECLINE):
        return f"{_subject_and_verb(seat, 'decline')} insurance"
    if action is Action.STAND:
        return _subject_and_verb(seat, "stay")
    if seat.bet and action in (Action.DOUBLE, Action.SPLIT):
        return f"{_subject_and_verb(seat, action)}, staking another {format_money(seat.bet)}"
    return _subject_and_verb(seat, action)


def _result(seat: SeatView) -> str:
    parts = [
        f"{OUTCOMES[hand.outcome].lower()}{_gain(hand.net)}" for hand in seat.hands if hand.outcome
    ]
    if seat.insurance:
        parts.append(f"insurance{_gain(seat.insurance_net)}")
    overall = f" In all{_gain(seat.net) or ' $0'}." if len(parts) > 1 and seat.bet else ""
    return f"{'You' if seat.yours else _name(seat)}: {', '.join(parts)}.{overall}"


def _gain(net: int | None) -> str:
    return f" {format_money(net, signed=True)}" if net else ""


def _total_in_words(hand: HandView, totals: bool, *, split: bool = False) -> str:
    if len(hand.showing) < 2:
        return ""
    if is_natural(hand.showing) and not split:
        return ": blackjack"
    if not totals:
        return ": bust" if hand.total > 21 else ""
    if hand.total > 21:
        return f": {hand.total}, bust"
    return f": soft {hand.total}" if hand.soft and hand.total < 21 else f": {hand.total}"


def _subject_and_verb(seat: SeatView, verb: str) -> str:
    return f"You {verb}" if seat.yours else f"{_name(seat)} {verb}s"


def _name(seat: SeatView) -> str:
    """A name in a right-to-left script is fenced off, so that it turns no other words round."""
    return seat.label if seat.label.isascii() else f"\u2068{seat.label}\u2069"
