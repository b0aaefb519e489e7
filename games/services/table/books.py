"""Computers play the book, which can take a second to compute. That never happens under a lock.

A command looks for the book only when a computer needs it, so other tables pay nothing for this.
If the book is not in memory, the command is rolled back, and runs again once the book is there.
"""

from collections.abc import Callable
from functools import partial, wraps
from typing import ParamSpec, TypeVar

from games import pacing
from games.engine.rules import Rules
from games.selectors.coach.books import book_for, book_in_memory, is_ready
from games.strategy.book import Book

P = ParamSpec("P")
T = TypeVar("T")


class BookMissing(Exception):
    def __init__(self, rules: Rules) -> None:
        self.rules = rules


def require_book(rules: Rules) -> Book:
    """Call it only within a command that has `@fetching_books`."""
    book = book_in_memory(rules)
    if book is None:
        raise BookMissing(rules)
    return book


def fetching_books(command: Callable[P, T]) -> Callable[P, T]:
    """For every command that may deal or play on. It must begin and end its own transaction."""

    @wraps(command)
    def run(*arguments: P.args, **options: P.kwargs) -> T:
        while True:
            try:
                return command(*arguments, **options)
            except BookMissing as missing:
                _fetch(missing.rules)

    return run


def _fetch(rules: Rules) -> None:
    if not is_ready(rules):
        pacing.postpone_undone_command(rules, partial(book_for, rules))
        book_for(rules)
