"""The drill of keeping the count: one deck, a few more cards at each turn."""

from dataclasses import dataclass
from random import Random

from games.engine.cards import DECK, Cards
from games.strategy.counting import running_count
from games.strategy.position import ranks_of, unseen_after

TURNS = (2, 3, 4, 5, 6, 7, 8, 8)
CHOICES = 6


@dataclass(frozen=True)
class CountQuestion:
    earlier: Cards
    cards: Cards
    lowest_choice: int

    @property
    def count(self) -> int:
        return count_of(self.earlier + self.cards)

    @property
    def choices(self) -> range:
        return range(self.lowest_choice, self.lowest_choice + CHOICES)


def count_question(seed: int, questions_asked: int) -> CountQuestion:
    shuffles, turn = divmod(questions_asked, len(TURNS))
    deck = tuple(Random(f"{seed}:{shuffles}").sample(DECK, len(DECK)))
    start = sum(TURNS[:turn])
    end = start + TURNS[turn]
    choices_below_answer = Random(f"{seed}:{shuffles}:{turn}").randrange(CHOICES)
    return CountQuestion(deck[:start], deck[start:end], count_of(deck[:end]) - choices_below_answer)


def count_of(cards: Cards) -> int:
    return round(running_count(1, unseen_after(1, ranks_of(cards))))
