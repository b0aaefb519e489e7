"""Two rule sets side by side: their rules, their charts and their edges."""

from typing import NamedTuple

from games.engine.money import format_money
from games.engine.rules import Rules
from games.strategy.book import Book
from games.strategy.chart import CELLS, Cell, cell_of

from .bars import EXAMPLE_BET
from .chart import Entry, entry_for
from .rule_sets import RuleSet
from .rule_summary import terms

EXAMPLE_HANDS = 100


class RuleDifference(NamedTuple):
    label: str
    first: str
    second: str


class ComparedCell(NamedTuple):
    cell: Cell
    first: Entry
    second: Entry

    @property
    def differs(self) -> bool:
        return self.first.code != self.second.code


def names_of(first: RuleSet, second: RuleSet) -> tuple[str, str]:
    """Two custom rule sets have the same name, so they go by their places."""
    if first.name == second.name and first != second:
        return "First game", "Second game"
    return first.name, second.name


def differing_rules(first: Rules, second: Rules) -> list[RuleDifference]:
    return [
        RuleDifference(ours.label, ours.value, theirs.value)
        for ours, theirs in zip(terms(first), terms(second), strict=True)
        if ours.value != theirs.value
    ]


def compared_cells(first: Book, second: Book) -> dict[str, ComparedCell]:
    return {
        key: ComparedCell(cell, _as_played(first, cell), _as_played(second, cell))
        for key, cell in CELLS.items()
        if key in first.values or key in second.values
    }


def _as_played(book: Book, cell: Cell) -> Entry:
    """Where there is no splitting, a pair plays as its total."""
    if cell.key not in book.values:
        cell = CELLS[cell_of(cell.row.hands[0], cell.up, may_split=False)]
    return entry_for(book, cell)


def verdict(names: tuple[str, str], first: Book, second: Book) -> str:
    gap = abs(first.edge - second.edge)
    if gap < 0.00005:
        return "The two have the same edge, to within a hundredth of a percent."
    better = names[0] if first.edge > second.edge else names[1]
    amount = format_money(round(gap * EXAMPLE_BET * EXAMPLE_HANDS))
    return (
        f"Better for you: {better}, by {gap:.2%} of each bet. "
        f"On average, that is {amount} over {EXAMPLE_HANDS} hands of {format_money(EXAMPLE_BET)}."
    )
