"""What each decision is worth, per unit of the bet, given that a peek has found no blackjack."""

from collections.abc import Collection, Mapping
from typing import TypeAlias

from games.engine.moves import Action
from games.engine.settlement import INSURANCE_ODDS

from .outlook import Plays, look_ahead, play_out
from .position import ACE, TEN, Position, Unseen
from .splits import resplits, split_room, split_value

Values: TypeAlias = dict[Action, float]

PREFERENCE = (Action.STAND, Action.HIT, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)
SURRENDER = -0.5
# Values that are equal on paper can differ by this much in floating point.
ROUNDING = 1e-12


def action_values(position: Position) -> Values:
    """The expected net of each allowed action, with the best play afterwards."""
    actions, hand = position.actions, position.hand
    if not actions:
        return {}
    room = 21 - sum(hand)
    if Action.SPLIT in actions:
        room = max(room, split_room(hand[0]))
    outlook = look_ahead(position.rules, position.up, position.unseen, room)
    split = split_value(position, outlook) if Action.SPLIT in actions else None
    return values_at(play_out(outlook, sum(hand), ACE in hand), 0, actions, split)


def values_at(plays: Plays, row: int, actions: Collection[Action], split: float | None) -> Values:
    weight = float(plays.weight[row])
    values = {
        Action.STAND: plays.net_of_stand(row) / weight,
        Action.HIT: plays.net_of_hit(row) / weight,
    }
    if Action.DOUBLE in actions:
        values[Action.DOUBLE] = plays.net_of_double(row) / weight
    if split is not None:
        values[Action.SPLIT] = split
    if Action.SURRENDER in actions:
        values[Action.SURRENDER] = SURRENDER
    return values


def dealer_bust_chance(position: Position) -> float:
    """If the player takes no more cards."""
    outlook = look_ahead(position.rules, position.up, position.unseen, room=0)
    return max(0.0, 1 - float(outlook.dealer[0].sum() / outlook.weight[0]))


def insurance_value(unseen: Unseen) -> float:
    """The expected net per unit insured."""
    return (INSURANCE_ODDS + 1) * unseen[TEN - 1] / sum(unseen) - 1


def best_of(values: Mapping[Action, float]) -> Action:
    """Ties go to the first of stand, hit, double, split, surrender; and to declining insurance."""
    enough = max(values.values()) - ROUNDING
    order = (*PREFERENCE, Action.DECLINE, Action.INSURE)
    return next(action for action in order if action in values and values[action] >= enough)


def is_approximate(position: Position) -> bool:
    """Whether the value of a split involves resplits. Every other value is exact."""
    return Action.SPLIT in position.actions and resplits(position)
