"""Copies of the database: taken from SQLite while it runs, and loaded into either kind."""

import itertools
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import connection, connections, router, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from games.models import Player

from . import data_folder
from .damage import Damaged, is_damage
from .sqlite import checks, lock

BACKUP_ALIAS = "backup"
ROWS_PER_BATCH = 2000
LOG_SUFFIXES = ("-wal", "-shm", "-journal")


def back_up(target: Path) -> None:
    """Writes a backup to `target`. An older one is replaced only once the new copy is checked."""
    if connection.vendor != "sqlite":
        raise CommandError("This site runs on PostgreSQL. Back it up with pg_dump.")
    live_file = checks.live_file()
    loss = checks.find_loss(live_file)
    if loss:
        raise Damaged(loss)
    if not live_file.exists():
        raise CommandError(f"There is no database at {live_file}. Is BLACKJACK_DATA_DIR right?")
    try:
        _check_target(target, live_file)
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder) / "draft"
            cause = _copy_and_check(live_file, draft)
            if cause:
                raise Damaged(f"No backup was written. {checks.describe_damage(live_file, cause)}")
            if not _holds_a_site(draft):
                raise CommandError(f"No backup was written, because {live_file} holds no site.")
            draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise CommandError(f"Cannot write {target}: {getattr(error, 'strerror', error)}.") from None


def restore(source: Path) -> Path | None:
    """Restores everything or nothing. A backup from an older version is upgraded on the way.

    Returns the folder to which a damaged database was moved, if there was one.
    """
    damaged_folder = None
    # The backup is checked first, so that a bad one leaves no empty site behind.
    with _upgraded_copy(source) as copy:
        if connection.vendor == "sqlite" and _is_missing_or_damaged(checks.live_file()):
            damaged_folder = _put_in_place(copy)
            data_folder.prepare()
        else:
            data_folder.prepare()
            _load_rows()
    return damaged_folder


def _is_missing_or_damaged(live_file: Path) -> bool:
    return not live_file.exists() or checks.diagnose(live_file, thorough=True) is not None


def _put_in_place(copy: Path) -> Path | None:
    data_folder.create()
    live_file = checks.live_file().resolve()
    try:
        with lock.sole_use(), tempfile.TemporaryDirectory(dir=live_file.parent) as folder:
            draft = Path(folder) / "draft"
            _copy(copy, draft)
            damaged_folder = _set_aside(live_file)
            draft.replace(live_file)
    except (OSError, sqlite3.Error) as error:
        raise CommandError(
            f"Cannot write {live_file}: {getattr(error, 'strerror', error)}."
        ) from None
    return damaged_folder


def _set_aside(live_file: Path) -> Path | None:
    """Moves the database to a new folder, which it returns.

    SQLite's log goes too: it may hold the latest moves, and it would ruin any other database.
    """
    files = [Path(f"{live_file}{suffix}") for suffix in ("", *LOG_SUFFIXES)]
    files = [file for file in files if file.exists()]
    if not files:
        return None
    folder = live_file.with_name(f"damaged-{timezone.now():%Y%m%d-%H%M%S}")
    folder.mkdir(mode=0o700)
    for file in files:
        file.rename(folder / file.name)
    return folder


def _load_rows() -> None:
    if Player.objects.exists():
        raise CommandError(
            "This database already has players. Restore into a new BLACKJACK_DATA_DIR, "
            "or a new PostgreSQL database."
        )
    models = list(apps.get_models(include_auto_created=True))
    tables = [model._meta.db_table for model in models]
    with transaction.atomic(), connection.cursor() as cursor:
        connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
        for model in models:
            rows = model._base_manager.using(BACKUP_ALIAS).order_by().iterator(ROWS_PER_BATCH)
            while batch := list(itertools.islice(rows, ROWS_PER_BATCH)):
                model._base_manager.bulk_create(batch)
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


@contextmanager
def _upgraded_copy(source: Path) -> Iterator[Path]:
    """Opens a migrated copy as the database `BACKUP_ALIAS`. The backup itself is never changed."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / "copy"
        try:
            cause = _copy_and_check(source, copy)
        except sqlite3.Error as error:
            raise CommandError(f"Cannot read {source} as a backup: {error}.") from None
        if cause:
            raise CommandError(
                f"{source} is damaged ({cause}), so nothing was restored. Try another backup."
            )
        if not _holds_a_site(copy):
            raise CommandError(f"{source} is not a backup of this site.")
        sqlite = {"ENGINE": "django.db.backends.sqlite3", "NAME": copy, "OPTIONS": {}}
        connections.settings[BACKUP_ALIAS] = connection.settings_dict | sqlite
        try:
            loader = MigrationExecutor(connections[BACKUP_ALIAS]).loader
            if loader.applied_migrations.keys() - loader.disk_migrations.keys():
                raise CommandError(f"{source} is from a newer version. Upgrade first.")
            _upgrade_copy()
            yield copy
        finally:
            connections[BACKUP_ALIAS].close()


class _CopyRouter:
    def db_for_read(self, model: Any, **hints: Any) -> str:
        return BACKUP_ALIAS

    db_for_write = db_for_read


def _upgrade_copy() -> None:
    """Without the router, a migration that names no database would work on the site's own."""
    copy_router = _CopyRouter()
    router.routers.insert(0, copy_router)
    try:
        call_command("migrate", database=BACKUP_ALIAS, verbosity=0)
    finally:
        router.routers.remove(copy_router)


def _copy_and_check(source: Path, target: Path) -> str | None:
    """The damage, if there is any. SQLite copies most damaged pages without an error."""
    try:
        _copy(source, target)
    except sqlite3.Error as error:
        if is_damage(error):
            return str(error)
        raise
    return checks.find_damage(target, thorough=True, is_copy=True)


def _copy(source: Path, target: Path) -> None:
    target.touch(mode=0o600)  # It holds live seeds and password hashes.
    with (
        closing(sqlite3.connect(f"{source.absolute().as_uri()}?mode=ro", uri=True)) as original,
        closing(sqlite3.connect(target)) as copy,
    ):
        original.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")  # This leaves no log beside the file.


def _holds_a_site(file: Path) -> bool:
    with closing(sqlite3.connect(file)) as database:
        query = "SELECT 1 FROM sqlite_master WHERE name = ?"
        return database.execute(query, [Player._meta.db_table]).fetchone() is not None


def _check_target(target: Path, live_file: Path) -> None:
    own_files = [Path(f"{live_file.resolve()}{suffix}") for suffix in (*LOG_SUFFIXES, lock.SUFFIX)]
    if target.resolve() in own_files:
        raise CommandError(f"{target} belongs to the database. Choose another name.")
    if target.exists() and (target.samefile(live_file) or not _may_replace(target)):
        raise CommandError(f"{target} exists and is not a backup. Choose another name.")


def _may_replace(target: Path) -> bool:
    with target.open("rb") as file:
        return file.read(16) in (b"SQLite format 3\0", b"")
