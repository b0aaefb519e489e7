"""Looks for damage in a SQLite file, without changing it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import connection

from config import environment
from config.damage import Damaged, is_damage

HOW_TO_RESTORE = "Stop the site and run `blackjack restore FILE` with a backup"


def live_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def require_sound(*, thorough: bool = False) -> None:
    """Raises if SQLite's file is damaged. PostgreSQL has no such check."""
    if connection.vendor == "sqlite":
        problem = diagnose(live_file(), thorough=thorough)
        if problem:
            raise Damaged(problem)


def diagnose(file: Path, *, thorough: bool = False) -> str | None:
    """What is wrong with the site's database, as one line for the host."""
    loss = find_loss(file)
    if loss or not file.exists():
        return loss
    cause = find_damage(file, thorough=thorough)
    return describe_damage(file, cause) if cause else None


def describe_damage(file: Path, cause: str) -> str:
    return (
        f"The database {file} is damaged ({cause}). {HOW_TO_RESTORE}, which keeps the damaged file."
    )


def find_loss(file: Path) -> str | None:
    """Describes a database that has vanished or been emptied.

    Call it before opening the file, because SQLite would begin a new one and delete the old log.
    """
    was_used = environment.was_used(settings.DATA_DIR)
    new_site = "For a new site, set BLACKJACK_DATA_DIR to a new folder."
    if not file.exists():
        # A host who names another file in DATABASE_URL wants a new database.
        if was_used and file == settings.DATA_DIR / environment.DATABASE_FILE:
            return (
                f"The database {file} is missing, though its folder has been used. Put it back, "
                f"run `blackjack restore FILE` with a backup, or set DATABASE_URL if the site is "
                f"on PostgreSQL. {new_site}"
            )
    # SQLite takes a file of one byte for an empty one too.
    elif file.stat().st_size <= 1 and (was_used or settings.HAD_SECRET_KEY):
        return (
            f"The database {file} is empty, though its folder has been used. "
            f"{HOW_TO_RESTORE}. {new_site}"
        )
    return None


def find_damage(file: Path, *, thorough: bool = False, is_copy: bool = False) -> str | None:
    """The first fault in the file. Every page is read, and `thorough` also reads every row.

    SQLite checks the tables' constraints only in a file that it may write to, so a copy is
    opened for writing.
    """
    mode = "rw" if is_copy else "ro"
    address = f"{file.absolute().as_uri()}?mode={mode}"
    try:
        with closing(sqlite3.connect(address, uri=True)) as database:
            if thorough:
                return _run_pragma_check(database, "integrity_check") or _find_bad_row(database)
            return _run_pragma_check(database, "quick_check")
    except UnicodeDecodeError:
        return "it holds text that cannot be read"
    except sqlite3.Error as error:
        if is_damage(error):
            return str(error)
        raise


def _run_pragma_check(database: sqlite3.Connection, check: str) -> str | None:
    report: str = database.execute(f"PRAGMA {check}(1)").fetchone()[0]
    return None if report == "ok" else report.splitlines()[-1]


def _find_bad_row(database: sqlite3.Connection) -> str | None:
    """Finds what passes SQLite's own check but would stop a restore."""
    orphan = database.execute("PRAGMA foreign_key_check").fetchone()
    if orphan:
        return f"a row of {orphan[2]} is missing"
    # With this, bad text raises UnicodeDecodeError instead of a general OperationalError.
    database.text_factory = bytes.decode
    for (table,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'"):
        for _row in database.execute(f"SELECT * FROM {connection.ops.quote_name(table)}"):
            pass
    return None
