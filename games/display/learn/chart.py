"""The basic strategy chart: its cells, its sections and its legend."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import NamedTuple, TypeVar

from games.display.coaching import LABELS
from games.engine.moves import Action
from games.strategy.book import Book
from games.strategy.chart import CELLS, SECTIONS, UP_CARDS, Cell, rank_label, rows_in
from games.strategy.drills.hands import from_fresh_shoe
from games.strategy.values import is_approximate

from .bars import KEYS, Bars, bars, example_stake
from .rule_sets import RuleSet

COLUMNS = [rank_label(up) for up in UP_CARDS]

Shown = TypeVar("Shown")


class Entry(NamedTuple):
    """What one cell shows. `code` is its letters, such as Dh for "double, or else hit"."""

    key: str
    code: str
    play: Action
    words: str


Rows = list[tuple[str, list[Entry]]]


def entry_for(book: Book, cell: Cell) -> Entry:
    play = book.play_in(cell)
    if play not in (Action.DOUBLE, Action.SURRENDER):
        return Entry(cell.key, KEYS[play], play, LABELS[play])
    otherwise = book.play_in(cell, barred=[Action.DOUBLE, Action.SURRENDER])
    words = f"{LABELS[play]} if you can, or else {LABELS[otherwise].lower()}"
    return Entry(cell.key, KEYS[play] + KEYS[otherwise].lower(), play, words)


def entries_of(book: Book) -> dict[str, Entry]:
    return {key: entry_for(book, CELLS[key]) for key in book.values}


def sections(by_key: Mapping[str, Shown]) -> dict[str, list[tuple[str, list[Shown]]]]:
    """The labelled rows under each title. Rules without splitting have no section of pairs."""
    by_title = {}
    for kind, title in SECTIONS.items():
        rows = rows_in(kind)
        if rows[0].cells[0].key in by_key:
            by_title[title] = [
                (row.label, [by_key[cell.key] for cell in row.cells]) for row in rows
            ]
    return by_title


def condensed(title: str, rows: Rows) -> Rows:
    """Neighbouring totals that play alike share a row, such as 13–16. Each pair keeps its own."""
    if title == SECTIONS["pair"]:
        return rows
    shared = []
    for _, group in groupby(rows, key=lambda row: [entry.code for entry in row[1]]):
        (label, entries), *others = group
        if others:
            last_label, _ = others[-1]
            label = f"{label}–{last_label}"
        shared.append((label, entries))
    return shared


def legend(entries: Iterable[Entry]) -> list[Entry]:
    used = {entry.code: entry for entry in entries}
    return sorted(used.values(), key=lambda entry: (list(KEYS).index(entry.play), entry.code))


def cell_bars(rule_set: RuleSet, book: Book, cell: Cell) -> Bars:
    """The chart's values, which are averages over the cell's two-card hands."""
    position = from_fresh_shoe(rule_set.rules, cell.row.hands[0], cell.up)
    values = book.values[cell.key]
    return bars(values, book.play_in(cell), example_stake(rule_set), is_approximate(position))
