from typing import Literal

from rules.errors import Refusal
from rules.fields import Text
from sessions.features.desk.state import BOUNDARIES
from sessions.state.roster import Right
from sessions.state.table import Table
from sessions.writing.action import Action, Entry, Id, note

TOPIC = Text("text", "The topic", required=True, longest=200)
MAX_BOUNDARIES = 200


class AddBoundary(Action):
    """Add a line (it stays out of the game) or a veil (it stays off stage), under no name."""

    is_anonymous = True

    action: Literal["add_boundary"] = "add_boundary"
    kind: Literal["line", "veil"]
    text: str

    def run(self, table: Table) -> Entry:
        # No key is stored, so a resent one is known by its words.
        table.campaign.boundaries.get_or_create(kind=self.kind, text=TOPIC.clean(self.text))
        if table.campaign.boundaries.count() > MAX_BOUNDARIES:
            raise Refusal(f"A campaign can have {MAX_BOUNDARIES} lines and veils.", "text")
        # Quiet, since a line in the log would point at whoever has just been typing.
        return note("The lines and veils have changed.", BOUNDARIES, quiet=True)


class RemoveBoundary(Action):
    """Take one off the list. Everyone is told, so that it cannot vanish unnoticed."""

    right = Right.ORGANISER

    action: Literal["remove_boundary"] = "remove_boundary"
    boundary: Id

    def run(self, table: Table) -> Entry:
        if (found := table.campaign.boundaries.filter(pk=self.boundary).first()) is None:
            raise Refusal("That one is gone already.")
        found.delete()
        return note(f"{table.me.name} removes the {found.kind} “{found}”.", BOUNDARIES)
