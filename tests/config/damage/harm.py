"""Ways to damage a SQLite file, and what a command should say about it."""

import sqlite3
from contextlib import closing

PAGE = 4096


def execute(file, statement):
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        return database.execute(statement).fetchall()


def overwrite_page(file, table):
    """Overwrites the first page of a table or index. Returns a function that puts it back."""
    execute(file, "PRAGMA wal_checkpoint(TRUNCATE)")
    [(number,)] = execute(file, f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'")
    start = (number - 1) * PAGE
    original = file.read_bytes()[start : start + PAGE]

    def write(page):
        with file.open("r+b") as opened:
            opened.seek(start)
            opened.write(page)

    write(b"\xa5" * PAGE)
    return lambda: write(original)


def refusal(site, *arguments):
    """The one line with which a command fails."""
    result = site.run(*arguments, timeout=40)
    assert result.returncode == 1, result.stdout
    assert result.stderr.count("\n") == 1, result.stderr
    return result.stderr


def refusal_to_serve(site):
    return refusal(site, "serve", "--port", 0)


def knows_its_guest(site):
    return site.call("/api/me/", token=site.token)[0] == 200
