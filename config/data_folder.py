"""Makes the data folder and the database ready for use."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from . import environment, static_files
from .sqlite import checks, lock, watch

MIGRATING = (
    "Migrating the database to this version. A long history takes a while. "
    "Stopping now is safe: it would start over next time."
)


@contextmanager
def serving() -> Iterator[None]:
    """Damage is logged and the server still starts, so that it can tell the players."""
    create()
    with lock.sole_use():
        prepare()
        if connection.vendor == "sqlite":
            watch.check_now(checks.live_file())
        yield


def create() -> None:
    folder = environment.data_dir()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise environment.unusable(folder, error) from None


def prepare() -> None:
    create()
    _migrate()
    # This comes last because it marks the folder as used, and a used folder must have a database.
    try:
        static_files.collect_if_changed()
    except OSError as error:
        raise environment.unusable(environment.data_dir(), error) from None


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        checks.require_sound(thorough=True)
        if executor.loader.applied_migrations:
            print(MIGRATING, flush=True)
        call_command("migrate", interactive=False, verbosity=0)
    connection.close()
