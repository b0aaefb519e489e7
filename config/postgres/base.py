"""Django's backend, with fewer round trips for the statements of `games.models.compiled_sql`.

Those are prepared, and a write whose result nobody reads waits to travel with the next statement
of its transaction. The order is kept, so only the moment at which a failure is raised changes.
The ORM's own statements are not prepared, because one plan would not suit every filter.
"""

import selectors
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from django.db.backends.utils import CursorWrapper


class DatabaseWrapper(base.DatabaseWrapper):
    health_check_done: bool

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._unsent: list[tuple[str, Sequence[Any]]] = []
        self._cursors: dict[str, psycopg.Cursor[Any]] = {}

    def connect(self) -> None:
        self._cursors.clear()
        super().connect()

    def fetch_prepared(self, sql: str, values: Sequence[Any]) -> list[tuple[Any, ...]]:
        with self._with_unsent_writes():
            cursor = self._execute_prepared(sql, values)
        found: list[tuple[Any, ...]] = cursor.fetchall()
        return found

    def write_prepared(self, sql: str, values: Sequence[Any]) -> None:
        if self.in_atomic_block:
            self.validate_no_broken_transaction()
            self._unsent.append((sql, values))
        else:
            self._execute_prepared(sql, values)

    def _execute_prepared(self, sql: str, values: Sequence[Any]) -> CursorWrapper:
        self.close_if_health_check_failed()
        self.ensure_connection()
        # A cursor remembers how to convert the values of the statement that it ran last.
        if sql not in self._cursors:
            self._cursors[sql] = psycopg.Cursor(self.connection)
        cursor: CursorWrapper = self._prepare_cursor(self._cursors[sql])  # type: ignore[attr-defined]
        cursor.execute(sql, values)
        return cursor

    @contextmanager
    def _with_unsent_writes(self) -> Iterator[None]:
        """The waiting writes, and then whatever the block runs, make one round trip."""
        if not self._unsent:
            yield
            return
        writes = self._unsent
        self._unsent = []
        with self.wrap_database_errors, self.connection.pipeline():
            for sql, values in writes:
                self._execute_prepared(sql, values)
            yield

    def create_cursor(self, name: str | None = None) -> Any:
        """The ORM's statements and savepoints all begin here, and must come after the writes."""
        with self._with_unsent_writes():
            return super().create_cursor(name)

    def _commit(self) -> None:
        if self._unsent:
            with self._with_unsent_writes():
                self.connection.execute("COMMIT")  # PostgreSQL skips it if a write has failed.
        else:
            super()._commit()  # type: ignore[misc]

    def _rollback(self) -> None:
        self._unsent.clear()
        super()._rollback()  # type: ignore[misc]

    def _savepoint_rollback(self, sid: str) -> None:
        self._unsent.clear()  # Making the savepoint sent all that came before it.
        super()._savepoint_rollback(sid)  # type: ignore[misc]

    def _close(self) -> None:
        self._unsent.clear()
        super()._close()  # type: ignore[misc]

    def close_if_health_check_failed(self) -> None:
        """Django would spend a round trip on this in every request."""
        if self.connection and not self.health_check_done and self._has_nothing_to_read():
            self.health_check_done = True
        super().close_if_health_check_failed()

    def _has_nothing_to_read(self) -> bool:
        """A connection that was ended, or whose keepalives failed, has something to be read."""
        if self.connection.closed:
            return False
        with selectors.DefaultSelector() as selector:
            selector.register(self.connection, selectors.EVENT_READ)
            return not selector.select(timeout=0)
