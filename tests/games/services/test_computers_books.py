"""A book that computers need is computed outside every lock, and only their table waits for it."""

from datetime import timedelta
from queue import SimpleQueue

import pytest
from django.db import connection
from django.utils import timezone

from games import pacing
from games.engine.moves import parse_move
from games.engine.rules import Rules
from games.live import background
from games.models import Casino, Table
from games.selectors.coach import books
from games.selectors.public.table import read_table
from games.services import accounts, coach
from games.services.table import play, seating
from tests.factories import TableFactory, play_round

CARDS = "TS 9S 9D TH 7H 8C 2S"


class Library:
    """Stands in for the computing, and notes how many transactions were open at the time."""

    def __init__(self):
        self.book = books.book_for(Rules())
        self.computed = []
        self.test_transactions = len(connection.atomic_blocks)

    def compute(self, rules, between_steps):
        self.computed.append((rules.decks, len(connection.atomic_blocks) - self.test_transactions))
        return self.book

    def forget(self):
        books._shelves.cache_clear()
        self.computed.clear()


@pytest.fixture
def library(db, stack, monkeypatch):
    library = Library()
    monkeypatch.setattr(books, "compute_book", library.compute)
    monkeypatch.setattr(books, "read_stored", lambda key, kind: None)
    monkeypatch.setattr(books, "store", lambda key, book: book)
    monkeypatch.setattr(coach, "deferred", SimpleQueue())  # As in a server.
    stack(CARDS)
    library.forget()
    yield library
    library.forget()


@pytest.fixture
def company(ada):
    return TableFactory(player=ada, seats=3, computers=1)


def close_for_idleness(table, player):
    Table.objects.update(active_at=timezone.now() - timedelta(days=8))
    seating.close_idle_tables()


@pytest.mark.parametrize(
    "finish",
    [
        lambda table, player: play.act(table.pk, player, parse_move("stand")),
        lambda table, player: seating.leave(table.pk, player),
        lambda table, player: accounts.delete_account(player),
        close_for_idleness,
    ],
    ids=["a move", "leaving", "deleting the account", "idle closing"],
)
def test_whatever_ends_a_round_fetches_the_book_outside_the_lock(library, company, ada, finish):
    play_round(company, ada)
    library.forget()
    finish(company, ada)
    assert library.computed == [(6, 0)]
    assert read_table(company.pk, None).round.seats[1].hands[0].total == 18


def test_the_deal_fetches_the_book_of_rules_that_staff_have_just_changed(library, company, ada):
    play_round(company, ada, "stand")
    Casino.objects.filter(pk=company.casino_id).update(rules={"decks": 4})
    play_round(company, ada)
    assert library.computed == [(6, 0), (4, 0)]
    assert ada.bets.count() == 2


def test_a_table_without_computers_waits_for_no_book(library, table, ada):
    with pacing.repeating_commands():
        assert play_round(table, ada, "stand").round.settled
    assert library.computed == []


def test_the_clock_leaves_the_computing_to_another_thread(library, company, ada, bob):
    seating.join(company.pk, bob)
    play_round(company, ada)
    Table.objects.update(deadline=timezone.now())
    background._keep_time()
    assert (library.computed, read_table(company.pk, None).round) == ([], None)
    background._help_the_clock()
    background._keep_time()
    assert library.computed == [(6, 0)]
    assert read_table(company.pk, None).phase == "playing"


def test_a_form_that_was_postponed_can_run_again(library, company, ada, as_ada, bob):
    seating.join(company.pk, bob)
    play_round(company, ada)
    Table.objects.update(deadline=timezone.now())
    address = f"/tables/{company.pk}/retire/"
    form = {"csrfmiddlewaretoken": "x" * 64}
    with pytest.raises(pacing.Postponed), pacing.repeating_commands():
        as_ada.post(address, form)
    assert as_ada.post(address, form).status_code == 302
