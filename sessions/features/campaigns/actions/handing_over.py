from typing import Literal

from rules.errors import Refusal
from sessions.features.characters import placement
from sessions.features.desk import notes
from sessions.state.table import Table
from sessions.state.topics import SEATS
from sessions.writing.action import Action, Entry, Id, note
from sheets.models import Character


class HandOver(Action):
    """Give a character to another player here. Private notes and the read-only link don't go."""

    undoable = False

    action: Literal["hand_over"] = "hand_over"
    character: Id
    player: Id

    def run(self, table: Table) -> Entry:
        character = table.controlled(self.character)
        heir = table.roster.players.get(self.player)
        if heir is None or heir.id == character.owner_id:
            raise Refusal("Pick another player at this table.", "player")
        if character.status == Character.Status.BINNED:
            raise Refusal(f"{character} is in the bin. Restore them first.")
        placement.check_room(heir.id)
        for field in character.game.fields.values():
            key = character.stored_as(field.id, field)
            if key != field.id and (text := character.values.get(key)):  # or it is out of reach
                notes.keep(table, character.owner_id, f"{character}: {field.label}", text)
        character.owner_id, character.link = heir.id, None
        character.save(update_fields=["owner", "link"])
        if character.status == Character.Status.PLAYING:
            placement.play(table, character)
        return note(f"{table.me.name} hands {character} to {heir.name}.", character.ref, SEATS)
