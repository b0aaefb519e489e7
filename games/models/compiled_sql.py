"""Statements compiled once, for the path of a move alone.

The ORM takes several times as long to write a statement as the database takes to run it. These
functions give and take ordinary model instances, and send no signals.

On PostgreSQL, a write that returns nothing is sent with its transaction's next statement or its
commit, and a failure is raised there: see `config/postgres/base.py`.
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
_NEED_NO_CONVERSION = (int, str, float, NoneType)


class CannotCompile(TypeError):
    """The queryset asks for something that a compiled query would silently leave out."""


class Query(Generic[M]):
    """A queryset whose only parameters are the arguments of `build`, in their order.

    `samples` stand in for the arguments while it is compiled.
    """

    def __init__(self, build: Callable[..., models.QuerySet[M]], *samples: object) -> None:
        self._build = build
        self._samples = samples

    @cached_property
    def _compiled(self) -> tuple[str, Callable[[list[Any]], list[M]]]:
        queryset = self._build(*self._samples)
        _check_supported(queryset)
        compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        if list(parameters) != _adapted(self._samples):
            raise CannotCompile(f"The parameters {parameters} are not the samples {self._samples}.")
        columns = [column for column, _sql, _alias in compiler.select]
        read_instance = _instance_reader(compiler.klass_info, columns)
        converters = compiler.get_converters(columns)

        def read_instances(rows: list[Any]) -> list[M]:
            return [read_instance(row) for row in compiler.apply_converters(rows, converters)]

        return sql, read_instances

    def __call__(self, *values: object) -> list[M]:
        sql, read_instances = self._compiled
        return read_instances(_fetch(sql, _adapted(values)))

    def first(self, *values: object) -> M | None:
        return next(iter(self(*values)), None)


def _check_supported(queryset: Any) -> None:
    query = queryset.query
    unsupported = {
        "annotate": query.annotation_select,
        "extra": query.extra_select,
        "prefetch_related": queryset._prefetch_related_lookups,
        "values": queryset._fields is not None,
        "union": query.combinator,
        "using": queryset._db,
    }
    for method, is_used in unsupported.items():
        if is_used:
            raise CannotCompile(f"A compiled query cannot honour {method}(). Use the ORM.")


def _instance_reader(selected: dict[str, Any], columns: list[Any]) -> Callable[[list[Any]], Any]:
    """Makes a row into an instance and those joined to it, without the cost of `__init__`."""
    if selected.get("reverse"):
        raise CannotCompile("A compiled query cannot honour a reverse select_related().")
    model = selected["model"]
    positions = selected["select_fields"]
    names = [columns[position].target.attname for position in positions]
    own_columns = slice(positions[0], positions[-1] + 1)
    key_position = positions[names.index(model._meta.pk.attname)]
    joined_readers = {
        joined["field"].name: _instance_reader(joined, columns)
        for joined in selected.get("related_klass_infos", ())
    }

    def read(row: list[Any]) -> Any:
        if row[key_position] is None:  # An outer join found nothing.
            return None
        state = ModelState()
        state.adding = False
        state.db = DEFAULT_DB_ALIAS
        state.fields_cache = {name: reader(row) for name, reader in joined_readers.items()}
        instance = model.__new__(model)
        vars(instance).update(zip(names, row[own_columns], strict=True), _state=state)
        return instance

    return read


def insert(row: M) -> M:
    if row.pk is None:
        sql, fields = _insert(type(row), (), (), "")
        row.pk = _insert_for_key(sql, _values(row, fields, connections[DEFAULT_DB_ALIAS]))
    else:
        append(row)
    row._state.adding = False
    row._state.db = DEFAULT_DB_ALIAS
    return row


def append(row: models.Model) -> None:
    """Inserts a row without waiting to learn its key."""
    _write_each(*_insert(type(row), (), (), ""), [row])


def upsert(rows: Sequence[models.Model], key: tuple[str, ...], changed: tuple[str, ...]) -> None:
    """Inserts the rows or, where `key` is taken, overwrites the `changed` columns."""
    if rows:
        _write_each(*_insert(type(rows[0]), key, changed, "{0} = EXCLUDED.{0}"), rows)


def add(rows: Sequence[models.Model], key: tuple[str, ...], sums: tuple[str, ...]) -> None:
    """Inserts the rows or, where `key` is taken, adds them to the `sums`."""
    if rows:
        _write_each(*_insert(type(rows[0]), key, sums, "{0} = old.{0} + EXCLUDED.{0}"), rows)


def update(row: models.Model, *changed: str) -> None:
    _write_each(*_update(type(row), changed), [row])


def save(row: models.Model) -> None:
    """Writes every column of a row that exists."""
    update(row, *_columns_but_the_key(type(row)))


def write(sql: str, *sets_of_values: list[Any]) -> None:
    """Runs a statement whose result nobody reads, once for each set of values."""
    database: Any = connections[DEFAULT_DB_ALIAS]
    if database.vendor == "postgresql":
        for values in sets_of_values:
            database.write_prepared(sql, values)
    else:
        with database.cursor() as cursor:
            cursor.executemany(sql, sets_of_values)


def _write_each(sql: str, fields: list[Field], rows: Sequence[models.Model]) -> None:
    database = connections[DEFAULT_DB_ALIAS]
    write(sql, *[_values(row, fields, database) for row in rows])


def _fetch(sql: str, values: list[Any]) -> Any:
    database: Any = connections[DEFAULT_DB_ALIAS]
    if database.vendor == "postgresql":
        return database.fetch_prepared(sql, values)
    with database.cursor() as cursor:
        cursor.execute(sql, values)
        return cursor.fetchall()


def _insert_for_key(sql: str, values: list[Any]) -> Any:
    if connection.vendor == "postgresql":
        return _fetch(f'{sql} RETURNING "id"', values)[0][0]
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return cursor.lastrowid


def _values(row: models.Model, fields: list[Field], database: Any) -> list[Any]:
    return [_value(row, field, database) for field in fields]


def _value(row: models.Model, field: Field, database: Any) -> Any:
    value = getattr(row, field.attname)
    if isinstance(value, _NEED_NO_CONVERSION) and type(field) is not models.JSONField:
        return value
    return field.get_db_prep_save(value, database)


@cache
def _columns_but_the_key(model: Any) -> list[str]:
    return [field.name for field in model._meta.concrete_fields if not field.primary_key]


@cache
def _insert(
    model: Any, key: tuple[str, ...], changed: tuple[str, ...], change: str
) -> tuple[str, list[Field]]:
    fields = [field for field in model._meta.concrete_fields if field is not model._meta.auto_field]
    columns = _listed(fields, "{}")
    marks = _listed(fields, "%s")
    sql = f'INSERT INTO "{model._meta.db_table}" AS old ({columns}) VALUES ({marks})'
    if key:
        overwritten = _listed(_fields(model, changed), change)
        sql += f" ON CONFLICT ({_listed(_fields(model, key), '{}')}) DO UPDATE SET {overwritten}"
    return sql, fields


@cache
def _update(model: Any, changed: tuple[str, ...]) -> tuple[str, list[Field]]:
    fields = _fields(model, changed)
    key = [model._meta.pk]
    assignments = _listed(fields, "{} = %s")
    where = _listed(key, "{} = %s")
    return f'UPDATE "{model._meta.db_table}" SET {assignments} WHERE {where}', fields + key


def _fields(model: Any, names: tuple[str, ...]) -> list[Field]:
    return [model._meta.get_field(name) for name in names]


def _listed(fields: list[Field], form: str) -> str:
    return ", ".join(form.format(f'"{field.column}"') for field in fields)


def _adapted(values: Sequence[object]) -> list[Any]:
    return [
        connection.ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else value
        for value in values
    ]
