"""Keeping random tables, and rolling on them."""

import re
from dataclasses import asdict
from itertools import count
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, PrivateAttr

from rules.chat import Mode
from rules.errors import Refusal
from rules.fields import Notes, Text
from rules.random_tables import MAX_PASTE, Corrections, Seen, tables_in
from rules.random_tables.drawing import renamed
from sessions.errors import NotAllowed
from sessions.features.dice import random_tables
from sessions.features.dice.models import RandomTableRecord
from sessions.plumbing import process_pool
from sessions.plumbing.text import folded
from sessions.state.roster import Right
from sessions.state.table import Table
from sessions.writing.action import Action, Entry, Id, private_note
from sessions.writing.rewriting import Rewrite

NAME = Text("name", "The name", required=True)
TEXT = Notes("text", "A paste", longest=MAX_PASTE)
MAX_TABLES = 500
SECONDS = 15

OrBlank = BeforeValidator(lambda raw: None if raw == "" else raw)


class SaveTable(Rewrite):
    """Make a random table from pasted text. With `table`, replace one.

    `dice`, `headings`, `columns` and `is_list` correct how it is read. Text that holds several
    tables makes them all, named by their headings, or those whose places from 0 are in `only`.
    """

    right = Right.GM
    is_slow = True

    action: Literal["save_table"] = "save_table"
    name: str = ""
    text: str
    table: Id | None = None
    dice: Annotated[str, Field(max_length=100)] = ""
    headings: Annotated[Annotated[int, Field(ge=0, le=20)] | None, OrBlank] = None
    columns: Literal["", "together", "separately"] = ""
    is_list: bool = False
    only: Annotated[list[int], Field(max_length=2 * MAX_TABLES)] | None = None
    _found: list[Seen] = PrivateAttr()

    @property
    def corrections(self) -> Corrections:
        return Corrections(self.dice.strip(), self.headings, self.columns, self.is_list)

    def look_over(self) -> list[Seen]:
        try:
            text = TEXT.clean(self.text)
            return process_pool.run(SECONDS, tables_in, text, self.corrections, bool(self.table))
        except Refusal as refusal:
            raise Refusal(str(refusal), "text") from None

    def prepare(self, table: Table) -> None:
        self._found = self.look_over()

    def run(self, table: Table) -> Entry:
        row = stored(table, self.table) if self.table else new_row(table)
        if len(self._found) > 1:
            return self.save_all(table)
        (seen,) = self._found
        self.check_unchanged(row.name, row.text)
        check_room(table, 0 if self.table else 1)
        fill(row, seen)
        name = NAME.clean(self.name or seen.name)
        others = table.campaign.random_tables.exclude(pk=self.table or 0)
        taken = others.values_list("name", flat=True)
        row.name = name if name == row.name else unused(name, set(map(folded, taken)))
        row.corrections, row.author_id = asdict(self.corrections), table.me.id
        row.save()
        return private_note(table, f"{row} is saved.", table_id=row.pk)

    def save_all(self, table: Table) -> Entry:
        """Those that are there already are left out, so that a chapter can be pasted again."""
        chosen = [each for n, each in enumerate(self._found) if self.only is None or n in self.only]
        if not chosen:
            raise Refusal("Tick the tables to save.", "text")
        taken = set(map(folded, table.campaign.random_tables.values_list("name", flat=True)))
        there = saved_before(table, {folded(each.name) for each in chosen})
        new = [each for each in chosen if (folded(each.name), folded(each.text)) not in there]
        names = {folded(s.name): there.get((folded(s.name), folded(s.text)), "") for s in chosen}
        for seen in new:
            names[folded(seen.name)] = name = unused(seen.name, taken)
            taken.add(folded(name))

        def saved_as(name: str) -> str:
            """The chapter's tables still roll on each other, though a name was taken."""
            return other if folded(other := names.get(folded(name), name)) != folded(name) else name

        rows = [new_row(table, name=NAME.clean(names[folded(seen.name)])) for seen in new]
        for row, seen in zip(rows, new, strict=True):
            fill(row, seen, blame=f"{seen.name}: ")
            row.text = renamed(row.text, saved_as)
            row.rows = [each._replace(text=renamed(each.text, saved_as)) for each in row.rows]
        check_room(table, len(rows))
        RandomTableRecord.objects.bulk_create(rows)
        ids = [row.pk for row in rows]
        return private_note(table, f"Tables saved: {len(rows)}.", table_ids=ids)


def new_row(table: Table, name: str = "") -> RandomTableRecord:
    usual = asdict(Corrections())
    return RandomTableRecord(
        campaign=table.campaign, author_id=table.me.id, name=name, corrections=usual
    )


def saved_before(table: Table, chapter: set[str]) -> dict[tuple[str, str], str]:
    """Each table's name, by the name and text that it had if it came from this chapter."""

    def as_pasted(name: str) -> str:
        first = re.sub(r" \d+$", "", name)
        return first if folded(first) in chapter and folded(name) not in chapter else name

    rows = table.campaign.random_tables.defer("rows")
    return {
        (folded(as_pasted(row.name)), folded(renamed(row.text, as_pasted))): row.name
        for row in rows
        if random_tables.may_see(table, row)
    }


def unused(name: str, taken: set[str]) -> str:
    """Tables are called for by name, so a second Loot is Loot 2."""
    numbered = (f"{name[:75]} {n}" if n > 1 else name for n in count(1))
    return next(each for each in numbered if folded(each) not in taken)


def fill(row: RandomTableRecord, seen: Seen, blame: str = "") -> None:
    if seen.reading is None:
        raise Refusal(blame + seen.problem, "text")
    row.text, row.formula, row.rows = seen.text, seen.reading.table.formula, seen.reading.table.rows


def check_room(table: Table, more: int) -> None:
    if table.campaign.random_tables.count() + more > MAX_TABLES:
        raise Refusal(f"A campaign can have {MAX_TABLES} tables.")


class DeleteTable(Action):
    right = Right.GM

    action: Literal["delete_table"] = "delete_table"
    table: Id

    def run(self, table: Table) -> Entry:
        stored(table, self.table).delete()
        return private_note(table, "The table is deleted.")


class OpenTable(Action):
    """Let the players read a table and roll on it, or no longer. The game's own go by `name`."""

    right = Right.GM

    action: Literal["open_table"] = "open_table"
    table: Id | None = None
    name: str = ""
    is_open: bool = True

    def run(self, table: Table) -> Entry:
        listed, campaign = random_tables.pick(table, self.table, self.name), table.campaign
        if listed.id:
            row = stored(table, listed.id)
            row.is_open, row.author_id = self.is_open, table.me.id
            row.save(update_fields=["is_open", "author"])
        else:
            others = [name for name in campaign.open_tables if name != listed.name]
            campaign.open_tables = others + [listed.name] * self.is_open
            campaign.save(update_fields=["open_tables"])
        state = "open" if self.is_open else "closed"
        return private_note(table, f"{listed.name} is {state} to the players.", campaign.ref)


class RollOnTable(Action):
    """Roll on a `table`, or on the game's own by `name`. With `number`, look that row up."""

    action: Literal["roll_table"] = "roll_table"
    table: Id | None = None
    name: str | None = None
    number: Annotated[int, Field(gt=-(10**7), lt=10**7)] | None = None
    mode: Mode = "public"
    to: Id | None = None

    def run(self, table: Table) -> Entry:
        listed = random_tables.pick(table, self.table, self.name or "")
        return random_tables.draw(table, listed, self.number, self.mode, self.to, again=self)


def stored(table: Table, table_id: int) -> RandomTableRecord:
    row = table.campaign.random_tables.filter(pk=table_id).first()
    if not row or not random_tables.may_see(table, row):
        raise Refusal("That table has been deleted.")
    if not random_tables.may_change(table, row):
        raise NotAllowed(f"That table is another {table.gm_title}'s.")
    return row
