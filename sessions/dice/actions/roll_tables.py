"""The GM's random tables."""

from typing import Literal

from pydantic import PrivateAttr

from rules.chat import Mode
from rules.errors import Refusal
from rules.fields import Notes, Text
from rules.random_tables import MAX_CHARACTERS, RandomTable, Row, draw, read_table
from sessions.log import audiences
from sessions.models import RollTable
from sessions.plumbing import slow
from sessions.state.roster import Right
from sessions.state.table import Table
from sessions.writing.action import Action, Entry, Id, private_note
from sessions.writing.rewriting import Rewrite

NAME = Text("name", "The name", required=True)
TEXT = Notes("text", "A table", longest=MAX_CHARACTERS)
MAX_TABLES = 500


class SaveTable(Rewrite):
    """Make a random table from a pasted list or spreadsheet rows. With `table`, replace one."""

    right = Right.GM
    is_slow = True

    action: Literal["save_table"] = "save_table"
    name: str
    text: str
    table: Id | None = None
    _read: RandomTable = PrivateAttr()

    def prepare(self) -> None:
        try:
            self._read = slow.run(10, read_table, TEXT.clean(self.text))
        except Refusal as refusal:
            raise Refusal(str(refusal), "text") from None

    def run(self, table: Table) -> Entry:
        if not self.table and table.campaign.roll_tables.count() >= MAX_TABLES:
            raise Refusal(f"A campaign can have {MAX_TABLES} tables.")
        row = stored(table, self.table) if self.table else RollTable(campaign=table.campaign)
        self.check_unchanged(row.text)
        row.name, row.text = NAME.clean(self.name), TEXT.clean(self.text)
        row.formula, row.rows = self._read.formula, self._read.rows
        row.save()
        return private_note(table, f"{row} is saved.", table_id=row.pk)


class DeleteTable(Action):
    right = Right.GM

    action: Literal["delete_table"] = "delete_table"
    table: Id

    def run(self, table: Table) -> Entry:
        stored(table, self.table).delete()
        return private_note(table, "The table is deleted.")


class RollOnTable(Action):
    right = Right.GM

    action: Literal["roll_table"] = "roll_table"
    table: Id
    mode: Mode = "public"

    def run(self, table: Table) -> Entry:
        row = stored(table, self.table)
        table.mode, table.doing = self.mode, row.name
        rows = RandomTable(row.formula, tuple(Row(*each) for each in row.rows))
        rolled, pieces = draw(rows, table.house_rules["dialect"], table.dice())
        data = {**rolled, "name": row.name, "pieces": pieces}
        return audiences.shown(table, "draw", data, again=self)


def stored(table: Table, table_id: int) -> RollTable:
    if row := table.campaign.roll_tables.filter(pk=table_id).first():
        return row
    raise Refusal("That table has been deleted.")
