"""Basic strategy and the house edge, computed for a rule set from a full shoe."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from games.engine.moves import Action
from games.engine.rules import BLACKJACK_ODDS, Rules

from .chart import ROWS, STARTING_HANDS, Cell, cell_of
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
    edge: float
    """The player's expected net per unit bet, with the best play and no insurance."""
    values: Mapping[str, Values]
    """By cell key. Pairs have cells only if the rules allow splitting."""

    def play(self, hand: Ranks, up: int, legal: Collection[Action]) -> Action:
        if Action.DECLINE in legal:
            return Action.DECLINE
        if Action.SPLIT in legal and self._best(hand, up, legal, True) is Action.SPLIT:
            return Action.SPLIT
        return self._best(hand, up, legal, False)

    def play_in(self, cell: Cell, barred: Collection[Action] = ()) -> Action:
        """The play on the cell's first two cards."""
        legal = [action for action in self.values[cell.key] if action not in barred]
        return self.play(cell.row.hands[0], cell.up, legal)

    def _best(self, hand: Ranks, up: int, legal: Collection[Action], as_pair: bool) -> Action:
        values = self.values[cell_of(hand, up, as_pair)]
        return best_of({action: value for action, value in values.items() if action in legal})


def compute_book(rules: Rules) -> Book:
    shoe, edge, chart = full_shoe(rules.decks), 0.0, {}
    rows = {row: row.hands for row in ROWS if row.kind != "pair" or rules.max_hands > 1}
    for up in RANKS:
        values, rest = _starting_values(rules, up), without(shoe, [up])
        chances = {hand: _chance_of(hand, rest) for hand in STARTING_HANDS}
        nets = (chances[hand] * _net(rules, hand, up, values) for hand in STARTING_HANDS)
        edge += shoe[up - 1] / sum(shoe) * sum(nets)
        for row, hands in rows.items():
            actions = [a for a in values[hands[0]] if a is not Action.SPLIT or row.kind == "pair"]
            weight = sum(chances[hand] for hand in hands)
            chart[Cell(row, up).key] = {
                action: sum(chances[hand] * values[hand][action] for hand in hands) / weight
                for action in actions
            }
    return Book(edge, chart)


def _starting_values(rules: Rules, up: int) -> dict[Ranks, Values]:
    """Every starting hand is a draw to an empty one, so a single pass values them all."""
    plays = play_out(look_ahead(rules, up, unseen_after(rules.decks, [up]), 21), 0, False)
    values = {}
    for hand in STARTING_HANDS:
        position = Position(rules, hand, up, unseen_after(rules.decks, [*hand, up]))
        if actions := position.actions:
            row = plays.children[plays.children[0, hand[0] - 1], hand[1] - 1]
            split = _split(position) if Action.SPLIT in actions else None
            values[hand] = values_at(plays, row, actions, split)
    return values


def _split(position: Position) -> float:
    room = split_room(position.hand[0])
    return split_value(position, look_ahead(position.rules, position.up, position.unseen, room))


def _chance_of(hand: Ranks, shoe: Unseen) -> float:
    first, second, cards = shoe[hand[0] - 1], shoe[hand[1] - 1], sum(shoe)
    ways = first * (first - 1) if hand[0] == hand[1] else 2 * first * second
    return ways / (cards * (cards - 1))


def _net(rules: Rules, hand: Ranks, up: int, values: Mapping[Ranks, Values]) -> float:
    """A starting hand's value before the peek."""
    unseen = unseen_after(rules.decks, [*hand, up])
    natural = unseen[ACE + TEN - up - 1] / sum(unseen) if up in BLACKJACK else 0.0
    if hand == BLACKJACK:
        paid, staked = BLACKJACK_ODDS[rules.blackjack_pays]
        return (1 - natural) * paid / staked
    best = max(values[hand].values())
    return (1 - natural) * best - natural if rules.peek else best
