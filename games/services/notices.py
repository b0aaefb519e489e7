"""Tells listeners that a table has changed, once the change is committed."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from django.db import connection, transaction

if TYPE_CHECKING:
    from .locking import LockedTable

CHANNEL = "blackjack_tables"

listeners: list[Callable[["LockedTable"], None]] = []
"""Those in this process, told in commit order. With PostgreSQL, all use LISTEN instead."""


def announce(at: "LockedTable") -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, at.table.pk])
    else:
        transaction.on_commit(lambda: [listener(at) for listener in listeners], robust=True)
