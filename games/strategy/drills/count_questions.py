"""What the counting drills ask. A seed decides a whole round."""

import math
from dataclasses import dataclass
from itertools import accumulate
from random import Random
from typing import TypeAlias

from games.engine.cards import DECK, PIPS, Card, Cards
from games.strategy.counting import System

BURSTS = 5
# Each is even, so that a burst can be shown in pairs.
BURST_SIZES = (8, 10, 12)
QUESTIONS = 10
# In Hi-Lo, few shoes go beyond this true count.
WIDEST_TRUE_COUNT = 7


def tag_of(card: Card, system: System) -> float:
    return system.tags[PIPS[card] - 1]


def has_half_points(system: System) -> bool:
    return any(tag % 1 for tag in system.tags)


def deck_step(decks: int) -> float:
    """How finely a counter judges the decks that are left."""
    return 0.25 if decks <= 2 else 0.5


@dataclass(frozen=True)
class CardsQuestion:
    """What is the running count after these cards?"""

    system: System
    cards: Cards
    count_before: float = 0
    held_back: Card | None = None

    @property
    def counts(self) -> list[float]:
        """The count after each card."""
        tags = [tag_of(card, self.system) for card in self.cards]
        return [self.count_before + so_far for so_far in accumulate(tags)]

    @property
    def answer(self) -> float:
        return self.counts[-1]

    def accepts(self, answer: float) -> bool:
        return answer == self.answer


@dataclass(frozen=True)
class TrayQuestion:
    """With this many cards in the discard tray, how many decks are left?"""

    decks: int
    discards: int

    @property
    def decks_left(self) -> float:
        return self.decks - self.discards / len(DECK)

    @property
    def step(self) -> float:
        return deck_step(self.decks)

    @property
    def answer(self) -> float:
        return round(self.decks_left / self.step) * self.step

    def accepts(self, answer: float) -> bool:
        """A finer estimate than was asked for is right too."""
        return abs(answer - self.decks_left) <= self.step / 2


@dataclass(frozen=True)
class TrueCountQuestion:
    running_count: float
    decks_left: float

    @property
    def quotient(self) -> float:
        return self.running_count / self.decks_left

    @property
    def answer(self) -> float:
        return math.floor(self.quotient)

    def accepts(self, answer: float) -> bool:
        return answer == self.answer


Question: TypeAlias = CardsQuestion | TrayQuestion | TrueCountQuestion


def bursts(chance: Random, system: System) -> list[CardsQuestion]:
    """The count carries on. They come from two decks, so the last cannot be inferred."""
    shoe = list(DECK * 2)
    chance.shuffle(shoe)
    questions = []
    count = 0.0
    for _ in range(BURSTS):
        cards = tuple(shoe.pop() for _ in range(chance.choice(BURST_SIZES)))
        questions.append(CardsQuestion(system, cards, count))
        count = questions[-1].answer
    return questions


def countdown(chance: Random, system: System) -> CardsQuestion:
    held_back, *cards = chance.sample(DECK, len(DECK))
    return CardsQuestion(system, tuple(cards), held_back=held_back)


def trays(chance: Random, decks: int) -> list[TrayQuestion]:
    """Each pile is within a few cards of a step, so that no answer is a toss-up."""
    leeway = int(deck_step(decks) * len(DECK) / 6)
    questions = []
    for decks_left in _depths(chance, decks):
        discards = round((decks - decks_left) * len(DECK))
        questions.append(TrayQuestion(decks, discards + chance.randint(-leeway, leeway)))
    return questions


def true_counts(chance: Random, system: System, decks: int) -> list[TrueCountQuestion]:
    point = 0.5 if has_half_points(system) else 1
    questions = []
    for decks_left in _depths(chance, decks):
        # A count has had little time to stray early in a shoe.
        reach = WIDEST_TRUE_COUNT * system.scale * min(decks_left, 3)
        points = chance.randint(1, math.ceil(reach / point))
        sign = chance.choice((1, 1, -1))
        questions.append(TrueCountQuestion(sign * points * point, decks_left))
    return questions


def _depths(chance: Random, decks: int) -> list[float]:
    """The decks left at each question, never the same twice running."""
    step = deck_step(decks)
    possible = [step * steps for steps in range(1, round(decks / step))]
    depths: list[float] = []
    for _ in range(QUESTIONS):
        depths.append(chance.choice([each for each in possible if each not in depths[-1:]]))
    return depths
