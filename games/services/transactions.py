import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.db import connection, transaction

_sqlite_writer = threading.Lock()


@contextmanager
def writing() -> Iterator[None]:
    """A transaction that writes.

    SQLite's waiting writers sleep and retry, so this process's threads queue on a lock instead.
    A thread that is already in a transaction holds SQLite's own lock, and must not wait for ours.
    """
    must_queue = connection.vendor == "sqlite" and not connection.in_atomic_block
    writer_lock = _sqlite_writer if must_queue else nullcontext()
    with writer_lock, transaction.atomic():
        yield


@contextmanager
def writing_unsynced() -> Iterator[None]:
    """A transaction for data that can be worked out again.

    SQLite's commit then does not wait for the disk, which would hold up every move. A power cut
    may undo the transaction, though only as a whole and never out of order.
    """
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        with writing():
            yield
        return
    connection.ensure_connection()
    sqlite = connection.connection
    sqlite.execute("PRAGMA synchronous=NORMAL")
    try:
        with writing():
            yield
    finally:
        if connection.connection is sqlite:  # Django closes one that cannot roll back.
            sqlite.execute("PRAGMA synchronous=FULL")
