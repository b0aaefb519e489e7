"""Each rule set's book, computed once and then kept in memory and on disk."""

import logging
import threading
from dataclasses import astuple, replace
from functools import lru_cache

from django.core.cache import caches

from games.engine.rules import Rules
from games.strategy.book import Book, compute_book

# Raise it when a book's shape or values change, so that the ones on disk are left unread.
VERSION = 1
IN_MEMORY = 32

logger = logging.getLogger(__name__)


class _Shelf:
    """The place for one book. Only those who want that book wait while it is computed."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.lock = rules, threading.Lock()
        self.book: Book | None = None


_shelves = lru_cache(IN_MEMORY)(_Shelf)
_finding = threading.Lock()


def _shelf_for(rules: Rules) -> _Shelf:
    with _finding:  # Left alone, `lru_cache` may give two threads a new shelf each.
        return _shelves(_as_played(rules))


def is_ready(rules: Rules) -> bool:
    """Whether `book_for` would answer without computing."""
    shelf = _shelf_for(rules)
    if shelf.book is None and (stored := _read(shelf.rules)):
        shelf.book = stored
    return shelf.book is not None


def book_for(rules: Rules) -> Book:
    shelf = _shelf_for(rules)
    with shelf.lock:
        if shelf.book is None:
            shelf.book = _read(shelf.rules) or _write(shelf.rules, compute_book(shelf.rules))
        return shelf.book


@lru_cache(256)
def _as_played(rules: Rules) -> Rules:
    """Without the rules that change no value."""
    return replace(rules, penetration=0, insurance=False, even_money=False)


def _key(rules: Rules) -> str:
    return ",".join(map(str, astuple(rules)))


def _read(rules: Rules) -> Book | None:
    try:
        book = caches["books"].get(_key(rules), version=VERSION)
    except Exception as error:  # Unpickling a damaged file can raise anything.
        logger.warning("Cannot read a stored book: %r", error)
        return None
    return book if isinstance(book, Book) else None


def _write(rules: Rules, book: Book) -> Book:
    try:
        caches["books"].set(_key(rules), book, version=VERSION)
    except OSError as error:
        logger.warning("Cannot store a book: %r", error)
    return book
