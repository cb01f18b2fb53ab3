from typing import Literal

from rules.errors import Refusal
from rules.game import NAME
from rules.small_sheets import start_hireling
from sessions.errors import NotAllowed
from sessions.features.pictures.likeness import new_look
from sessions.models import SmallSheet
from sessions.models.small_sheets import KEEPER
from sessions.state.limits import check_room_for
from sessions.state.table import Table
from sessions.state.visibility import LOOK
from sessions.writing.action import Action, Entry, Id, note

MAX_SHEETS = 40


@check_room_for.register
def _(small: SmallSheet, table: Table) -> None:
    if len({*table.small_sheets(), small}) > MAX_SHEETS:
        raise Refusal(f"A table can have {MAX_SHEETS} shared sheets and hirelings.")


class AddSheet(Action):
    """Add a sheet that the table shares. A `hireling` is yours to run, and has numbers."""

    action: Literal["add_sheet"] = "add_sheet"
    name: str
    hireling: bool = False

    def run(self, table: Table) -> Entry:
        game, name = table.game, NAME.clean(self.name)
        small = table.store.track(table.campaign.small_sheets.create())
        check_room_for(small, table)
        if self.hireling:
            small.values |= {KEEPER: table.me.id, LOOK: new_look(table, is_person=True)}
            start_hireling(game, game.npc(small.values), table.luck)
        small.values[NAME.id] = name
        told = f"takes on {name}" if self.hireling else f"adds a shared sheet: {name}"
        return note(f"{table.me.name} {told}.", sheet=small.pk)


class SmallSheetAction(Action):
    sheet: Id

    def find(self, table: Table) -> SmallSheet:
        small = table.small_sheet(self.sheet)
        if not table.may_change(small):
            raise NotAllowed(f"Only {small}'s player or the {table.gm_title} can do that.")
        if small.is_stash:
            raise Refusal(f"{small} stays with the table.")
        return small


class HandSheet(SmallSheetAction):
    """Say which `player` runs a sheet. With none, it is the whole table's."""

    action: Literal["hand_sheet"] = "hand_sheet"
    player: Id | Literal[""] = ""

    def run(self, table: Table) -> Entry:
        small = self.find(table)
        if self.player and self.player not in table.roster.players:
            raise Refusal("That player is not at this table.", "player")
        small.put(KEEPER, self.player or None)
        keeper = table.roster.members[self.player].name if self.player else "The whole table"
        return note(f"{keeper} now runs {small}.")


class RemoveSheet(SmallSheetAction):
    """Take a sheet off the table, with all that is on it. Undo brings it back."""

    action: Literal["remove_sheet"] = "remove_sheet"

    def run(self, table: Table) -> Entry:
        small = self.find(table)
        entry = note(f"{table.me.name} removes {small}.")
        small.values.clear()
        return entry
