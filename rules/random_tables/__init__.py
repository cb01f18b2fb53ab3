"""Random tables: `tables_in` and `read_table` read what a GM pastes, and a `Drawer` rolls."""

from rules.random_tables.chapters import MAX_PASTE
from rules.random_tables.drawing import Drawer
from rules.random_tables.overview import Seen, tables_in
from rules.random_tables.pastes import MAX_CHARACTERS, Corrections, read_table
from rules.random_tables.table import RandomTable, Row
from rules.random_tables.writing import as_markdown

__all__ = [
    "MAX_CHARACTERS",
    "MAX_PASTE",
    "Corrections",
    "Drawer",
    "RandomTable",
    "Row",
    "Seen",
    "as_markdown",
    "read_table",
    "tables_in",
]
