"""Draws a discard tray to scale, in millimetres. Its floor is at 0, and up is negative."""

from random import Random
from typing import NamedTuple

from games.engine.cards import DECK

DECK_HEIGHT = 16
# This is how far up the picture the back of the tray lies.
DEPTH = 14
SHADES = ("#f6f3ea", "#ebe7db", "#fbf9f3", "#e2ddcf")


class Clump(NamedTuple):
    """A round's cards, which the dealer never squares up perfectly."""

    x: str
    y: str
    height: str
    shade: str


class Tray(NamedTuple):
    decks: int
    discards: int

    @property
    def height(self) -> int:
        """It is full when it holds the whole shoe."""
        return self.decks * DECK_HEIGHT

    @property
    def pile(self) -> float:
        return _height_of(self.discards)

    @property
    def view_box(self) -> str:
        return f"-22 {-self.height - DEPTH - 5} 127 {self.height + DEPTH + 16}"

    @property
    def clumps(self) -> list[Clump]:
        chance = Random(self.discards)
        clumps = []
        below = 0
        while below < self.discards:
            cards = min(chance.randint(1, 2 + self.decks // 2), self.discards - below)
            below += cards
            clumps.append(
                Clump(
                    x=f"{chance.uniform(-0.6, 0.6):.1f}",
                    y=f"{-_height_of(below):.2f}",
                    height=f"{_height_of(cards):.2f}",
                    shade=chance.choice(SHADES),
                )
            )
        return clumps

    @property
    def marks(self) -> list[tuple[int, int]]:
        """Each whole deck, and its height."""
        return [(decks, decks * DECK_HEIGHT) for decks in range(1, self.decks + 1)]


def _height_of(cards: int) -> float:
    return cards * DECK_HEIGHT / len(DECK)
