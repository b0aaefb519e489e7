"""The drills of playing a hand."""

from dataclasses import dataclass
from itertools import combinations_with_replacement
from math import inf
from random import Random

from games.engine.cards import DECK, PIPS, Card, Cards
from games.engine.moves import Action
from games.engine.rules import Rules
from games.strategy.book import Book
from games.strategy.chart import UP_CARDS, Cell, Row, row_of, rows_in
from games.strategy.position import RANKS, Position, Ranks, ranks_of, unseen_after
from games.strategy.values import ROUNDING, Values, action_values, is_approximate

# Hard totals outside these have one answer all along their row, so they come up less.
CLOSE_CALLS = range(9, 17)
THREE_CARD_SHARE = 0.25


@dataclass(frozen=True)
class Question:
    cards: Cards
    up: Card
    values: Values
    book: Action
    approximate: bool

    @property
    def holding(self) -> str:
        return row_of(ranks_of(self.cards), Action.SPLIT in self.values).name

    @property
    def is_unsplittable_pair(self) -> bool:
        ranks = ranks_of(self.cards)
        is_pair = len(ranks) == 2 and ranks[0] == ranks[1]
        return is_pair and Action.STAND in self.values and Action.SPLIT not in self.values

    def accepts(self, action: Action) -> bool:
        return action is self.book or self.is_best(action)

    def is_best(self, action: Action) -> bool:
        return self.values.get(action, -inf) >= max(self.values.values()) - ROUNDING


def pick_cell(kind: str, random: Random) -> Cell:
    """Picks a cell at random. A total that only a pair can make is left to the drill of pairs."""
    rows = [row for row in rows_in(kind) if kind == "pair" or len(set(row.hands[0])) == 2]
    weights = [4 if kind == "hard" and row.number in CLOSE_CALLS else 1 for row in rows]
    return Cell(random.choices(rows, weights)[0], random.choice(UP_CARDS))


def from_cell(rules: Rules, book: Book, cell: Cell, random: Random) -> Question:
    longer_hands = _three_card_hands(cell.row) if random.random() < THREE_CARD_SHARE else []
    hand = random.choice(longer_hands or cell.row.hands)
    hand = tuple(random.sample(hand, len(hand)))
    position = from_fresh_shoe(rules, hand, cell.up)
    # A pair that stands for a total, such as 2 2 for hard 4, is asked without the split.
    offered = book.values[cell.key]
    exact = action_values(position)
    values = {action: value for action, value in exact.items() if action in offered}
    up, *cards = _random_cards_of((cell.up, *hand), random)
    return Question(
        cards=tuple(cards),
        up=up,
        values=values,
        book=book.play(hand, cell.up, values),
        approximate=is_approximate(position),
    )


def from_fresh_shoe(rules: Rules, hand: Ranks, up: int) -> Position:
    return Position(rules, hand, up, unseen_after(rules.decks, [*hand, up]))


def _three_card_hands(row: Row) -> list[Ranks]:
    hands = combinations_with_replacement(RANKS, 3)
    return [hand for hand in hands if row_of(hand, may_split=False) == row]


def _random_cards_of(ranks: Ranks, random: Random) -> list[Card]:
    """Different cards of one deck with these ranks."""
    deck = random.sample(DECK, len(DECK))
    cards: list[Card] = []
    for rank in ranks:
        cards.append(next(card for card in deck if PIPS[card] == rank and card not in cards))
    return cards
