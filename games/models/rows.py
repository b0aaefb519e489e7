"""Statements compiled once, for the path of a move.

The ORM takes several times as long to write a statement as the database takes to run it. These
give and take ordinary model instances, and send no signals. Everything else uses the ORM.
"""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cache, cached_property
from types import NoneType
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections, models
from django.db.models.base import ModelState

M = TypeVar("M", bound=models.Model)
Field = Any
_PLAIN = (int, str, float, NoneType)


class Query(Generic[M]):
    """A queryset whose only parameters are the arguments of `build`, in their order.

    `samples` stand in for them while it is compiled.
    """

    def __init__(self, build: Callable[..., models.QuerySet[M]], *samples: object) -> None:
        self._build, self._samples = build, samples

    @cached_property
    def _compiled(self) -> tuple[str, Callable[[list[Any]], list[M]]]:
        compiler: Any = self._build(*self._samples).query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        if list(parameters) != _adapted(self._samples):
            raise TypeError(f"The parameters {parameters} are not the samples {self._samples}.")
        instance = _reader(compiler.klass_info, [column[0] for column in compiler.select])
        converters = compiler.get_converters([column[0] for column in compiler.select])
        return sql, lambda rows: list(map(instance, compiler.apply_converters(rows, converters)))

    def __call__(self, *values: object) -> list[M]:
        sql, instances = self._compiled
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(sql, _adapted(values))
            return instances(cursor.fetchall())

    def first(self, *values: object) -> M | None:
        return next(iter(self(*values)), None)


def _reader(selected: dict[str, Any], columns: list[Any]) -> Callable[[list[Any]], Any]:
    """Makes a row into an instance and those joined to it, without the cost of `__init__`."""
    model, own = selected["model"], selected["select_fields"]
    names, part = [columns[index].target.attname for index in own], slice(own[0], own[-1] + 1)
    key = own[names.index(model._meta.pk.attname)]
    joined = {
        each["field"].name: _reader(each, columns)
        for each in selected.get("related_klass_infos", ())
    }

    def read(row: list[Any]) -> Any:
        if row[key] is None:  # An outer join that found nothing.
            return None
        instance, state = model.__new__(model), ModelState()
        state.adding, state.db = False, DEFAULT_DB_ALIAS
        state.fields_cache = {name: reader(row) for name, reader in joined.items()}
        vars(instance).update(zip(names, row[part], strict=True), _state=state)
        return instance

    return read


def insert(row: M) -> M:
    _run(*_insert(type(row), (), (), ""), [row], sets_key=row.pk is None)
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    return row


def upsert(rows: Sequence[models.Model], key: tuple[str, ...], changed: tuple[str, ...]) -> None:
    """Inserts the rows or, where `key` is taken, overwrites the `changed` columns."""
    if rows:
        _run(*_insert(type(rows[0]), key, changed, "{0} = EXCLUDED.{0}"), rows)


def add(rows: Sequence[models.Model], key: tuple[str, ...], sums: tuple[str, ...]) -> None:
    """Inserts the rows or, where `key` is taken, adds them to the `sums`."""
    if rows:
        _run(*_insert(type(rows[0]), key, sums, "{0} = old.{0} + EXCLUDED.{0}"), rows)


def update(row: models.Model, *changed: str) -> None:
    _run(*_update(type(row), changed), [row])


def _run(sql: str, fields: list[Field], rows: Sequence[Any], *, sets_key: bool = False) -> None:
    database = connections[DEFAULT_DB_ALIAS]
    values = [[_value(row, field, database) for field in fields] for row in rows]
    with database.cursor() as cursor:
        if len(values) > 1:
            cursor.executemany(sql, values)
        elif sets_key and database.vendor == "postgresql":
            cursor.execute(f'{sql} RETURNING "id"', values[0])
            rows[0].pk = cursor.fetchone()[0]
        else:
            cursor.execute(sql, values[0])
            if sets_key:
                rows[0].pk = cursor.lastrowid


def _value(row: models.Model, field: Field, database: Any) -> Any:
    value = getattr(row, field.attname)
    plain = isinstance(value, _PLAIN) and type(field) is not models.JSONField
    return value if plain else field.get_db_prep_save(value, database)


@cache
def _insert(
    model: Any, key: tuple[str, ...], changed: tuple[str, ...], change: str
) -> tuple[str, list[Field]]:
    fields = [field for field in model._meta.concrete_fields if field is not model._meta.auto_field]
    columns, marks = _listed(fields, "{}"), _listed(fields, "%s")
    sql = f'INSERT INTO "{model._meta.db_table}" AS old ({columns}) VALUES ({marks})'
    if key:
        overwritten = _listed(_fields(model, changed), change)
        sql += f" ON CONFLICT ({_listed(_fields(model, key), '{}')}) DO UPDATE SET {overwritten}"
    return sql, fields


@cache
def _update(model: Any, changed: tuple[str, ...]) -> tuple[str, list[Field]]:
    fields, key = _fields(model, changed), [model._meta.pk]
    settings, where = _listed(fields, "{} = %s"), _listed(key, "{} = %s")
    return f'UPDATE "{model._meta.db_table}" SET {settings} WHERE {where}', fields + key


def _fields(model: Any, names: tuple[str, ...]) -> list[Field]:
    return [model._meta.get_field(name) for name in names]


def _listed(fields: list[Field], form: str) -> str:
    return ", ".join(form.format(f'"{field.column}"') for field in fields)


def _adapted(values: Sequence[object]) -> list[Any]:
    return [
        connection.ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else value
        for value in values
    ]
