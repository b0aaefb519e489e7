"""Django's SQLite backend, but it leaves a damaged or lost database alone until it is whole.

A write could spread the damage, and would be undone by the restore that has to follow.
"""

from functools import cached_property, lru_cache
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


class Cursor(base.SQLiteCursorWrapper):
    """Django's would search a statement for its placeholders each time that it ran."""

    def convert_query(self, query: str, *, param_names: Any = None) -> Any:
        if param_names is None:
            return _with_question_marks(query)
        return super().convert_query(query, param_names=param_names)  # type: ignore[misc]


@lru_cache(maxsize=128)
def _with_question_marks(query: str) -> str:
    marked: str = base.FORMAT_QMARK_REGEX.sub("?", query)
    return marked.replace("%%", "%")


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
        return self.connection.cursor(factory=Cursor)

    def is_usable(self) -> bool:
        """Django asks this as a request begins, and replaces a connection that is not usable."""
        return self.damage_count_when_opened == watch.damage_count
