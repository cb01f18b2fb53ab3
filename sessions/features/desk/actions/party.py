from typing import Literal

from pydantic import Field

from rules.errors import Refusal
from rules.fields import Counter, Number
from rules.game import Game
from rules.sheet import Sheet
from sessions.state.roster import Right
from sessions.state.table import Table
from sessions.writing.action import Action, Entry, Id, Many, note


class AdjustParty(Action):
    """Take from or add to one number on several sheets: damage, healing or experience."""

    right = Right.GM
    edits = True

    action: Literal["adjust_party"] = "adjust_party"
    characters: Many[Id] = []
    field: str
    amount: int = Field(ge=1, le=9999)
    direction: Literal["give", "take"]

    def run(self, table: Table) -> Entry:
        field = next((each for each in adjustable(table.game) if each.id == self.field), None)
        if field is None:
            raise Refusal(f"A {table.game.title} sheet has no number “{self.field}”.", "field")
        if not self.characters:
            raise Refusal("Pick at least one character.")
        by = self.amount if self.direction == "give" else -self.amount
        sheets = [table.character(each).sheet for each in dict.fromkeys(self.characters)]
        moves = ", ".join(move(sheet, field, by) for sheet in sheets)
        return note(f"{table.me.name} {self.direction}s {self.amount} {field.label}: {moves}.")


def adjustable(game: Game) -> list[Number]:
    """Pools first, then tallies such as experience, and last the stats, which seldom change."""
    numbers = [field for field in game.own_fields if isinstance(field, Number)]
    return sorted(numbers, key=lambda field: (not isinstance(field, Counter), field.low != 0))


def move(sheet: Sheet, field: Number, by: int) -> str:
    before = sheet[field.id]
    sheet.move(field.id, field, by)
    return f"{sheet.name} {before} → {sheet[field.id]}"
