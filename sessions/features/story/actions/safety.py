from typing import Literal

from sessions.features.story.state import PAUSED
from sessions.state.roster import Right
from sessions.state.table import Table
from sessions.writing.action import Action, Entry, Id, note


class Pause(Action):
    """Pause the scene, or let it go on. Who asked is neither shown nor stored.

    With `ends`, the `seq` of a pause, play goes on only if that one is still in force.
    """

    right = None
    is_anonymous = True
    undoable = False

    action: Literal["pause"] = "pause"
    paused: bool = True
    ends: Id | None = None

    def run(self, table: Table) -> Entry:
        # No key is stored, so it is by changing nothing that a resent one does no harm.
        in_force = table.state[PAUSED]
        if self.paused and self.ends is None:
            table.state[PAUSED] = in_force or table.next_seq
            return note("The scene is paused.", quiet=bool(in_force))
        table.roster.require(table.me.id, Right.PLAYER)
        if not in_force or self.ends not in (None, in_force):
            return note("That pause is over already.", quiet=True)
        table.state[PAUSED] = None
        return note("Play goes on.")
