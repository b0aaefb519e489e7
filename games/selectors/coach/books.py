"""Each rule set's book, computed once and then kept in memory and on disk."""

import logging
import threading
from dataclasses import astuple, replace
from functools import lru_cache, partial
from typing import TypeVar

from django.core.cache import caches

from games import pacing
from games.engine.rules import Rules
from games.strategy.book import Book, compute_book

# Raise it when a book's shape or values change, so that the ones on disk are left unread.
VERSION = 2
IN_MEMORY = 32

Stored = TypeVar("Stored")

logger = logging.getLogger(__name__)


class _Shelf:
    """The place for one book. Only those who want that book wait while it is computed."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.lock = threading.Lock()
        self.book: Book | None = None


_shelves = lru_cache(IN_MEMORY)(_Shelf)
_finding = threading.Lock()


def _shelf_for(rules: Rules) -> _Shelf:
    with _finding:  # Left alone, `lru_cache` may give two threads a new shelf each.
        return _shelves(_as_played(rules))


def is_ready(rules: Rules) -> bool:
    """Whether `book_for` would answer without computing."""
    shelf = _shelf_for(rules)
    if shelf.book is None:
        stored = read_stored(key_of(rules), Book)
        if stored:  # Another thread may have filled the shelf meanwhile, so it is never emptied.
            shelf.book = stored
    return shelf.book is not None


def book_in_memory(rules: Rules) -> Book | None:
    """Never waits, so it is safe under a lock."""
    return _shelf_for(rules).book


def book_for(rules: Rules) -> Book:
    """In a server, a request that needs a new book leaves its thread to others meanwhile."""
    shelf = _shelf_for(rules)
    if shelf.book is None and not is_ready(rules):
        pacing.postpone_for(shelf.rules, partial(book_for, rules))
    with shelf.lock:
        if shelf.book is None:
            key = key_of(rules)
            book = read_stored(key, Book)
            shelf.book = book or store(key, compute_book(shelf.rules, pacing.give_way))
        return shelf.book


@lru_cache(256)
def _as_played(rules: Rules) -> Rules:
    """Without the rules that change no value."""
    return replace(
        rules,
        penetration=0,
        insurance=False,
        even_money=False,
        peek=rules.dealer_peeks,
        resplit_aces=rules.resplit_aces and rules.max_hands > 2,
    )


def key_of(rules: Rules) -> str:
    return ",".join(map(str, astuple(_as_played(rules))))


def read_stored(key: str, kind: type[Stored]) -> Stored | None:
    try:
        stored = caches["books"].get(key, version=VERSION)
    except Exception as error:  # Unpickling a damaged file can raise anything.
        logger.warning("Cannot read a stored book: %r", error)
        return None
    return stored if isinstance(stored, kind) else None


def store(key: str, value: Stored) -> Stored:
    try:
        caches["books"].set(key, value, version=VERSION)
    except OSError as error:
        logger.warning("Cannot store a book: %r", error)
    return value
