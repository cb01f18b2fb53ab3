"""SQL that is written once, for the few statements that every action needs.

Django takes ten times as long to write one of these as the database takes to run it.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import chain, count
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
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
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(sql, [values[p] if isinstance(p, Slot) else p for p in params])
            rows: list[Sequence[Any]] = cursor.fetchall()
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


def update(row: Model, *names: str) -> None:
    """As `save` does with `update_fields`."""
    connection = connections[DEFAULT_DB_ALIAS]
    fields = [field for field in row._meta.concrete_fields if field.attname in names]
    slots = ", ".join(f'"{field.column}" = %s' for field in fields)
    values = [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]
    with connection.cursor() as cursor:
        cursor.execute(
            f'UPDATE "{row._meta.db_table}" SET {slots} WHERE id = %s', [*values, row.pk]
        )


def insert(rows: Sequence[Model]) -> None:
    """As `bulk_create` does, except that the rows don't learn their ids."""
    if not rows:
        return
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = insertion(type(rows[0]))
    by_column = []
    for field in fields:
        values = [getattr(row, field.attname) for row in rows]
        if not isinstance(field, PLAIN):
            values = [field.get_db_prep_save(each, connection) for each in values]
        by_column.append(values)
    with connection.cursor() as cursor:
        cursor.executemany(sql, list(zip(*by_column, strict=True)))


@cache
def insertion(model: type[Model]) -> tuple[str, list["Field[Any, Any]"]]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns = ", ".join(f'"{f.column}"' for f in fields)
    slots = ", ".join("%s" for _ in fields)
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({slots})', fields
