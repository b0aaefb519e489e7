"""Runs the clock at tables that nobody is watching, and the chores that would need cron."""

import logging
import threading
import time
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue

from django.db import connection

from games.services import coach, decks, flow, seating, tidying
from games.services.errors import OUTAGES

TICK_SECONDS = 0.25
CHORES_SECONDS = 600
CHORES: list[Callable[[], object]] = [
    coach.catch_up,
    seating.close_idle_tables,
    decks.delete_expired_decks,
    tidying.delete_expired_sign_ins,
    tidying.delete_unused_tables,
    tidying.delete_unused_guests,
]
logger = logging.getLogger(__name__)


def start() -> None:
    waiting = coach.deferred = SimpleQueue[str]()
    # A thread each, so that nothing slow holds up a turn.
    for work, seconds in (
        (_keep_time, TICK_SECONDS),
        (_do_chores, CHORES_SECONDS),
        (lambda: coach.review(waiting.get()), 0),
    ):
        threading.Thread(target=_repeat, args=(work, seconds), daemon=True).start()


def _repeat(work: Callable[[], None], seconds: float) -> None:
    while True:
        _attempt(work)
        time.sleep(seconds)


def _keep_time() -> None:
    for table_id in flow.overdue_tables():
        _attempt(partial(flow.play_overdue, table_id))


def _do_chores() -> None:
    for chore in CHORES:
        _attempt(chore)
    connection.close()


def _attempt(work: Callable[[], object]) -> None:
    """Whatever fails is tried again next time. Requests already report a lost database."""
    try:
        work()
    except OUTAGES:
        connection.close()
    except Exception:
        logger.exception("Background work failed.")
