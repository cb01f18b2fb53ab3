"""Rolling on a table, and on the tables that its entries name."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from rules.chat import pieces
from rules.dice import Dialect, Roll, parse_notation
from rules.dice.roller import Roller
from rules.dice.source import Dice
from rules.errors import Refusal
from rules.random_tables.dice import DICE
from rules.random_tables.table import RandomTable, Row

MAX_DEPTH = 20
MAX_DRAWS = 100
MAX_DRAWN = 60_000  # Characters of entries, which one entry alone never reaches.
# [[Weapons]], Roll20's [[2t[Weapons]]], and Obsidian's [[Weapons|a weapon]]
MENTION = re.compile(
    r"\[\[\s*(?:(?P<count>\d{0,3})[tT]\[(?P<table>[^\[\]]+)\]\s*"
    r"|(?P<name>[^\[\]|\\]+)(?:\\?\|[^\[\]]*)?)\]\]"
)

Piece = str | Roll
Tables = Callable[[str], RandomTable | None]

dice_of = lru_cache(maxsize=256)(parse_notation)


class Drawn(NamedTuple):
    rolls: list[Roll]  # On each table and column, whose name is the roll's comment.
    pieces: list[Piece]  # Markdown, around the inline rolls.


def mentions(text: str) -> list[str]:
    return [name_in(each) for each in MENTION.finditer(text)]


def name_in(mention: re.Match[str]) -> str:
    return (mention["table"] or mention["name"]).strip()


def renamed(text: str, rename: Callable[[str], str]) -> str:
    """With other names for the tables that it mentions."""

    def anew(mention: re.Match[str]) -> str:
        start, name = mention.start("table" if mention["table"] else "name"), name_in(mention)
        rest = text[start : mention.end()]
        return text[mention.start() : start] + rest.replace(name, rename(name), 1)

    return MENTION.sub(anew, text)


class Drawer:
    """Makes one draw. `tables` finds another table by its name, which the working may then show."""

    def __init__(
        self, tables: Tables, dialect: Dialect, dice: Dice, may_name: Callable[[str], bool] = bool
    ) -> None:
        self.tables, self.may_name = tables, may_name
        self.dialect = dialect
        self.roller = Roller(dice)
        self.rolls: list[Roll] = []
        self.drawn = 0

    def draw(self, name: str, table: RandomTable, number: int | None = None) -> Drawn:
        """With a `number`, that row is looked up."""
        return Drawn(self.rolls, [each for each in self.on([name], table, number) if each])

    def on(self, path: list[str], table: RandomTable, number: int | None = None) -> Iterator[Piece]:
        between = "; " if path[1:] else "\n"
        for n, (column, rows) in enumerate(table.columns.items()):
            caption = " · ".join(filter(None, [*filter(self.may_name, path[1:][-1:]), column]))
            total = self.total(table, caption, path) if number is None else number
            if column:
                yield f"{between * bool(n)}**{column}:** "
            yield from self.filled(row_at(rows, total, path[-1]).text, path)

    def total(self, table: RandomTable, caption: str, path: list[str]) -> int:
        if len(path) > MAX_DEPTH or len(self.rolls) >= MAX_DRAWS:
            raise too_far(path)
        formula = replace(dice_of(table.formula), comment=caption)
        self.rolls.append(self.roller.roll(formula))
        return int(self.rolls[-1]["total"])

    def filled(self, text: str, path: list[str]) -> Iterator[Piece]:
        self.drawn += len(text)
        if self.drawn > MAX_DRAWN:
            raise Refusal(f"One draw can hold {MAX_DRAWN:,} characters.")
        start = 0
        for mention in MENTION.finditer(text):
            name = name_in(mention)
            is_roll = mention["name"] and re.fullmatch(DICE, name.lower())
            if not is_roll and (table := self.tables(name)):
                yield from self.with_rolls(text[start : mention.start()])
                start = mention.end()
                for n in range(int(mention["count"] or 1)):
                    yield ", " * bool(n)
                    yield from self.on([*path, name], table)
        yield from self.with_rolls(text[start:])

    def with_rolls(self, text: str) -> Iterator[Piece]:
        """Double brackets that are neither a table nor a roll stay as typed."""
        for piece in pieces(text, self.dialect):
            yield piece if isinstance(piece, str) else self.roller.roll(piece)


def row_at(rows: list[Row], total: int, name: str) -> Row:
    if row := next((row for row in rows if row.low <= total <= row.high), None):
        return row
    raise Refusal(
        f"{name} has no row for {total}. It runs from {rows[0].numbers} to {rows[-1].numbers}."
    )


def too_far(path: list[str]) -> Refusal:
    names = [name.casefold() for name in path]
    if again := next((n for n, name in enumerate(names) if name in names[:n]), None):
        loop = " → ".join(path[names.index(names[again]) : again + 1])
        return Refusal(f"These tables roll on each other in a loop: {loop}.")
    return Refusal(f"One draw can roll on {MAX_DRAWS} tables, and go {MAX_DEPTH} deep.")
