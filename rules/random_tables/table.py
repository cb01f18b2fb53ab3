"""A table that has been read."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from rules.random_tables.ranges import Range


class Row(NamedTuple):
    low: int
    high: int
    text: str  # in Markdown
    column: str = ""  # Named if the table's columns are rolled separately.

    @property
    def numbers(self) -> str:
        return str(Range(self.low, self.high))


@dataclass(frozen=True)
class RandomTable:
    formula: str  # in notation alone, so that d66 is 1d6*10+1d6
    rows: tuple[Row, ...]

    @classmethod
    def stored(cls, formula: str, rows: Iterable[Any]) -> Self:
        return cls(formula, tuple(Row(*row) for row in rows))

    @property
    def columns(self) -> dict[str, list[Row]]:
        columns: dict[str, list[Row]] = {}
        for row in self.rows:
            columns.setdefault(row.column, []).append(row)
        return columns
