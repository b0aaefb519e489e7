"""Runs the clock at tables that nobody is watching, and the chores that would need cron."""

import logging
import threading
import time
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue

from django.db import connection

from games import pacing
from games.services import accounts, coach, decks, tidying
from games.services.errors import OUTAGES
from games.services.matches import ending
from games.services.moderation import bars
from games.services.table import clock, notices, play, seating

TICK_SECONDS = 0.25
MATCHES_SECONDS = 1
CHORES_SECONDS = 600
CHORES: list[Callable[[], object]] = [
    coach.catch_up,
    seating.close_idle_tables,
    ending.end_unstarted_matches,
    accounts.unseat_deleted_accounts,
    bars.unseat_barred_players,
    decks.delete_expired_decks,
    tidying.delete_expired_sign_ins,
    tidying.delete_expired_receipts,
    tidying.delete_unused_tables,
    tidying.delete_unused_guests,
]
logger = logging.getLogger(__name__)

_work_for_the_clock = SimpleQueue[Callable[[], object]]()


def restart_clocks() -> None:
    """Gives a full turn to every player who is to act. Call it before serving."""
    clock.note_downtime()
    _attempt(_keep_time)
    _attempt(notices.repeat_recent)
    connection.close()


def start() -> None:
    ungraded_rounds = SimpleQueue[str]()
    coach.deferred = ungraded_rounds
    # Each job has its own thread, so that nothing slow holds up the clock.
    _start_thread(_keep_time, TICK_SECONDS)
    _start_thread(_help_the_clock, 0)
    _start_thread(partial(_giving_way_to_moves, ending.finish_ended_matches), MATCHES_SECONDS)
    _start_thread(_do_chores, CHORES_SECONDS)
    _start_thread(partial(_grade_next, ungraded_rounds), 0)


def _start_thread(work: Callable[[], None], seconds_between: float) -> None:
    threading.Thread(target=_repeat, args=(work, seconds_between), daemon=True).start()


def _repeat(work: Callable[[], None], seconds: float) -> None:
    while True:
        _attempt(work)
        time.sleep(seconds)


def _keep_time() -> None:
    for table_id in clock.tick():
        try:
            with pacing.repeating_commands():
                _attempt(partial(play.play_overdue, table_id))
        except pacing.Postponed as postponed:  # The table is still overdue at the next tick.
            _work_for_the_clock.put(postponed.work)


def _help_the_clock() -> None:
    """Computes a book that a table's computers need, while the other tables' clocks run on."""
    _giving_way_to_moves(_work_for_the_clock.get())


def _do_chores() -> None:
    for chore in CHORES:
        _attempt(partial(_giving_way_to_moves, chore))
    connection.close()


def _grade_next(ungraded_rounds: SimpleQueue[str]) -> None:
    round_id = ungraded_rounds.get()
    _giving_way_to_moves(partial(coach.grade_stored_round, round_id))


def _giving_way_to_moves(work: Callable[[], object]) -> None:
    with pacing.paced(pacing.Task()):
        work()


def _attempt(work: Callable[[], object]) -> None:
    """Whatever fails is tried again next time. An outage is left for the requests to log."""
    try:
        work()
    except OUTAGES:
        clock.note_downtime()
        connection.close()
    except Exception:
        logger.exception("Background work failed.")
