"""The drills of playing a hand."""

from dataclasses import dataclass
from functools import lru_cache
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
HARD_20 = Row("hard", 20)

# A hand is valued when it is asked, and again when it is answered.
_values_of = lru_cache(maxsize=512)(action_values)


@dataclass(frozen=True)
class Question:
    cards: Cards
    up: Card
    position: Position
    values: Values
    book: Action

    @property
    def legal(self) -> tuple[Action, ...]:
        return tuple(self.values)

    @property
    def approximate(self) -> bool:
        return Action.SPLIT in self.values and is_approximate(self.position)

    @property
    def cell(self) -> Cell:
        return Cell(row_of(self.position.hand, Action.SPLIT in self.values), self.position.up)

    @property
    def holding(self) -> str:
        return self.cell.row.name

    @property
    def is_unsplittable_pair(self) -> bool:
        ranks = ranks_of(self.cards)
        is_pair = len(ranks) == 2 and ranks[0] == ranks[1]
        return is_pair and Action.STAND in self.values and Action.SPLIT not in self.values

    def accepts(self, action: Action) -> bool:
        return action is self.book or self.is_best(action)

    def cost_of(self, action: Action) -> float:
        """In bets. Only a wrong answer has one."""
        return 0 if self.accepts(action) else max(self.values.values()) - self.values[action]

    def is_best(self, action: Action) -> bool:
        return self.values.get(action, -inf) >= max(self.values.values()) - ROUNDING


def pick_cell(kind: str, random: Random) -> Cell:
    """Picks a cell at random. A total that only a pair can make is left to the drill of pairs."""
    rows = [row for row in rows_in(kind) if kind == "pair" or len(set(row.hands[0])) == 2]
    weights = [4 if kind == "hard" and row.number in CLOSE_CALLS else 1 for row in rows]
    return Cell(random.choices(rows, weights)[0], random.choice(UP_CARDS))


def deal_for_cell(cell: Cell, random: Random, *, may_be_longer: bool = True) -> Cards:
    """The dealer's card, and then the player's two or three."""
    is_longer = may_be_longer and random.random() < THREE_CARD_SHARE
    if cell.row == HARD_20:  # With two cards it is a pair, which a learner expects to split.
        is_longer = True
    longer_hands = _three_card_hands(cell.row) if is_longer else []
    hand = random.choice(longer_hands or cell.row.hands)
    return random_cards_of((cell.up, *random.sample(hand, len(hand))), random)


def question_on(rules: Rules, book: Book, dealt: Cards, cell: Cell | None = None) -> Question:
    """With a `cell`, a pair that stands for its total, such as 2 2 for hard 4, cannot be split."""
    up = dealt[0]
    cards = dealt[1:]
    position = from_fresh_shoe(rules, ranks_of(cards), PIPS[up])
    offered = book.values[cell.key] if cell else position.actions
    values = {action: value for action, value in _values_of(position).items() if action in offered}
    return Question(cards, up, position, values, book.play(position.hand, position.up, values))


def from_fresh_shoe(rules: Rules, hand: Ranks, up: int) -> Position:
    return Position(rules, hand, up, unseen_after(rules.decks, [*hand, up]))


def _three_card_hands(row: Row) -> list[Ranks]:
    hands = combinations_with_replacement(RANKS, 3)
    return [hand for hand in hands if row_of(hand, may_split=False) == row]


def random_cards_of(ranks: Ranks, random: Random) -> Cards:
    """Different cards of one deck with these ranks."""
    deck = random.sample(DECK, len(DECK))
    cards: list[Card] = []
    for rank in ranks:
        cards.append(next(card for card in deck if PIPS[card] == rank and card not in cards))
    return tuple(cards)
