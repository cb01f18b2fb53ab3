"""Giving someone a picture that has been stored."""

from rules.fields import PICTURE
from sessions.features.combat.visibility import behind_screen
from sessions.features.desk.fights import update_copies
from sessions.state.refs import SHARED, id_in
from sessions.state.roster import Right
from sessions.state.table import Table
from sessions.state.visibility import LOOK
from sessions.writing.action import Entry, Id, InnerAction, note


class SetPicture(InnerAction):
    """For the scene, a small sheet or a unit, or for an NPC and all that were added with it."""

    ref: str
    picture: str

    def run(self, table: Table) -> Entry:
        if self.ref == SHARED:
            table.roster.require(table.me.id, Right.REFEREE)
        sheet = table.world.play_as(self.ref).actor
        fight = table.world.fight_of(self.ref)
        alike = [c.sheet for c in fight.combatants if c.sheet[LOOK] == sheet[LOOK]] if fight else []
        before = sheet.own_values()
        for each in (sheet, *alike):
            each[PICTURE] = self.picture
        if id_in(self.ref, "npc"):
            update_copies(table, sheet, before)
        return behind_screen(table, note("A picture is changed.", quiet=True))


class SetPortrait(InnerAction):
    character: Id
    picture: str

    def run(self, table: Table) -> Entry:
        character = table.controlled(self.character)
        character.portrait_id = self.picture
        return note(f"{character} has a new portrait.", quiet=True)
