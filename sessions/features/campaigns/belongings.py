"""What is a player's in a campaign, passed from one account to another.

Their part in the log takes too long for the writer: `inheriting.py` follows with that.
"""

from typing import Any, NamedTuple

from django.db.models import QuerySet

from accounts.models import Player
from rules.fields import Notes
from sessions.features.board.models import Mark
from sessions.features.characters import placement
from sessions.features.desk import notes
from sessions.features.desk.models import Note
from sessions.features.dice.actions.preferences import MAX_SAVED
from sessions.models import Seat
from sessions.models.small_sheets import KEEPER
from sessions.state.table import Table
from sheets.models import Character


class Move(NamedTuple):
    """With a `witness`, only what they or any GM could already see moves.

    That is the owner who approved a claim, and who may be the claimant too.
    """

    old: int
    new: int
    witness: int | None = None

    @property
    def is_whole(self) -> bool:
        return self.witness is None

    def renumber(self, kind: str, number: int) -> int:
        return self.new if kind in ("player", "asked") and number == self.old else number


def pass_on(table: Table, seat: Seat, move: Move) -> None:
    """The caller saves the seat."""
    Mark.objects.filter(board__campaign=table.campaign, author=move.old).update(author=move.new)
    renumber_in(table.campaign.small_sheets.all(), KEEPER, move)
    pass_notes(table, move)
    pass_waiting_rolls(table, move)
    if move.is_whole or not table.audience.rotates:
        pass_prep(table, move)
    if move.is_whole:
        pass_saved_rolls(seat, move)
        for character in table.placed():
            pass_private_fields(table, character, move)
    take_rolls_out(seat)


def pass_notes(table: Table, move: Move) -> None:
    every = table.campaign.notes.all()
    moving = every if move.witness is None else every.readable_by(move.witness)
    readings = Note.readers.through.objects.filter(note__in=moving)
    has_already = readings.filter(player=move.new).values("note")
    readings.filter(player=move.old, note__in=has_already).delete()
    readings.filter(player=move.old).update(player=move.new)
    notes.pass_on(moving, table.campaign, move.old, move.new)


def pass_waiting_rolls(table: Table, move: Move) -> None:
    rows = table.campaign.pending.all()
    moving = rows if move.is_whole else rows.filter(is_private=False)
    for row in (each for each in moving if move.old in each.script.get("gms", ())):
        row.script["gms"].append(move.new)
        row.save(update_fields=["script"])
    moving.filter(actor=move.old).update(actor=move.new)
    moving.filter(asked=move.old).update(asked=move.new)


def pass_prep(table: Table, move: Move) -> None:
    for rows in (table.campaign.npcs, table.campaign.random_tables):
        rows.filter(author=move.old).update(author=move.new)
    for things in (table.campaign.fights, table.campaign.cards):
        renumber_in(things.all(), "preparer", move)


def renumber_in(things: QuerySet[Any], key: str, move: Move) -> None:
    for thing in things.filter(**{f"values__{key}": move.old}):
        thing.values[key] = move.new
        thing.save(update_fields=["values"])


def pass_private_fields(table: Table, character: Character, move: Move) -> None:
    """They are filed under their writer. If both accounts have written, both texts are kept."""
    values = character.values
    for key in [key for key in values if key.endswith(f"@{move.old}")]:
        new_key = f"{key.partition('@')[0]}@{move.new}"
        text = values.pop(key)
        both = "\n\n".join(filter(None, [values.get(new_key), text]))
        field = character.game.fields.get(key.partition("@")[0])
        if isinstance(field, Notes) and len(both) > field.longest:
            notes.keep(table, move.new, f"{character}: {field.label}", text)
        else:
            values[new_key] = both
        character.save(update_fields=["values"])


def pass_shelf(table: Table, move: Move) -> None:
    """A guest's, whose only way in was the browser that is now the other account's."""
    shelved = Character.objects.filter(owner=move.old, placement__campaign__is_shelf=True)
    characters = list(shelved) if Player.objects.get(pk=move.old).is_guest else []
    for character in characters:
        pass_private_fields(table, character, move)
    passed = Character.objects.filter(pk__in=[each.pk for each in characters])
    passed.update(owner=move.new)
    placement.shelve(table, passed)


def vacate(seat: Seat) -> None:
    """Note who has sat here. Their saved rolls are private, so those must not go with the seat."""
    former, _ = seat.former.get_or_create(player_id=seat.player_id)
    former.rolls += seat.preferences.pop("rolls", [])
    former.save()


def pass_saved_rolls(seat: Seat, move: Move) -> None:
    old = seat.former.get(player=move.old)
    if old.rolls:
        new, _ = seat.former.get_or_create(player_id=move.new)
        new.rolls, old.rolls = new.rolls + old.rolls, []
        new.save()
        old.save()


def take_rolls_out(seat: Seat) -> None:
    """As many of its holder's as fit, one for each name."""
    if (former := seat.former.filter(player=seat.player_id).first()) is None:
        return
    every = seat.preferences.get("rolls", []) + former.rolls
    rolls = list({roll["name"]: roll for roll in every}.values())
    seat.preferences["rolls"], former.rolls = rolls[:MAX_SAVED], rolls[MAX_SAVED:]
    former.save()
