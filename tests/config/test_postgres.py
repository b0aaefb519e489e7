"""A move's round trips to PostgreSQL, and what saving them must not cost."""

import tempfile
from contextlib import contextmanager

import pytest
from django.db import IntegrityError, connection, transaction

from games.engine.moves import parse_move
from games.models import Game, Wallet, compiled_sql
from games.services.my_game import choose_game
from games.services.table import play
from games.services.transactions import writing
from tests.factories import play_round
from tests.threads import at_once

RIGHT_HIT = "7H 9D 5C TC 8S"
HIT_FOR_A_DOUBLE = "5H 9D 6C TC 9S"


@contextmanager
def round_trips():
    """Gives a list, which then holds a line of the driver's own trace for each wait."""
    waits = []
    with tempfile.TemporaryFile("w+") as trace:
        connection.connection.pgconn.trace(trace.fileno())
        try:
            yield waits
        finally:
            connection.connection.pgconn.untrace()
        trace.seek(0)
        waits += [line for line in trace if "\tReadyForQuery" in line]


def begin_request():
    """What Django does between requests, for a connection that lasts as a server's does."""
    connection.close_at = None
    connection.close_if_unusable_or_obsolete()


def stored_balance(player):
    return Wallet.objects.get(player=player).balance


def set_balance(player, balance):
    player.wallet.balance = balance
    compiled_sql.update(player.wallet, "balance")


@pytest.mark.parametrize(
    ("cards", "is_my_game", "hit"),
    [(RIGHT_HIT, True, 12), (HIT_FOR_A_DOUBLE, False, 14), (HIT_FOR_A_DOUBLE, True, 18)],
    ids=["a right play", "a mistake", "a mistake that makes its cell due"],
)
def test_the_round_trips_of_a_move(
    postgres, transactional_db, ada, table, stack, cards, is_my_game, hit
):
    if is_my_game:
        choose_game(ada, Game.at(table.casino))
    stack(" ".join([cards] * 8))
    for _ in range(7):  # A statement is prepared once it has run a few times.
        play_round(table, ada, "hit stand")
    counts = {}
    for name, move in {
        "bet": lambda: play.bet(table.pk, ada, table.casino.min_bet),
        "hit": lambda: play.act(table.pk, ada, parse_move("hit")),
        "stand": lambda: play.act(table.pk, ada, parse_move("stand")),
    }.items():
        with round_trips() as waits:
            begin_request()
            move()
        counts[name] = len(waits)
    assert counts == {"bet": 10, "hit": hit, "stand": 16}


def test_a_connection_that_postgresql_has_ended_is_replaced_unnoticed(
    postgres, transactional_db, ada, table
):
    def end_it():
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_terminate_backend(%s, 10000)", [backend])
            return cursor.fetchone()[0]

    play_round(table, ada)
    backend = connection.connection.info.backend_pid
    assert at_once([end_it]) == [True]
    begin_request()
    set_balance(ada, 7)
    assert stored_balance(ada) == 7


def test_a_write_is_seen_by_the_next_read_of_its_transaction(transactional_db, ada):
    with writing():
        set_balance(ada, 7)
        assert stored_balance(ada) == 7


@pytest.mark.parametrize("nested", [False, True])
@pytest.mark.parametrize(("last", "error"), [(-1, IntegrityError), (9, KeyError)])
def test_a_failed_block_keeps_none_of_its_writes(transactional_db, ada, nested, last, error):
    def fail():
        with transaction.atomic():
            transaction.on_commit(lambda: pytest.fail("It was taken for committed."))
            set_balance(ada, 8)
            set_balance(ada, last)
            if error is KeyError:
                raise KeyError

    def write_then_fail():
        set_balance(ada, 7)
        with pytest.raises(error):
            fail()

    if nested:
        with writing():
            write_then_fail()
    else:
        write_then_fail()
    with writing():
        assert stored_balance(ada) == 7
    assert at_once([lambda: stored_balance(ada)]) == [7]


def test_a_constraint_that_is_checked_at_the_commit_still_fails_it(transactional_db):
    with pytest.raises(IntegrityError), writing():
        compiled_sql.insert(Wallet(player_id=999_999))
    assert not Wallet.objects.exists()
