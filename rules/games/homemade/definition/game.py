"""A whole game, and the parts of it that belong to the table."""

import json
import re
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field

from rules.games.homemade.definition.changes import Rule
from rules.games.homemade.definition.moves import GameMove
from rules.games.homemade.definition.parts import (
    Called,
    Name,
    Names,
    Page,
    Part,
    Prose,
    Shown,
    Words,
)
from rules.games.homemade.definition.sheet import Creation, SheetField
from rules.look import Accent, Portrait, Scale
from rules.names import listed, plain
from rules.random_tables import RandomTable, read_table, version1
from rules.random_tables.drawing import mentions

VERSION = 2
VERSIONS = {"1": 1, "2": 2}
TABLE_IN_TEXT = re.compile(r"(?i)(?:(?<=\[\[)|(?<=row\())[^\]:,]+")


class Monster(Part):
    called = "monster"

    name: Called
    stats: Annotated[Words, Shown("Stats", "Such as HP 2d6, Armour 1, Weapons Spear (d8)")] = ""


class Table(Part):
    called = "table"

    name: Called
    entries: Annotated[Page, Shown("Entries", "One a line, with or without ranges", long=True)]

    def read(self) -> RandomTable:
        return read_table(self.entries)

    @cached_property
    def rows(self) -> RandomTable:
        return self.read()


class Version1Table(Table):
    def read(self) -> RandomTable:
        return version1.read(self.entries)


class Shared(Part):
    called = "shared counter"

    name: Called
    id: Name = ""
    maximum: Annotated[int, Field(ge=1, le=9999), Shown("Maximum", "A clock's segments")] = 6
    start: Annotated[int, Field(ge=0, le=9999), Shown("Starts at")] = 0
    removed: bool = False


class FightRules(Part):
    called = "fights"

    health: Annotated[Name, Shown("Health", "A counter")] = ""
    turns: Annotated[
        Literal["", "in order", "by sides", "none"],
        Shown("Turns", "With neither this nor health, the game has no fights"),
    ] = ""
    initiative: Annotated[
        Words, Shown("Initiative", "Such as d20 + @Wits. With none, the party goes first")
    ] = ""
    down: Annotated[Words, Shown("Down when", "Such as @Harm >= 3. Empty: at 0 health")] = ""
    down_as: Annotated[Name, Shown("The word for it")] = "down"
    marks: Annotated[
        Names, Shown("Fields to show on each row", "Such as Stress, Stunned", rare=True)
    ] = ""
    lowest_first: Annotated[bool, Shown("The lowest initiative goes first", rare=True)] = False
    first: Annotated[
        Name, Shown("By sides: the move that decides who goes before the foes", rare=True)
    ] = ""
    each_round: Annotated[bool, Shown("The order is rolled again each round", rare=True)] = False

    @property
    def are_fought(self) -> bool:
        return bool(self.health or self.turns)


class Definition(Part):
    called = "game"

    version: Annotated[Literal[1, 2], BeforeValidator(lambda raw: VERSIONS.get(str(raw), raw))] = 1
    name: Annotated[Name, Shown("Name of the game")]
    id: Name = ""  # the same in every edition, so that characters can pass between them
    extends: Name = ""  # a built-in game, whose sheet the fields are added to
    about: Annotated[Words, Shown("In a sentence")] = ""
    gm: Annotated[Name, Shown("The GM is called", rare=True)] = "GM"
    names: Annotated[Names, Shown("Names for characters", "With commas between", rare=True)] = ""
    rules: Annotated[Page, Shown("Rules page", "In Markdown", long=True)] = ""
    author: Annotated[Words, Shown("By", rare=True)] = ""
    licence: Annotated[Words, Shown("Licence", "Such as CC BY 4.0", rare=True)] = ""
    source: Annotated[Words, Shown("Source", "The address of its rules", rare=True)] = ""
    credit: Annotated[Prose, Shown("Credit in full", "In Markdown", rare=True, long=True)] = ""
    top: Annotated[Names, Shown("Counters at the top of the sheet", rare=True)] = ""
    stats: Annotated[Names, Shown("Stats beneath them", rare=True)] = ""
    summary: Annotated[Names, Shown("Fields in the line under the name", rare=True)] = ""
    accent: Annotated[Accent, Shown("Accent colour", rare=True)] = ""
    portrait: Annotated[Portrait, Shown("Portrait, until one is drawn", rare=True)] = "doodle"
    scale: Annotated[Scale, Shown("One square of a board", "Such as 5 feet", rare=True)] = ""
    field: Annotated[tuple[SheetField, ...], Field(max_length=150), Shown("Sheet")] = ()
    creation: Annotated[
        tuple[Creation, ...], Field(max_length=60), Shown("Making a character")
    ] = ()
    move: Annotated[tuple[GameMove, ...], Field(max_length=200), Shown("Moves")] = ()
    rule: Annotated[tuple[Rule, ...], Field(max_length=30), Shown("Standing rules")] = ()
    fight: Annotated[FightRules, Shown("Fights")] = FightRules()
    monster: Annotated[tuple[Monster, ...], Field(max_length=300), Shown("Monsters")] = ()
    shared: Annotated[tuple[Shared, ...], Field(max_length=20), Shown("Shared counters")] = ()
    table: Annotated[tuple[Table, ...], Field(max_length=80), Shown("Tables")] = ()

    def for_players(self) -> Self:
        live = [each.table for each in self.field if not each.removed]
        used = {plain(name) for names in live for name in (names, *listed(names))}
        rest = json.dumps(self.model_dump(exclude={"table", "rules"}), ensure_ascii=False)
        used |= set(map(plain, TABLE_IN_TEXT.findall(rest)))
        used |= {plain(outcome.table) for move in self.move for outcome in move.outcome}
        unread = {plain(each.name): each for each in self.table}
        while reached := used & unread.keys():  # And those that they roll on.
            texts = [unread.pop(name).entries for name in reached]
            used |= {plain(name) for text in texts for name in mentions(text)}
        tables = tuple(each for each in self.table if plain(each.name) in used)
        return self.model_copy(update={"monster": (), "table": tables})

    def as_meant(self) -> Self:
        """The versions differ only in how a table's entries are read."""
        if self.version == VERSION:
            return self
        tables = tuple(Version1Table(name=each.name, entries=each.entries) for each in self.table)
        return self.model_copy(update={"table": tables})

    def upgraded(self) -> Self:
        """For the builder, in which whatever is typed is read as it is today."""
        if self.version == VERSION:
            return self
        tables = tuple(
            Table(name=each.name, entries=version1.upgraded(each.entries)) for each in self.table
        )
        return self.model_copy(update={"version": VERSION, "table": tables})

    def in_oldest_version(self) -> Self:
        """So that a game that needs nothing new stays the same edition, and opens anywhere."""
        is_alike = all(version1.is_read_alike(each.entries) for each in self.table)
        return self.model_copy(update={"version": 1}) if is_alike else self
