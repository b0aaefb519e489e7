import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from games.engine.rules import Rules
from games.selectors.coach import books
from games.strategy.book import Book

SLOW = Rules(decks=3)


class Press:
    """Stands in for the computation, and holds up the `SLOW` rules until told."""

    def __init__(self):
        self.printed = []
        self.started, self.go = threading.Event(), threading.Event()

    def __call__(self, rules, between_steps):
        self.printed.append(rules.decks)
        if rules.decks == SLOW.decks:
            self.started.set()
            assert self.go.wait(30)
        return Book(edge=rules.decks, values={})


def restart():
    books._shelves.cache_clear()


@pytest.fixture
def folder(settings, tmp_path):
    stored = settings.CACHES["books"] | {"LOCATION": tmp_path / "books"}
    settings.CACHES = settings.CACHES | {"books": stored}
    return stored["LOCATION"]


@pytest.fixture
def press(monkeypatch, folder):
    monkeypatch.setattr(books, "compute_book", press := Press())
    restart()
    yield press
    restart()


def test_rules_that_differ_in_nothing_that_matters_share_a_book(press):
    books.book_for(Rules())
    books.book_for(Rules(penetration=0.5, insurance=False, even_money=True))
    assert press.printed == [6]
    books.book_for(Rules(surrender=True))
    assert press.printed == [6, 6]


def test_a_rule_shares_a_book_only_where_it_has_no_effect(press):
    for rules in (Rules(), Rules(resplit_aces=True)):
        books.book_for(rules)
    assert len(press.printed) == 1
    for rules in (Rules(hole_card=False), Rules(hole_card=False, peek=False)):
        books.book_for(rules)
    assert len(press.printed) == 2
    restart()
    books.book_for(Rules(hit_split_aces=True))
    books.book_for(Rules(max_hands=3))
    books.book_for(Rules(max_hands=3, resplit_aces=True))
    assert len(press.printed) == 5


def test_a_restart_computes_nothing_again_unless_the_version_changed(press, monkeypatch):
    book = books.book_for(Rules())
    restart()
    assert (books.book_for(Rules()), press.printed) == (book, [6])
    restart()
    monkeypatch.setattr(books, "VERSION", books.VERSION + 1)
    assert (books.book_for(Rules()), press.printed) == (book, [6, 6])


def test_a_damaged_file_is_computed_again(press, folder):
    books.book_for(Rules())
    next(folder.iterdir()).write_bytes(b"half a book")
    restart()
    assert (books.book_for(Rules()).edge, press.printed) == (6, [6, 6])


def test_a_folder_that_cannot_be_written_costs_nothing(press, folder):
    folder.write_text("A file is in the way.")
    assert [books.book_for(Rules()).edge for _ in range(2)] == [6, 6]
    assert press.printed == [6]


def test_a_slow_book_is_computed_once_and_holds_up_no_other(press):
    with ThreadPoolExecutor(3) as threads:
        waiting = [threads.submit(books.book_for, SLOW) for _ in range(3)]
        assert press.started.wait(30)
        assert books.book_for(Rules()).edge == 6
        press.go.set()
    assert [each.result().edge for each in waiting] == [3, 3, 3]
    assert press.printed == [3, 6]
