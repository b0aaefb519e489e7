"""Tells listeners that a table has changed, once the change is committed."""

from collections.abc import Callable

from django.db import connection, transaction

CHANNEL = "blackjack_tables"

listeners: list[Callable[[str], None]] = []
"""Those in this process. With PostgreSQL, every process hears through LISTEN instead."""


def announce(table_id: str) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, table_id])
    else:
        transaction.on_commit(lambda: [listener(table_id) for listener in listeners], robust=True)
