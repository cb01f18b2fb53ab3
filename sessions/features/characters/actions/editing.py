"""Editing a sheet, one value at a time, so that edits to different values never collide."""

from typing import Any, Literal

from pydantic import Field as Bounds

from rules.errors import Refusal
from rules.fields import Counter, Field, Items, Notes, Tally, clean_all
from sessions.errors import Conflict, NotAllowed
from sessions.features.characters.facts import Edited
from sessions.state.table import Table
from sessions.writing.action import Action, Entry, Id, Scalar, note
from sheets.display import Display
from sheets.models import Character


class Edit(Action):
    """Set a value. With `was`, it is refused if somebody else has changed that value since."""

    action: Literal["edit"] = "edit"
    character: Id
    field: str
    value: Scalar
    was: Scalar | None = None

    def run(self, table: Table) -> Entry:
        return set_value(table, table.controlled(self.character), self.field, self.value, self.was)


class Adjust(Action):
    """Move a counter by a step. Steps that are made at the same time all count."""

    action: Literal["adjust"] = "adjust"
    character: Id
    field: str
    by: int = Bounds(ge=-9999, le=9999)

    def run(self, table: Table) -> Entry:
        character = table.controlled(self.character)
        field = character.game.field_at(self.field)
        if not isinstance(field, Counter | Tally):
            raise field.refusal("is not a counter")
        before = character.sheet[self.field]
        moved = character.sheet.move(self.field, field, self.by)
        return edited(table, character, self.field, before, before + moved)


class AddItem(Action):
    """Add to one of a sheet's lists."""

    action: Literal["add_item"] = "add_item"
    character: Id
    field: str
    choices: dict[str, Scalar]

    def run(self, table: Table) -> Entry:
        character = table.controlled(self.character)
        items = listed(character, self.field)
        check_room(character, items)
        columns = clean_all(items.columns, self.choices)
        character.sheet.add(items.id, **items.filled(columns))
        name = columns[items.columns[0].id]
        return note(f"{table.me.name} adds {name} to {character}'s {items.label.lower()}.")


class RemoveItem(Action):
    """Take something off one of a sheet's lists."""

    action: Literal["remove_item"] = "remove_item"
    character: Id
    field: str
    item: str

    def run(self, table: Table) -> Entry:
        character = table.controlled(self.character)
        items = listed(character, self.field)
        if (item := character.sheet.item(items.id, self.item)) is None:
            raise Refusal(f"That {items.singular} is gone already.")
        character.sheet.remove(items.id, self.item)
        name = item[items.columns[0].id]
        return note(f"{table.me.name} takes {name} off {character}'s {items.label.lower()}.")


def set_value(
    table: Table, character: Character, key: str, value: Scalar, was: Scalar | None = None
) -> Entry:
    field = editable(table, character, key)
    stored = character.stored_as(key, field)
    before = character.values.get(stored, field.default)
    after = field.clean(value)
    if was is not None and before not in (after, as_stored(field, was)):
        raise Conflict(f"{field.label} was changed while you were editing it.", before)
    character.put(stored, after)
    return edited(table, character, key, before, after)


def editable(table: Table, character: Character, key: str) -> Field:
    field = character.game.field_at(key)
    item = key.rpartition(".")[0]
    if item and not any(other.startswith(f"{item}.") for other in character.values):
        raise Refusal("That is no longer on the sheet.")
    if isinstance(field, Notes) and field.private and character.owner_id != table.me.id:
        raise NotAllowed(f"{field.label} are for {character}'s player alone.")
    return field


def listed(character: Character, field_id: str) -> Items:
    if isinstance(field := character.game.fields.get(field_id), Items):
        return field
    raise Refusal(f"A {character.game.title} sheet has no list called “{field_id}”.")


def check_room(character: Character, items: Items) -> None:
    if len(character.sheet.items(items.id)) >= items.most:
        raise items.refusal(f"can hold {items.most}")


def as_stored(field: Field, value: Scalar) -> Any:
    try:
        return field.clean(value)
    except Refusal:
        return value


def edited(table: Table, character: Character, key: str, before: Any, after: Any) -> Entry:
    field = character.game.field_at(key)
    label = Display(character).label(key)
    fact = Edited(character=character.pk, name=str(character), label=label)
    if isinstance(field, Notes):
        return Entry(fact, quiet=True, audience=[table.me.id] if field.private else None)
    return Entry(
        fact.but(before=field.show(before), after=field.show(after)), quiet=before == after
    )
