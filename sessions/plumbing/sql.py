"""SQL that is written once, for the few statements that every action needs.

Django takes ten times as long to write one of these as the database takes to run it.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from itertools import chain, count
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import (
    BooleanField,
    CharField,
    Field,
    ForeignKey,
    IntegerField,
    Model,
    Q,
    QuerySet,
    TextField,
)
from django.db.models.expressions import RawSQL

M = TypeVar("M", bound=Model)

PLAIN = (BooleanField, CharField, ForeignKey, IntegerField, TextField)  # as a driver takes them
Saved = list[tuple[str, Callable[..., Any] | None]]  # each column, and what prepares its value


def is_direct(database: BaseDatabaseWrapper) -> bool:
    """Django's cursor takes longer than SQLite does, so it is left out unless it logs queries."""
    return bool(database.vendor == "sqlite" and database.connection and not database.queries_logged)


def execute(sql: str, params: Sequence[Any]) -> list[Sequence[Any]]:
    if is_direct(database := connections[DEFAULT_DB_ALIAS]):
        with database.wrap_database_errors:
            return list(database.connection.execute(sql.replace("%s", "?"), params))
    with database.cursor() as cursor:
        cursor.execute(sql, params)
        return list(cursor.fetchall()) if cursor.description else []


class Slot(int):
    """A parameter that is filled in later, with the value at this position."""


class Lookup:
    """The rows of a `values_list` whose `fields` match any of some keys. No row is ever kept."""

    def __init__(self, rows: QuerySet[Any, Any], *fields: str) -> None:
        self.rows, self.fields = rows, fields
        self.compiled = cache(self.compile)

    def __call__(self, keys: Collection[tuple[Any, ...]]) -> Iterable[Sequence[Any]]:
        if not keys:
            return []
        # Keys are repeated up to a power of two, so that a few statements serve every batch.
        sql, params, compiler, converters = self.compiled(1 << (len(keys) - 1).bit_length())
        values = list(chain.from_iterable(keys)) * 2
        rows = execute(sql, [values[p] if isinstance(p, Slot) else p for p in params])
        return list(compiler.apply_converters(rows, converters)) if converters else rows

    def compile(self, size: int) -> tuple[str, Sequence[Any], Any, Any]:
        slots = (RawSQL("%s", [Slot(position)]) for position in count())
        matches = [Q(*zip(self.fields, slots, strict=False)) for _ in range(size)]
        compiler = self.rows.filter(Q(*matches, _connector=Q.OR)).query.get_compiler("default")
        sql, params = compiler.as_sql()
        return sql, params, compiler, compiler.get_converters([c for c, _, _ in compiler.select])


class Finder(Generic[M]):
    """As `filter` does, for these fields."""

    def __init__(self, rows: QuerySet[M], *fields: str) -> None:
        self.model = rows.model
        self.lookup = Lookup(rows.values_list(*columns(rows.model)), *fields)

    def __call__(self, *key: Any) -> list[M]:
        return [from_row(self.model, row) for row in self.lookup([key])]


@cache
def columns(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]


def from_row(model: type[M], row: Sequence[Any]) -> M:
    return model.from_db(DEFAULT_DB_ALIAS, columns(model), row)


def new_row(model: type[M], **values: Any) -> M:
    """A quicker `model(**values)`, by columns' names. A default that is a function gives None."""
    return model(*(blank(model) | values).values())


@cache
def blank(model: type[Model]) -> dict[str, Any]:
    fields = model._meta.concrete_fields
    return {
        f.attname: None if f.has_default() and callable(f.default) else f.get_default()
        for f in fields
    }


def update(row: Model, *names: str) -> None:
    """As `save` does with `update_fields`."""
    sql, saved = updating(type(row), names)
    execute(sql, [*prepared(row, saved, connections[DEFAULT_DB_ALIAS]), row.pk])


def insert(rows: Sequence[Model]) -> None:
    """As `bulk_create` does, except that the rows don't learn their ids."""
    if not rows:
        return
    database = connections[DEFAULT_DB_ALIAS]
    sql, saved = insertion(type(rows[0]))
    params = [prepared(row, saved, database) for row in rows]
    if is_direct(database):
        with database.wrap_database_errors:
            database.connection.executemany(sql.replace("%s", "?"), params)
    else:
        with database.cursor() as cursor:
            cursor.executemany(sql, params)


def prepared(row: Model, saved: Saved, connection: BaseDatabaseWrapper) -> list[Any]:
    return [
        value
        if (value := getattr(row, name)) is None or not prepare
        else prepare(value, connection)
        for name, prepare in saved
    ]


@cache
def updating(model: type[Model], names: tuple[str, ...]) -> tuple[str, Saved]:
    fields = [field for field in model._meta.concrete_fields if field.attname in names]
    slots = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f'UPDATE "{model._meta.db_table}" SET {slots} WHERE id = %s', saved_as(fields)


@cache
def insertion(model: type[Model]) -> tuple[str, Saved]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    names, slots = ", ".join(f'"{f.column}"' for f in fields), ", ".join("%s" for _ in fields)
    return f'INSERT INTO "{model._meta.db_table}" ({names}) VALUES ({slots})', saved_as(fields)


def saved_as(fields: list["Field[Any, Any]"]) -> Saved:
    return [(f.attname, None if isinstance(f, PLAIN) else f.get_db_prep_save) for f in fields]
