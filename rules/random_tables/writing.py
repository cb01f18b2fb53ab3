"""A table as Markdown, which is read back as the same table."""

from collections.abc import Iterable
from itertools import zip_longest

from rules.random_tables.chapters import name_of
from rules.random_tables.dice import spelled, spread_of
from rules.random_tables.table import RandomTable, Row


def as_markdown(table: RandomTable, name: str = "") -> str:
    totals = spread_of(table.formula).totals
    fits = all(totals[0] <= row.low and row.high <= totals[-1] for row in table.rows)
    dice = spelled(table.formula) if fits else f"dice: {spelled(table.formula)}"
    return written(name if name_of([name]) == name else f"`{name}`", dice, table)


def written(name: str, dice: str, table: RandomTable) -> str:
    """Columns that are rolled separately stand side by side, each with its own numbers."""
    header = [cell for column in table.columns for cell in (dice, column or "Result")]
    rows = [
        [cell for row in rows for cell in cells_of(row)]
        for rows in zip_longest(*table.columns.values())
    ]
    lines = map(line_of, [header, ["---"] * len(header), *rows])
    return (f"## {' '.join(name.split())}\n\n" if name else "") + "".join(lines)


def cells_of(row: Row | None) -> tuple[str, str]:
    return (row.numbers, row.text) if row else ("", "")


def line_of(cells: Iterable[str]) -> str:
    escaped = (" ".join(cell.split()).replace("|", "\\|") for cell in cells)
    return f"| {' | '.join(escaped)} |\n"
