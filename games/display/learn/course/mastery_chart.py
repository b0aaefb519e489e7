"""The chart as far as a player has learned it."""

from typing import NamedTuple

from games.display.learn.chart import COLUMNS, Entry, entries_of, sections
from games.selectors.coach.books import book_for
from games.selectors.course.progress import Progress
from games.strategy.course.memory import Memory

UNSEEN = "new"


class Square(NamedTuple):
    entry: Entry
    level: str
    """It is the square's class, and what a screen reader says."""


class MasteryChart(NamedTuple):
    columns: list[str]
    sections: dict[str, list[tuple[str, list[Square]]]]


def mastery_chart(progress: Progress) -> MasteryChart:
    entries = entries_of(book_for(progress.game.rules))
    memories = progress.known.memories
    squares = {key: Square(entry, level_name(memories.get(key))) for key, entry in entries.items()}
    return MasteryChart(COLUMNS, sections(squares))


def level_name(memory: Memory | None) -> str:
    return memory.level.name.lower() if memory else UNSEEN
