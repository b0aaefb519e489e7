"""Basic strategy and the house edge, computed for a rule set from a full shoe."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from games.engine import versions
from games.engine.moves import Action
from games.engine.rules import Rules

from .chart import ROWS, STARTING_HANDS, Cell, Row, cell_of
from .outlook import look_ahead, play_out
from .position import (
    ACE,
    RANKS,
    TEN,
    Position,
    Ranks,
    Unseen,
    full_shoe,
    unseen_after,
    without,
)
from .splits import split_room, split_value
from .values import Values, best_of, values_at

__all__ = ["Book", "cell_of", "compute_book"]

BLACKJACK = (ACE, TEN)


@dataclass(frozen=True)
class Book:
    """Basic strategy for one rule set, which players call "the book"."""

    edge: float
    """The player's expected net per unit bet, with the best play and no insurance."""
    values: Mapping[str, Values]
    """By cell key. Pairs have cells only if the rules allow splitting."""

    def play(self, hand: Ranks, up: int, legal: Collection[Action]) -> Action:
        if Action.DECLINE in legal:
            return Action.DECLINE
        if Action.SPLIT in legal and self._best(hand, up, legal, as_pair=True) is Action.SPLIT:
            return Action.SPLIT
        return self._best(hand, up, legal, as_pair=False)

    def play_in(self, cell: Cell, barred: Collection[Action] = ()) -> Action:
        """The play on the cell's first two cards."""
        legal = [action for action in self.values[cell.key] if action not in barred]
        return self.play(cell.row.hands[0], cell.up, legal)

    def _best(self, hand: Ranks, up: int, legal: Collection[Action], as_pair: bool) -> Action:
        values = self.values[cell_of(hand, up, as_pair)]
        return best_of({action: value for action, value in values.items() if action in legal})


def compute_book(rules: Rules, between_steps: Callable[[], None] = lambda: None) -> Book:
    """`between_steps` is called every few milliseconds, and may pause the work or raise."""
    shoe = full_shoe(rules.decks)
    edge = 0.0
    chart = {}
    hands_by_row = {row: row.hands for row in ROWS if row.kind != "pair" or rules.max_hands > 1}
    for up in RANKS:
        values = _starting_values(rules, up, between_steps)
        unseen = without(shoe, [up])
        chances = {hand: chance_of_hand(hand, unseen) for hand in STARTING_HANDS}
        nets = (
            chances[hand] * _value_before_peek(rules, hand, up, values) for hand in STARTING_HANDS
        )
        edge += shoe[up - 1] / sum(shoe) * sum(nets)
        for row, hands in hands_by_row.items():
            chart[Cell(row, up).key] = _mean_values(row, hands, chances, values)
    return Book(edge, chart)


def _mean_values(
    row: Row,
    hands: tuple[Ranks, ...],
    chances: Mapping[Ranks, float],
    values: Mapping[Ranks, Values],
) -> Values:
    """Each action's value over the row's hands, weighted by how often each hand is dealt."""
    weight = sum(chances[hand] for hand in hands)
    return {
        action: sum(chances[hand] * values[hand][action] for hand in hands) / weight
        for action in values[hands[0]]
        if action is not Action.SPLIT or row.kind == "pair"
    }


def _starting_values(
    rules: Rules, up: int, between_steps: Callable[[], None]
) -> dict[Ranks, Values]:
    """Every starting hand is a draw to an empty one, so a single pass values them all."""
    outlook = look_ahead(rules, up, unseen_after(rules.decks, [up]), room=21)
    plays = play_out(outlook, pips=0, has_ace=False)
    values = {}
    for hand in STARTING_HANDS:
        between_steps()
        position = Position(rules, hand, up, unseen_after(rules.decks, [*hand, up]))
        actions = position.actions
        if actions:
            first_card_row = plays.children[0, hand[0] - 1]
            row = plays.children[first_card_row, hand[1] - 1]
            split = _value_of_split(position) if Action.SPLIT in actions else None
            values[hand] = values_at(plays, row, actions, split)
    return values


def _value_of_split(position: Position) -> float:
    room = split_room(position)
    return split_value(position, look_ahead(position.rules, position.up, position.unseen, room))


def chance_of_hand(hand: Ranks, shoe: Unseen) -> float:
    first = shoe[hand[0] - 1]
    second = shoe[hand[1] - 1]
    cards = sum(shoe)
    ways = first * (first - 1) if hand[0] == hand[1] else 2 * first * second
    return ways / (cards * (cards - 1))


def _value_before_peek(rules: Rules, hand: Ranks, up: int, values: Mapping[Ranks, Values]) -> float:
    """A starting hand's expected net, while the dealer may still have blackjack."""
    unseen = unseen_after(rules.decks, [*hand, up])
    dealer_blackjack_chance = 0.0
    if up in BLACKJACK:
        second = TEN if up == ACE else ACE
        dealer_blackjack_chance = unseen[second - 1] / sum(unseen)
    if hand == BLACKJACK:
        paid, staked = versions.PAYOUTS[versions.CURRENT].blackjack[rules.blackjack_pays]
        return (1 - dealer_blackjack_chance) * paid / staked
    best = max(values[hand].values())
    if not rules.dealer_peeks:
        return best
    return (1 - dealer_blackjack_chance) * best - dealer_blackjack_chance
