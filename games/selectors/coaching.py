"""What the coach makes of a round. It is given the public view, so it knows no hidden card."""

from dataclasses import dataclass
from functools import lru_cache

from games.engine.cards import PIPS, Card, Cards
from games.engine.events import DealerDrew, Decided, HoleTurned, PlayerDrew
from games.engine.moves import INSURANCE_ANSWERS, Action
from games.strategy.chart import cell_of
from games.strategy.grades import Grade
from games.strategy.position import Position, Unseen, ranks_of, without
from games.strategy.values import Values, action_values, insurance_value, is_approximate

from .books import book_for
from .felt import Felt
from .public_round import RoundView

# A hint, a grade and a push often want the same position within moments.
_values_of = lru_cache(maxsize=512)(action_values)


@dataclass(frozen=True)
class Situation:
    cards: Cards
    up: Card
    position: Position
    bet: int
    spare: int
    """What the wallet could add to the stake."""

    @property
    def legal(self) -> tuple[Action, ...]:
        barred = (Action.DOUBLE, Action.SPLIT) if self.spare < self.bet else ()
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


def situation(round_: RoundView, seat: int, hand: int, spare: int, beat: int | None) -> Situation:
    """As the seat at that index saw it, just before `beat` or else now."""
    felt = Felt([each.bet for each in round_.seats], round_.log[:beat])
    cards, up, hands = felt.hands[seat][hand].showing, felt.dealer.showing[0], len(felt.hands[seat])
    unseen = unseen_at(round_, beat)
    position = Position(round_.rules, ranks_of(cards), PIPS[up], unseen, hands > 1, hands)
    return Situation(cards, up, position, round_.seats[seat].bet, spare)


def situation_before(round_: RoundView, index: int) -> Situation:
    """What the round's action at that index was an answer to."""
    beat, event = [(b, e) for b, e in enumerate(round_.log) if isinstance(e, Decided)][index]
    return situation(round_, event.seat, event.hand, round_.actions[index].spare, beat)


def grade(round_: RoundView, index: int) -> Grade:
    made, seen = round_.actions[index], situation_before(round_, index)
    if made.action in INSURANCE_ANSWERS:
        # Grades are public, so a thin wallet may show only through what it really staked.
        most = made.amount if made.amount == made.spare else made.bet // 2
        chosen, share = (Action.INSURE, made.amount / most) if made.amount else (Action.DECLINE, 1)
        return Grade(seen.insurance_values(most), chosen, Action.DECLINE, share=share)
    values, hand, up = seen.values(), seen.position.hand, seen.position.up
    return Grade(
        values=values,
        chosen=Action(made.action),
        book=book_for(round_.rules).play(hand, up, values),
        cell=cell_of(hand, up, Action.SPLIT in values),
        approximate=Action.SPLIT in values and is_approximate(seen.position),
    )
