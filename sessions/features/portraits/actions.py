"""Giving someone a picture that has been stored."""

from rules.errors import Refusal
from rules.fields import PICTURE
from sessions.features.combat.visibility import behind_screen
from sessions.features.desk.fights import update_copies
from sessions.features.story.state import SCENE, SESSIONS
from sessions.state.refs import SHARED, id_in
from sessions.state.roster import Right
from sessions.state.table import Table
from sessions.state.visibility import LOOK
from sessions.writing.action import Entry, Id, InnerAction, note


def which_scene(table: Table) -> str:
    """Their numbers start again with each session."""
    scene = table.state[SCENE]
    return f"{table.state[SESSIONS] or 0}.{scene['number'] if scene else 0}"


class SetPicture(InnerAction):
    """For the scene, a small sheet or a unit, or for an NPC and all that were added with it."""

    ref: str
    picture: str
    scene: str | None = None  # the one that it was made for

    def run(self, table: Table) -> Entry:
        if self.ref == SHARED:
            table.roster.require(table.me.id, Right.REFEREE)
            if self.scene not in (None, which_scene(table)):
                raise Refusal("That scene is over. Open Picture again for the new one.")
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
