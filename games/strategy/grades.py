"""How a decision compares with the best play, and with the book's."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from games.engine.moves import Action

from .values import ROUNDING, Values, best_of


class Verdict(StrEnum):
    BEST = "best"
    BOOK = "book"
    """The book's play, where this shoe favoured another."""
    MISTAKE = "mistake"


@dataclass(frozen=True)
class Grade:
    """Values are per unit of the bet."""

    values: Values
    chosen: Action
    book: Action
    cell: str = ""
    """Its place in the chart. Insurance has none."""
    approximate: bool = False
    share: float = 1
    """How much of the insurance on offer was taken."""

    @property
    def value(self) -> float:
        return self.share * self.values[self.chosen]

    @property
    def best(self) -> Action:
        return best_of(self.values)

    @property
    def given_up(self) -> float:
        loss = self.values[self.best] - self.value
        return loss if loss > ROUNDING else 0.0

    @property
    def against_book(self) -> float:
        return self.value - self.values[self.book]

    @property
    def verdict(self) -> Verdict:
        if not self.given_up:
            return Verdict.BEST
        return Verdict.BOOK if self.chosen is self.book else Verdict.MISTAKE

    @property
    def cost(self) -> float:
        """Only a mistake has one."""
        return self.given_up if self.verdict is Verdict.MISTAKE else 0.0

    def as_json(self) -> dict[str, Any]:
        """As it is stored. These keys never change, whatever the fields are called."""
        return {
            "values": {action.value: value for action, value in self.values.items()},
            "chosen": self.chosen.value,
            "book": self.book.value,
            "cell": self.cell,
            "approximate": self.approximate,
            "share": self.share,
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Grade":
        return cls(
            values={Action(name): value for name, value in stored["values"].items()},
            chosen=Action(stored["chosen"]),
            book=Action(stored["book"]),
            cell=stored["cell"],
            approximate=stored["approximate"],
            share=stored["share"],
        )
