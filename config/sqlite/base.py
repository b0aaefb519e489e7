"""Django's SQLite backend, but it leaves a damaged or lost database alone until it is whole.

A write could spread the damage, and would be undone by the restore that has to follow.
"""

from functools import cached_property
from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base
from django.db.utils import DatabaseErrorWrapper

from config.damage import Damaged, is_damage

from . import checks, watch


class DamageErrorWrapper(DatabaseErrorWrapper):
    """Raises SQLite's reports of damage as `Damaged`, and remembers them."""

    wrapper: "DatabaseWrapper"

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> None:
        if error is None or isinstance(error, Damaged):
            return
        if is_damage(error):
            problem = checks.describe_damage(self.wrapper.settings_dict["NAME"], str(error))
            watch.record_damage(problem)
            raise Damaged(problem) from error
        super().__exit__(kind, error, traceback)


class DatabaseWrapper(base.DatabaseWrapper):
    damage_count_when_opened = 0

    @cached_property
    def wrap_database_errors(self) -> DamageErrorWrapper:
        return DamageErrorWrapper(self)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        file = Path(self.settings_dict["NAME"])
        self.damage_count_when_opened = watch.damage_count
        problem = watch.problem
        if problem:
            watch.check_if_due(file)
            raise Damaged(problem)
        loss = checks.find_loss(file)
        if loss:
            raise Damaged(loss)
        return super().get_new_connection(conn_params)

    def create_cursor(self, name: str | None = None) -> Any:
        if not self.is_usable():
            raise Damaged(watch.problem or "The database was damaged, and must be opened again.")
        return super().create_cursor(name)

    def is_usable(self) -> bool:
        """Django asks this as a request begins, and replaces a connection that is not usable."""
        return self.damage_count_when_opened == watch.damage_count
