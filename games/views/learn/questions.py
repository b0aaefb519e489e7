"""A drill's hands, and what it says about an answer."""

from dataclasses import dataclass
from itertools import combinations_with_replacement
from math import inf
from random import Random
from typing import NamedTuple

from games.engine.cards import DECK, PIPS, Card, Cards
from games.engine.moves import Action
from games.models import Casino
from games.selectors.books import book_for
from games.selectors.mistakes import Mistake
from games.strategy.chart import UP_CARDS, Cell, Row, row_of, rows_in
from games.strategy.position import RANKS, Ranks, allowed_actions, ranks_of
from games.strategy.values import ROUNDING, Values, best_of
from games.templatetags.coaching import LABELS, worth

from .bars import EXAMPLE_BET, KEYS, Bars, bars

# Hard totals outside these have one answer all along their row, so they come up less.
CLOSE_CALLS = range(9, 17)
THREE_CARD_SHARE = 0.25


class Choice(NamedTuple):
    action: Action
    label: str
    key: str
    legal: bool
    right: bool


@dataclass(frozen=True)
class Question:
    cards: Cards
    up: Card
    values: Values
    book: Action
    stake: int
    approximate: bool

    @property
    def holding(self) -> str:
        return row_of(ranks_of(self.cards), Action.SPLIT in self.values).name

    @property
    def bars(self) -> Bars:
        return bars(self.values, self.book, self.stake, self.approximate)

    @property
    def choices(self) -> list[Choice]:
        """Buttons keep their places, so those that come and go are shown even when not legal."""
        usual = (Action.HIT, Action.STAND, Action.DOUBLE, Action.SPLIT)
        return [
            Choice(action, LABELS[action], key, action in self.values, self.accepts(action))
            for action, key in KEYS.items()
            if action in self.values or (action in usual and Action.STAND in self.values)
        ]

    def accepts(self, action: Action) -> bool:
        return action is self.book or self._is_best(action)

    def _is_best(self, action: Action) -> bool:
        return self.values.get(action, -inf) >= max(self.values.values()) - ROUNDING

    def verdict(self, action: Action) -> str:
        best = best_of(self.values)
        chosen, better, book = (LABELS[each] for each in (action, best, self.book))
        if self._is_best(action) and action is self.book:
            return f"{chosen} is the best play."
        if self._is_best(action):
            return f"{chosen} is best with these very cards. The book says {book.lower()}."
        if action is self.book:
            return f"{chosen} is the book’s play. These very cards favour {better.lower()}."
        cost = worth(self.values[best] - self.values[action], self.stake).lstrip("+")
        return f"{better} is best. {chosen} costs {cost} on average."


def cell_bars(casino: Casino, cell: Cell) -> Bars:
    return _question(casino, cell, cell.row.hands[0], Random(0)).bars


def pick_cell(kind: str, chance: Random) -> Cell:
    """Never a total that only a pair makes: those belong to the drill of pairs."""
    rows = [row for row in rows_in(kind) if kind == "pair" or len(set(row.hands[0])) == 2]
    weights = [4 if kind == "hard" and row.number in CLOSE_CALLS else 1 for row in rows]
    return Cell(chance.choices(rows, weights)[0], chance.choice(UP_CARDS))


def from_cell(casino: Casino, cell: Cell, chance: Random) -> Question:
    longer = _three_card_hands(cell.row) if chance.random() < THREE_CARD_SHARE else []
    hand = chance.choice(longer or cell.row.hands)
    return _question(casino, cell, tuple(chance.sample(hand, len(hand))), chance)


def from_mistake(mistake: Mistake) -> Question:
    grade = mistake.grade
    return Question(
        mistake.cards, mistake.up, grade.values, grade.book, mistake.stake, grade.approximate
    )


def _question(casino: Casino, cell: Cell, hand: Ranks, chance: Random) -> Question:
    rules = casino.house_rules
    book, allowed = book_for(rules), allowed_actions(rules, hand)
    values = {action: value for action, value in book.values[cell.key].items() if action in allowed}
    up, *cards = _dressed((cell.up, *hand), chance)
    return Question(
        cards=tuple(cards),
        up=up,
        values=values,
        book=book.play(hand, cell.up, values),
        stake=EXAMPLE_BET if casino.has_stakes else 0,
        approximate=Action.SPLIT in allowed_actions(rules, hand, split=True, hands=2),
    )


def _three_card_hands(row: Row) -> list[Ranks]:
    hands = combinations_with_replacement(RANKS, 3)
    return [hand for hand in hands if row_of(hand, may_split=False) == row]


def _dressed(ranks: Ranks, chance: Random) -> list[Card]:
    """Different cards of one deck with these ranks."""
    deck, cards = chance.sample(DECK, len(DECK)), list[Card]()
    for rank in ranks:
        cards.append(next(card for card in deck if PIPS[card] == rank and card not in cards))
    return cards
