"""The chart's rows, columns and cells, which are the same for all rules."""

from functools import cache
from typing import NamedTuple

from games.engine.cards import is_soft, total

from .position import ACE, RANKS, Ranks, cards_of

UP_CARDS = (*RANKS[1:], ACE)
SECTIONS = {"hard": "Hard totals", "soft": "Soft totals", "pair": "Pairs"}


def rank_label(rank: int) -> str:
    return "A" if rank == ACE else str(rank)


class Row(NamedTuple):
    kind: str
    """One of `SECTIONS`."""
    number: int
    """The total, or the rank of a pair."""

    @property
    def label(self) -> str:
        """The short heading that the chart shows beside the row."""
        if self.kind == "pair":
            return f"{rank_label(self.number)},{rank_label(self.number)}"
        return str(self.number)

    @property
    def name(self) -> str:
        if self.kind == "pair":
            return "Pair of aces" if self.number == ACE else f"Pair of {self.number}s"
        return f"{self.kind.title()} {self.number}"

    @property
    def cells(self) -> tuple["Cell", ...]:
        return tuple(Cell(self, up) for up in UP_CARDS)

    @property
    def hands(self) -> tuple[Ranks, ...]:
        """The two-card hands that stand for the row: no pair, unless only a pair makes it."""
        return _hands_of(self)


@cache
def _hands_of(row: Row) -> tuple[Ranks, ...]:
    if row.kind == "pair":
        return ((row.number, row.number),)
    hands = tuple(hand for hand in STARTING_HANDS if row_of(hand, may_split=False) == row)
    return tuple(hand for hand in hands if hand[0] != hand[1]) or hands


class Cell(NamedTuple):
    row: Row
    up: int

    @property
    def key(self) -> str:
        return f"{self.row.kind}{self.row.number}-{self.up}"

    @property
    def name(self) -> str:
        return f"{self.row.name} against {'an ace' if self.up == ACE else self.up}"


STARTING_HANDS: tuple[Ranks, ...] = tuple(
    (low, high) for low in RANKS for high in RANKS if low <= high
)
ROWS = (
    *(Row("hard", number) for number in range(4, 21)),
    *(Row("soft", number) for number in range(12, 21)),
    *(Row("pair", rank) for rank in UP_CARDS),
)
CELLS = {cell.key: cell for row in ROWS for cell in row.cells}


def rows_in(kind: str) -> tuple[Row, ...]:
    return tuple(row for row in ROWS if row.kind == kind)


def row_of(hand: Ranks, may_split: bool) -> Row:
    if may_split and len(hand) == 2 and hand[0] == hand[1]:
        return Row("pair", hand[0])
    cards = cards_of(hand)
    return Row("soft" if is_soft(cards) else "hard", total(cards))


def cell_of(hand: Ranks, up: int, may_split: bool) -> str:
    """A stable key into `CELLS`, such as `hard16-10`, `soft18-1` or `pair8-6`."""
    return Cell(row_of(hand, may_split), up).key
