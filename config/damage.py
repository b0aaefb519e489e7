"""Tells a damaged database from one that is only unavailable."""

import sqlite3

from django.db import OperationalError

SQLITE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
POSTGRES_CODES = ("XX001", "XX002")  # data_corrupted and index_corrupted


class Damaged(OperationalError):
    """Its message is one line for the host. As in any outage, the tables' clocks stop."""


def is_damage(error: BaseException | None) -> bool:
    """Whether an error, from Django or from a database driver, shows that the data is damaged."""
    if error is None:
        return False
    # The low byte of SQLite's code is the kind of error, and the rest is detail.
    sqlite_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return (
        isinstance(error, Damaged)
        or sqlite_code in SQLITE_CODES
        or getattr(error, "sqlstate", None) in POSTGRES_CODES
        or is_damage(error.__cause__)
    )
