"""Keeps a SQLite database to one server, because a second would not hear of the first's moves."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.files import locks
from django.core.management import CommandError
from django.db import connection

from config import environment

from .checks import live_file

SUFFIX = "-lock"
# A server that has just been told to stop takes up to two seconds to do so.
WAIT_SECONDS = 2.5
POLL_SECONDS = 0.1


@contextmanager
def sole_use() -> Iterator[None]:
    """The system frees the lock when its process ends, so a file left behind means nothing."""
    if connection.vendor != "sqlite":
        yield
        return
    database = live_file().resolve()
    try:
        file = database.with_name(f"{database.name}{SUFFIX}").open("ab")
    except OSError as error:
        raise environment.unusable(database.parent, error) from None
    with file:
        deadline = time.monotonic() + WAIT_SECONDS
        while not locks.lock(file, locks.LOCK_EX | locks.LOCK_NB):
            if time.monotonic() > deadline:
                raise CommandError(
                    f"A server is already running on {database}. Stop it first, "
                    "or set BLACKJACK_DATA_DIR to another folder for a second site."
                )
            time.sleep(POLL_SECONDS)
        yield
