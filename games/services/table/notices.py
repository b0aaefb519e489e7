"""Tells listeners that a table has changed."""

from collections.abc import Callable
from datetime import timedelta

from django.db import connection, transaction
from django.utils import timezone

from games.models import Seat, compiled_sql
from games.selectors.state import TableState

CHANNEL = "blackjack_tables"
RECENT = timedelta(minutes=5)

listeners: list[Callable[[TableState], None]] = []
"""Those in this process. With PostgreSQL, every process uses LISTEN instead."""


def announce(state: TableState) -> None:
    """The change is committed, so a failure here is only logged."""

    def tell_listeners() -> None:
        if connection.vendor == "postgresql":
            _notify_every_process(state.table.pk)
        else:
            for listener in listeners:
                listener(state)

    transaction.on_commit(tell_listeners, robust=True)


def repeat_recent() -> None:
    """For a process that starts. The one that it replaces may have died just after a commit."""
    if connection.vendor == "postgresql":
        seats = Seat.objects.filter(table__active_at__gte=timezone.now() - RECENT)
        for table_id in set(seats.values_list("table", flat=True)):
            _notify_every_process(table_id)


def _notify_every_process(table_id: str) -> None:
    compiled_sql.write("SELECT pg_notify(%s, %s)", [CHANNEL, table_id])
