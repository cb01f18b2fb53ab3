from typing import Literal

from django.db.models import Exists

from rules.errors import Refusal
from rules.fields import GIVEN
from rules.fields.items import is_picture
from rules.game import NAME
from sessions.features.characters import history
from sessions.features.characters.actions.editing import set_value
from sessions.features.characters.actions.items import check_room, listed
from sessions.features.characters.actions.making import is_wiped
from sessions.models import Change
from sessions.models.log import part_at
from sessions.state import long_texts
from sessions.state.table import Table
from sessions.writing.action import Action, Entry, Id, note
from sessions.writing.following import followed
from sheets.models import Character


class PutBack(Action):
    """Give a value what it held before one change in a character's history.

    For any part of starting over, the whole sheet is put back.
    """

    action: Literal["put_back"] = "put_back"
    character: Id
    change: Id

    def run(self, table: Table) -> Entry:
        character = table.controlled(self.character)
        found = history.changes(character, table.me.id).filter(pk=self.change)
        if (change := next(long_texts.in_full(found), None)) is None:
            raise Refusal(f"That is not in {character}'s history.")
        if step := start_over_in(change):
            return take_back_start_over(table, character, step)
        if change.field == history.PORTRAIT or is_picture(change.field):
            character.put(change.field, change.before)
            return note(f"{character} has an earlier picture back.", quiet=True)
        if change.field.endswith(history.REMOVED):
            return followed(put_item_back(table, character, change.field), table)
        if (field := history.field_of(character, change)) is None:
            raise Refusal("That can't be put back.")
        value = field.default if change.before is None else change.before
        return followed(set_value(table, character, change.field.partition("@")[0], value), table)


def start_over_in(change: Change) -> Change | None:
    together = history.made_with(change)
    is_first = together.filter(field=NAME.id).exists()  # starting over keeps the name
    return None if is_first else next(filter(history.starts_over, together), None)


def take_back_start_over(table: Table, character: Character, step: Change) -> Entry:
    first = history.made_with(step).earliest("pk")
    since = Change.objects.filter(thing=character.ref, pk__gte=first.pk).order_by("-pk")
    given = Exists(history.on_other_sheets().filter(field__endswith=GIVEN))
    gifts = {part_at(change.field) for change in since.filter(given, makes=True)}
    for change in long_texts.in_full(since):
        if (item := part_at(change.field)) in gifts:
            continue  # its giver no longer has it
        if item and change.makes:  # marked, as any other item that goes
            character.put(f"{item}removed", True)
        elif item and character.values.get(item + GIVEN):
            continue  # someone else has it now
        elif item or is_wiped(character, change.field):
            character.put(change.field, change.before)
    return note(f"{table.me.name} puts {character} back as they were before starting over.")


def put_item_back(table: Table, character: Character, key: str) -> Entry:
    list_id, item_id, _ = key.split(".")
    items = listed(character, list_id)
    if character.values.get(part_at(key) + GIVEN):
        raise Refusal("That was given away, so whoever has it must give it back.")
    check_room(character, items)
    character.put(key, None)
    if (item := character.sheet.item(list_id, item_id)) is None:
        raise Refusal("That is no longer on the sheet.")
    name = item[items.naming.id]
    return note(f"{table.me.name} puts {name} back in {character}'s {items.label.lower()}.")
