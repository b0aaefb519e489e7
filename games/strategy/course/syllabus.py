"""What there is to learn under some rules: each cell's play, its importance, and its lessons."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from games.engine.moves import Action
from games.engine.rules import Rules
from games.strategy.book import Book
from games.strategy.chart import CELLS, Cell, cell_of
from games.strategy.counting import System
from games.strategy.frequencies import Meeting, meetings
from games.strategy.indices import IndexPlay
from games.strategy.position import ACE, TEN

# Without bounds on the cost, 20 against a 6 would crowd out every close call, and the closest calls
# would never be asked. These are in bets.
LEAST_COST = 0.05
MOST_COST = 0.25
# Some cells, such as hard 4, come up only when a pair cannot be split.
LEAST_CHANCE = 1e-4
ROW_KINDS = {"hard": "hard", "soft": "soft", "pairs": "pair"}
SURRENDER = "surrender"
MIX = "mix"


class Item(NamedTuple):
    """One thing to remember."""

    play: str
    """It is stored. A memory holds for any game in which this is the same."""
    weight: float
    group: str
    """Items that are learned together, such as a row's cells with the same play."""


Items: TypeAlias = Mapping[str, Item]
"""By the key under which each one's mastery is stored."""


@dataclass(frozen=True)
class Syllabus:
    items: Items
    lessons: Mapping[str, Items]
    """In the order that they are taken. One that these rules have no use for is left out."""
    meetings: tuple[Meeting, ...]

    @property
    def decisions_a_round(self) -> float:
        return sum(meeting.chance for meeting in self.meetings)


def chart_plays(book: Book) -> dict[str, str]:
    return {key: _play_of(book, CELLS[key]) for key in book.values}


def _play_of(book: Book, cell: Cell) -> str:
    """Such as `stand`, or `double/hit` for "double if you can, or else hit"."""
    play = book.play_in(cell)
    otherwise = book.play_in(cell, barred=[Action.DOUBLE, Action.SURRENDER])
    return str(play) if play is otherwise else f"{play}/{otherwise}"


def compute_syllabus(rules: Rules, book: Book) -> Syllabus:
    met = tuple(meetings(rules, book))
    chances: dict[str, float] = defaultdict(float)
    for meeting in met:
        chances[cell_of(meeting.hand, meeting.up, Action.SPLIT in meeting.legal)] += meeting.chance
    items = {}
    for key, play in chart_plays(book).items():
        weight = max(chances[key], LEAST_CHANCE) * _cost_of_a_mistake(book, key)
        items[key] = Item(play, weight, group=f"{CELLS[key].row.name} {play}")
    return Syllabus(items, _lessons_of(items), met)


def _cost_of_a_mistake(book: Book, key: str) -> float:
    """The likeliest mistake is the second best play."""
    best, second, *_ = sorted(book.values[key].values(), reverse=True)
    return min(max(best - second, LEAST_COST), MOST_COST)


def _lessons_of(items: Items) -> dict[str, Items]:
    surrendered = {key for key, item in items.items() if item.play.startswith(Action.SURRENDER)}
    keys = {
        lesson: [key for key in items if CELLS[key].row.kind == kind and key not in surrendered]
        for lesson, kind in ROW_KINDS.items()
    }
    if surrendered:
        keys[SURRENDER] = [key for key in items if key in surrendered or _is_tempting(CELLS[key])]
    keys[MIX] = list(items)
    return {lesson: {key: items[key] for key in keys[lesson]} for lesson in keys if keys[lesson]}


def _is_tempting(cell: Cell) -> bool:
    """To surrender. Without these, every answer in that lesson would be the same."""
    is_stiff = cell.row.kind == "hard" and 14 <= cell.row.number <= 17
    is_eights = cell.row.kind == "pair" and cell.row.number == 8
    return (is_stiff or is_eights) and cell.up in (9, TEN, ACE)


def index_key(system: System, play: IndexPlay) -> str:
    return f"{system.key}:{play.cell}:{play.action}"


def index_items(system: System, plays: Iterable[IndexPlay]) -> Items:
    items = {}
    for play in plays:
        key = index_key(system, play)
        items[key] = Item(str(play.true_count), max(play.worth, 0), group=key)
    return items
