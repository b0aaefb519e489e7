"""What the coach makes of a round. It is given the public view, so it knows no hidden card."""

from dataclasses import dataclass
from functools import lru_cache

from games.engine.cards import PIPS, Card, Cards
from games.engine.events import DealerDrew, Decided, HoleTurned, PlayerDrew
from games.engine.moves import INSURANCE_ANSWERS, Action
from games.selectors.public.cards import Felt
from games.selectors.public.round import ActionView, RoundView
from games.strategy.chart import cell_of
from games.strategy.grades import Grade
from games.strategy.position import Position, Unseen, ranks_of, without
from games.strategy.values import Values, action_values, insurance_value, is_approximate

from .books import book_for

# A hint, a grade and a push often want the same position within moments.
_values_of = lru_cache(maxsize=512)(action_values)


@dataclass(frozen=True)
class Situation:
    cards: Cards
    up: Card
    position: Position
    bet: int
    available_funds: int
    """What the wallet could add to the stake."""

    @property
    def legal(self) -> tuple[Action, ...]:
        barred = (Action.DOUBLE, Action.SPLIT) if self.available_funds < self.bet else ()
        return tuple(action for action in self.position.actions if action not in barred)

    def values(self) -> Values:
        values = _values_of(self.position)
        return {action: values[action] for action in self.legal}

    def insurance_values(self, amount: int) -> Values:
        value = amount / self.bet * insurance_value(self.position.unseen)
        return {Action.DECLINE: 0.0, Action.INSURE: value}


def unseen_at(round_: RoundView, beat: int | None = None) -> Unseen:
    shown = (
        e.card for e in round_.log[:beat] if isinstance(e, PlayerDrew | DealerDrew | HoleTurned)
    )
    return without(round_.unseen, ranks_of(shown))


def situation(
    round_: RoundView, seat: int, hand: int, available_funds: int, beat: int | None
) -> Situation:
    """As the seat at that index saw it, just before `beat` or else now."""
    felt = Felt([each.bet for each in round_.seats], round_.log[:beat])
    cards = felt.hands[seat][hand].showing
    up = felt.dealer.showing[0]
    hands = len(felt.hands[seat])
    unseen = unseen_at(round_, beat)
    position = Position(round_.rules, ranks_of(cards), PIPS[up], unseen, hands > 1, hands)
    return Situation(cards, up, position, round_.seats[seat].bet, available_funds)


def situation_before(round_: RoundView, index: int) -> Situation:
    """What the round's action at that index was an answer to."""
    decided = [(beat, event) for beat, event in enumerate(round_.log) if isinstance(event, Decided)]
    beat, event = decided[index]
    return situation(round_, event.seat, event.hand, round_.actions[index].available_funds, beat)


def grade(round_: RoundView, index: int) -> Grade:
    made = round_.actions[index]
    seen = situation_before(round_, index)
    if made.action in INSURANCE_ANSWERS:
        return _grade_insurance(made, seen)
    values = seen.values()
    hand = seen.position.hand
    up = seen.position.up
    return Grade(
        values=values,
        chosen=Action(made.action),
        book=book_for(round_.rules).play(hand, up, values),
        cell=cell_of(hand, up, Action.SPLIT in values),
        approximate=Action.SPLIT in values and is_approximate(seen.position),
    )


def _grade_insurance(made: ActionView, seen: Situation) -> Grade:
    # Grades are public, so they must not reveal a balance. They assume that half the bet was on
    # offer, unless the player insured with all that they had.
    on_offer = made.amount if made.amount == made.available_funds else made.bet // 2
    values = seen.insurance_values(on_offer)
    if made.amount:
        return Grade(values, Action.INSURE, book=Action.DECLINE, share=made.amount / on_offer)
    return Grade(values, Action.DECLINE, book=Action.DECLINE)
