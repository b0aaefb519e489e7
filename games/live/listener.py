"""Hears every process's changes through PostgreSQL's LISTEN, on one connection of its own."""

import contextlib
import threading
import time
from collections.abc import Callable, Mapping

from django.db import connection

RETRY_SECONDS = 0.5
PING_SECONDS = 15

Handlers = Mapping[str, Callable[[str], None]]
"""By channel: what to call with the text of each notice."""


def start(handlers: Handlers, on_gap: Callable[[], None]) -> None:
    """`on_gap` is called each time it connects, because notices sent before that are lost."""
    thread = threading.Thread(target=_listen, args=(handlers, on_gap), name="listener", daemon=True)
    thread.start()


def _listen(handlers: Handlers, on_gap: Callable[[], None]) -> None:
    import psycopg  # Only the `postgres` extra installs it.

    while True:
        with (
            contextlib.suppress(psycopg.Error),
            psycopg.connect(**connection.get_connection_params(), autocommit=True) as database,
        ):
            for channel in handlers:
                database.execute(f"LISTEN {channel}")
            on_gap()
            while True:
                for notice in database.notifies(timeout=PING_SECONDS):
                    handlers[notice.channel](notice.payload)
                database.execute("SELECT 1")  # This raises if the connection has died unnoticed.
        time.sleep(RETRY_SECONDS)
