"""What each decision is worth, per unit of the bet, given that any peek has found no blackjack."""

from collections.abc import Collection, Mapping
from typing import TypeAlias

from games.engine import versions
from games.engine.moves import Action

from .outlook import Plays, look_ahead, play_out
from .position import ACE, TEN, Position, Unseen
from .splits import can_resplit, split_room, split_value

Values: TypeAlias = dict[Action, float]

TIE_ORDER = (Action.STAND, Action.HIT, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)
SURRENDER_VALUE = -0.5
LOWEST_DEALER_TOTAL = 17
# Values that are equal on paper can differ by this much in floating point.
ROUNDING = 1e-12


def action_values(position: Position) -> Values:
    """The expected net of each allowed action, with the best play afterwards."""
    actions = position.actions
    hand = position.hand
    if not actions:
        return {}
    room = 21 - sum(hand)
    if Action.SPLIT in actions:
        room = max(room, split_room(position))
    outlook = look_ahead(position.rules, position.up, position.unseen, room)
    split = split_value(position, outlook) if Action.SPLIT in actions else None
    plays = play_out(outlook, sum(hand), has_ace=ACE in hand)
    return values_at(plays, 0, actions, split)


def values_at(plays: Plays, row: int, actions: Collection[Action], split: float | None) -> Values:
    weight = float(plays.weight[row])
    values = {Action.STAND: plays.net_of_stand(row) / weight}
    if Action.HIT in actions:
        values[Action.HIT] = plays.net_of_hit(row) / weight
    if Action.DOUBLE in actions:
        values[Action.DOUBLE] = plays.net_of_double(row) / weight
    if split is not None:
        values[Action.SPLIT] = split
    if Action.SURRENDER in actions:
        values[Action.SURRENDER] = SURRENDER_VALUE
    return values


def dealer_bust_chance(position: Position) -> float:
    """The chance that the dealer busts, if the player takes no more cards."""
    outlook = look_ahead(position.rules, position.up, position.unseen, room=0)
    busts = outlook.contested[0] - outlook.dealer[0].sum()
    return max(0.0, float(busts / outlook.weight[0]))


def dealer_beats_chance(position: Position, total: int) -> float:
    """The chance that the dealer beats this total of 17 or more."""
    outlook = look_ahead(position.rules, position.up, position.unseen, room=0)
    blackjacks = outlook.weight[0] - outlook.contested[0]
    higher_totals = outlook.dealer[0][total + 1 - LOWEST_DEALER_TOTAL :].sum()
    return float((blackjacks + higher_totals) / outlook.weight[0])


def insurance_value(unseen: Unseen) -> float:
    """The expected net per unit insured.

    It is the same without a hole card. However the players draw, the card that follows is as likely
    to be a ten-value as the next card is now.
    """
    paid, staked = versions.PAYOUTS[versions.CURRENT].insurance
    return (paid / staked + 1) * unseen[TEN - 1] / sum(unseen) - 1


def best_of(values: Mapping[Action, float]) -> Action:
    """Ties go to the first of stand, hit, double, split, surrender; and to declining insurance."""
    threshold = max(values.values()) - ROUNDING
    order = (*TIE_ORDER, Action.DECLINE, Action.INSURE)
    return next(action for action in order if action in values and values[action] >= threshold)


def is_approximate(position: Position) -> bool:
    """Whether the value of a split involves resplits. Every other value is exact."""
    return Action.SPLIT in position.actions and can_resplit(position)
