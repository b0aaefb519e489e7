"""Hears every process's changes through PostgreSQL's LISTEN, on one connection of its own."""

import contextlib
import threading
import time
from collections.abc import Callable

from django.db import connection

from games.services.notices import CHANNEL

RETRY_SECONDS = 0.5
PING_SECONDS = 15


def start(on_change: Callable[[str], None], on_gap: Callable[[], None]) -> None:
    """`on_gap` is called on each connect, because notices sent meanwhile are lost."""
    threading.Thread(target=_listen, args=(on_change, on_gap), name="listener", daemon=True).start()


def _listen(on_change: Callable[[str], None], on_gap: Callable[[], None]) -> None:
    import psycopg  # Only the `postgres` extra installs it.

    while True:
        with (
            contextlib.suppress(psycopg.Error),
            psycopg.connect(**connection.get_connection_params(), autocommit=True) as database,
        ):
            database.execute(f"LISTEN {CHANNEL}")
            on_gap()
            while True:
                for notice in database.notifies(timeout=PING_SECONDS):
                    on_change(notice.payload)
                database.execute("SELECT 1")  # Finds a connection that died in silence.
        time.sleep(RETRY_SECONDS)
