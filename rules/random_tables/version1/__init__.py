"""Tables as version 1 of the game and campaign files means them.

Those files hold a table's text and nothing more, so what it means is whatever this reader makes of
it. Like a migration, it must never change.
"""

from contextlib import suppress
from functools import lru_cache

from rules.errors import Refusal
from rules.random_tables.pastes import read_table
from rules.random_tables.table import RandomTable
from rules.random_tables.version1 import inline, parsing
from rules.random_tables.writing import as_markdown


@lru_cache(maxsize=256)
def read(text: str) -> RandomTable:
    table = parsing.read_table(text)
    rows = (row._replace(text=inline.upgraded(row.text)) for row in table.rows)
    return RandomTable(table.formula, tuple(rows))


def upgraded(text: str) -> str:
    """Text that means today what this did. If it meant nothing, it is left as it is."""
    with suppress(Refusal):
        return text if is_read_alike(text) else as_markdown(read(text))
    return text


@lru_cache(maxsize=256)
def is_read_alike(text: str) -> bool:
    with suppress(Refusal):
        return read(text) == read_table(text)
    return False
