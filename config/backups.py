"""Copies of the database: taken from SQLite while it runs, and loaded into either kind."""

import itertools
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.apps import apps
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor

from games.models import Player

SOURCE = "backup"
BATCH = 2000


def back_up(target: Path) -> None:
    """The file is replaced only by a whole copy."""
    if connection.vendor != "sqlite":
        raise CommandError("This site runs on PostgreSQL. Back it up with pg_dump.")
    live = Path(connection.settings_dict["NAME"])
    if not live.exists():
        raise CommandError(f"There is no database at {live}. Is BLACKJACK_DATA_DIR right?")
    try:
        if target.exists() and (target.samefile(live) or not _may_replace(target)):
            raise CommandError(f"{target} exists and is not a backup. Choose another name.")
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            _copy(live, draft := Path(folder) / "draft")
            draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise CommandError(f"Cannot write {target}: {getattr(error, 'strerror', error)}.") from None


def restore(source: Path) -> None:
    """All of it or none. A backup from an older version is upgraded on the way."""
    if Player.objects.exists():
        raise CommandError(
            "This database already has players. Restore into a new BLACKJACK_DATA_DIR, "
            "or a new PostgreSQL database."
        )
    models = list(apps.get_models(include_auto_created=True))
    tables = [model._meta.db_table for model in models]
    with _opened(source), transaction.atomic(), connection.cursor() as cursor:
        connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
        for model in models:
            rows = model._base_manager.using(SOURCE).order_by().iterator(BATCH)
            while batch := list(itertools.islice(rows, BATCH)):
                model._base_manager.bulk_create(batch)
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


@contextmanager
def _opened(source: Path) -> Iterator[None]:
    """Works on a copy, so the backup itself is never changed."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            _copy(source, copy := Path(folder) / "copy")
        except sqlite3.Error as error:
            raise CommandError(f"Cannot read {source} as a backup: {error}.") from None
        sqlite = {"ENGINE": "django.db.backends.sqlite3", "NAME": copy, "OPTIONS": {}}
        connections.settings[SOURCE] = connection.settings_dict | sqlite
        try:
            loader = MigrationExecutor(connections[SOURCE]).loader
            if ("games", "0001_initial") not in loader.applied_migrations:
                raise CommandError(f"{source} is not a backup of this site.")
            if loader.applied_migrations.keys() - loader.disk_migrations.keys():
                raise CommandError(f"{source} is from a newer version. Upgrade first.")
            call_command("migrate", database=SOURCE, verbosity=0)
            yield
        finally:
            connections[SOURCE].close()


def _copy(source: Path, target: Path) -> None:
    target.touch(mode=0o600)  # It holds live seeds and password hashes.
    with (
        closing(sqlite3.connect(f"{source.absolute().as_uri()}?mode=ro", uri=True)) as original,
        closing(sqlite3.connect(target)) as copy,
    ):
        original.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")  # One file, with no log beside it.


def _may_replace(target: Path) -> bool:
    with target.open("rb") as file:
        return file.read(16) in (b"SQLite format 3\0", b"")
