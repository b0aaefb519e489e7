"""The drill of keeping the count: one deck, a few more cards at each turn."""

from dataclasses import dataclass
from random import Random

from games.engine.cards import DECK, PIPS, Card, Cards
from games.strategy.counting import HI_LO, running_count, true_count
from games.strategy.position import ranks_of, unseen_after

TURNS = (2, 3, 4, 5, 6, 7, 8, 8)
CHOICES = 6


def signed(number: float, places: int = 0) -> str:
    return f"{number:+.{places}f}".replace("-", "−") if number else "0"


@dataclass(frozen=True)
class CountQuestion:
    earlier: Cards
    cards: Cards
    lowest_choice: int

    @property
    def count(self) -> int:
        return _count(self.earlier + self.cards)

    @property
    def choices(self) -> dict[int, str]:
        numbers = range(self.lowest_choice, self.lowest_choice + CHOICES)
        return {number: signed(number) for number in numbers}

    @property
    def tagged(self) -> list[tuple[Card, str]]:
        return [(card, signed(HI_LO[PIPS[card] - 1])) for card in self.cards]

    @property
    def verdict(self) -> str:
        return f"The count is {signed(self.count)}."

    @property
    def working(self) -> str:
        unseen = unseen_after(1, ranks_of(self.earlier + self.cards))
        return (
            f"It stood at {signed(_count(self.earlier))}, and these cards add "
            f"{signed(_count(self.cards))}. With {sum(unseen)} cards left, the true count "
            f"(the count for each deck unseen) is {signed(true_count(1, unseen), 1)}."
        )


def count_question(seed: int, asked: int) -> CountQuestion:
    shuffles, turn = divmod(asked, len(TURNS))
    deck = tuple(Random(f"{seed}:{shuffles}").sample(DECK, len(DECK)))
    start, end = sum(TURNS[:turn]), sum(TURNS[: turn + 1])
    below = Random(f"{seed}:{shuffles}:{turn}").randrange(CHOICES)
    return CountQuestion(deck[:start], deck[start:end], _count(deck[:end]) - below)


def _count(cards: Cards) -> int:
    return running_count(1, unseen_after(1, ranks_of(cards)))
