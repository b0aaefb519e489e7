"""Each rule set's syllabus, kept in memory. A request for one may have to wait for its book."""

from functools import lru_cache

from games.engine.rules import Rules
from games.selectors.coach.books import IN_MEMORY, book_for
from games.strategy.course.syllabus import Syllabus, chart_plays, compute_syllabus


@lru_cache(IN_MEMORY)
def syllabus_for(rules: Rules) -> Syllabus:
    return compute_syllabus(rules, book_for(rules))


@lru_cache(IN_MEMORY)
def plays_for(rules: Rules) -> dict[str, str]:
    """Each cell's play. It takes far less work than the whole syllabus."""
    return chart_plays(book_for(rules))
