"""Each rule set's book, computed once and then kept in memory and on disk."""

import logging
import threading
from dataclasses import astuple, replace
from functools import lru_cache, partial

from django.core.cache import caches

from games import pacing
from games.engine.rules import Rules
from games.strategy.book import Book, compute_book

# Raise it when a book's shape or values change, so that the ones on disk are left unread.
VERSION = 2
IN_MEMORY = 32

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
        stored = _read(shelf.rules)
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
            book = _read(shelf.rules)
            shelf.book = book or _write(shelf.rules, compute_book(shelf.rules, pacing.give_way))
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
