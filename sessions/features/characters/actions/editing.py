"""Editing a sheet, one value at a time, so that edits to different values never collide."""

from typing import Any, Literal

from pydantic import Field as Bounds

from rules.errors import Refusal
from rules.fields import GIVEN, USES, Counter, Field, Notes, Tally
from rules.sheet import Sheet
from sessions.errors import Conflict, NotAllowed
from sessions.features.characters.facts import Edited
from sessions.state.table import Table
from sessions.writing.action import Action, Entry, Id, Scalar
from sheets.display import Display
from sheets.models import Character, Holder


class SheetAction(Action):
    """For a `character`, or a `sheet` such as the stash."""

    edits = True

    character: Id | None = None
    sheet: Id | None = None

    def holder(self, table: Table) -> Holder:
        holder = table.holder(self.character, self.sheet)
        if not table.world.controls(holder.ref):
            raise NotAllowed(f"Only {holder}'s player or the {table.gm_title} can do that.")
        return holder


class Edit(SheetAction):
    """Set a value. With `was`, it is refused if somebody else has changed that value since."""

    action: Literal["edit"] = "edit"
    field: str
    value: Scalar
    was: Scalar | None = None

    def run(self, table: Table) -> Entry:
        return set_value(table, self.holder(table), self.field, self.value, self.was)


class Adjust(SheetAction):
    """Move a counter by a step. Steps that are made at the same time all count."""

    action: Literal["adjust"] = "adjust"
    field: str
    by: int = Bounds(ge=-9999, le=9999)

    def run(self, table: Table) -> Entry:
        holder = self.holder(table)
        field = editable(table, holder, self.field)
        if not isinstance(field, Counter | Tally):
            raise field.refusal("is not a counter")
        if (before := holder.sheet[self.field]) is None:
            raise Refusal("That is no longer on the sheet.")
        moved = holder.sheet.move(self.field, field, self.by)
        return edited(table, holder, self.field, before, before + moved)


def set_value(
    table: Table, holder: Holder, key: str, value: Scalar, was: Scalar | None = None
) -> Entry:
    field = editable(table, holder, key)
    stored = holder.stored_as(key, field)
    before = holder.values.get(stored, field.default)
    after = field.clean(value)
    if was is not None and before not in (after, as_stored(field, was)):
        raise Conflict(f"{field.label} was changed while you were editing it.", before)
    holder.put(stored, after)
    if field in (USES, USES.maximum):
        fit_uses(holder.sheet.part(key.rpartition(".")[0], {}), field, before)
    return edited(table, holder, key, before, after)


def fit_uses(item: Sheet, changed: Field, before: int) -> None:
    """No item has more uses than it can, and a fresh one stays full."""
    left, most = item[USES.id] or 0, item[USES.maximum.id] or 0
    if changed == USES:
        item[USES.maximum.id] = max(left, most)
    else:
        item[USES.id] = most if left >= before else min(left, most)


def editable(table: Table, holder: Holder, key: str) -> Field:
    field = holder.game.field_at(key)
    item = key.rpartition(".")[0]
    if item and not any(other.startswith(f"{item}.") for other in holder.values):
        raise Refusal("That is no longer on the sheet.")
    if item and holder.sheet[f"{item}.{GIVEN}"]:
        raise Refusal("That has just gone to someone else.")
    is_own = isinstance(holder, Character) and holder.owner_id == table.me.id
    if isinstance(field, Notes) and field.private and not is_own:
        raise NotAllowed(f"{field.label} are for {holder}'s player alone.")
    return field


def as_stored(field: Field, value: Scalar) -> Any:
    try:
        return field.clean(value)
    except Refusal:
        return value


def edited(table: Table, holder: Holder, key: str, before: Any, after: Any) -> Entry:
    field = holder.game.field_at(key)
    label = Display(holder).label(key)
    fact = Edited(name=str(holder), label=label)
    if isinstance(holder, Character):
        fact = fact.but(character=holder.pk)
    if isinstance(field, Notes):
        return Entry(fact, quiet=True, audience=[table.me.id] if field.private else None)
    return Entry(
        fact.but(before=field.show(before), after=field.show(after)), quiet=before == after
    )
