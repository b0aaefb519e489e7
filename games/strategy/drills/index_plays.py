"""The drill of index plays: a hand, and a true count on one side of its index or the other."""

from dataclasses import dataclass
from random import Random

from games.engine.cards import PIPS, Card, Cards
from games.engine.moves import INSURANCE_ANSWERS, Action
from games.strategy.chart import CELLS, Cell, Row, row_of
from games.strategy.indices import INSURANCE, QUESTIONS, IndexPlay, Playbook
from games.strategy.position import ACE, ranks_of

from .hands import random_cards_of

# The index itself and the count just under it are the ones to get right.
OFFSETS = (-2, -1, -1, 0, 0, 1)
INSURED_HANDS = Cell(Row("hard", 15), ACE)


@dataclass(frozen=True)
class IndexQuestion:
    play: IndexPlay
    cards: Cards
    up: Card
    true_count: int
    legal: tuple[Action, ...]
    barred: tuple[Action, ...]
    """What the rules allow, but is held back because it would come before the index's action."""
    right: Action

    @property
    def holding(self) -> str:
        return row_of(ranks_of(self.cards), Action.SPLIT in self.legal).name

    def accepts(self, action: Action) -> bool:
        return action is self.right


def deal_for_index(play: IndexPlay, random: Random) -> tuple[Cards, int]:
    """The dealer's card and then the player's, and the true count."""
    cell = INSURED_HANDS if play.cell == INSURANCE else CELLS[play.cell]
    hand = random.sample(random.choice(cell.row.hands), 2)
    return random_cards_of((cell.up, *hand), random), play.true_count + random.choice(OFFSETS)


def index_question(
    playbook: Playbook, play: IndexPlay, dealt: Cards, true_count: int
) -> IndexQuestion:
    up = dealt[0]
    cards = dealt[1:]
    if play.cell == INSURANCE:
        legal = list(INSURANCE_ANSWERS)
        earlier: tuple[Action, ...] = ()
    else:
        legal = list(playbook.book.values[play.cell])
        earlier = QUESTIONS[: QUESTIONS.index(play.action)]
    barred = []
    right = playbook.play(ranks_of(cards), PIPS[up], legal, true_count)
    while right in earlier:
        legal.remove(right)
        barred.append(right)
        right = playbook.play(ranks_of(cards), PIPS[up], legal, true_count)
    return IndexQuestion(play, cards, up, true_count, tuple(legal), tuple(barred), right)
