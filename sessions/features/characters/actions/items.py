"""Handling the things on a sheet's lists."""

from typing import Literal

from rules import items as written
from rules import small_sheets
from rules.errors import Refusal
from rules.fields import GIVEN, USES, Items, Text, Values, clean_all
from rules.making import STEP
from rules.sheet import PLACE
from sessions.features.characters.actions.editing import SheetAction
from sessions.models import Change
from sessions.state.refs import id_in
from sessions.state.table import Table
from sessions.writing.action import Entry, Scalar, note
from sessions.writing.following import leading_to
from sheets.models import Character, Holder

TYPED = Text("text", "That", required=True, longest=600)


class AddItem(SheetAction):
    """Add to a list: by its columns' `choices`, or as `text` such as "Mail (2 Armour, bulky)"."""

    action: Literal["add_item"] = "add_item"
    field: str
    choices: dict[str, Scalar] = {}
    text: str | None = None

    def run(self, table: Table) -> Entry:
        holder = self.holder(table)
        items = listed(holder, self.field)
        check_room(holder, items)
        values = self.values(items)
        name = values[items.naming.id]
        is_back = was_taken_off(holder, items, name)
        holder.sheet.add(items.id, **values)
        entry = note(f"{table.me.name} adds {name} to {holder}'s {items.label.lower()}.")
        # What came with a talent stayed when it was taken off, so it must not come twice.
        if not isinstance(holder, Character) or is_back:
            return entry
        table.mode, table.doing = "public", name
        return leading_to(entry, holder.game.grant(table.world.play_as(holder.ref), items, name))

    def values(self, items: Items) -> Values:
        if self.text is None:
            return items.filled(clean_all(items.columns, self.choices))
        if items is small_sheets.NUMBERS:
            return small_sheets.number(TYPED.clean(self.text))
        given = written.typed(items.in_full(TYPED.clean(self.text)), items) | self.choices
        if not any(each.id in given for each in items.columns[1:]):
            given |= items.plain
        return items.new(given)


def was_taken_off(holder: Holder, items: Items, name: str) -> bool:
    """Of a list that is not carried, and not just by starting over."""
    ever = {} if items.is_carried else holder.sheet.items_ever(items.id)
    namesakes = {n: each for n, each in ever.items() if each.get(items.naming.id) == name}
    if not namesakes or not all(each.get("removed") for each in namesakes.values()):
        return False
    removal = f"{items.id}.{max(namesakes)}.removed"
    changes = Change.objects.filter(thing=holder.ref, field__in=[removal, STEP], undone=False)
    return changes.order_by("pk").values_list("field", flat=True).last() == removal


class ItemAction(SheetAction):
    field: str
    item: str

    def run(self, table: Table) -> Entry:
        holder = self.holder(table)
        items = listed(holder, self.field)
        if (item := holder.sheet.item(items.id, self.item)) is None:
            raise Refusal(gone(holder, items, self.item))
        return self.handle(table, holder, items, item)

    def handle(self, table: Table, holder: Holder, items: Items, item: Values) -> Entry:
        raise NotImplementedError


class RemoveItem(ItemAction):
    """Take something off a list."""

    action: Literal["remove_item"] = "remove_item"

    def handle(self, table: Table, holder: Holder, items: Items, item: Values) -> Entry:
        holder.sheet.remove(items.id, self.item)
        name = item[items.naming.id]
        return note(f"{table.me.name} takes {name} off {holder}'s {items.label.lower()}.")


class MoveItem(ItemAction):
    """Move something one place up its list, or down."""

    action: Literal["move_item"] = "move_item"
    direction: Literal["up", "down"]

    def handle(self, table: Table, holder: Holder, items: Items, item: Values) -> Entry:
        order = [each["id"] for each in holder.sheet.items(items.id)]
        place = order.index(self.item) + (1 if self.direction == "down" else -1)
        if 0 <= place < len(order):
            holder.sheet.swap(items.id, self.item, order[place])
        return note(f"{item[items.naming.id]} is moved {self.direction}.", quiet=True)


class UseItem(ItemAction):
    """Tell the table that something is used. If it has uses, that takes one."""

    action: Literal["use_item"] = "use_item"

    def handle(self, table: Table, holder: Holder, items: Items, item: Values) -> Entry:
        name, path = item[items.naming.id], f"{items.id}.{self.item}"
        user = holder if isinstance(holder, Character) else table.me.name
        used = f"{user} uses {name}" + ("" if user is holder else f" ({holder})")
        if not item.get(USES.maximum.id):
            return note(f"{used}.")
        if not item.get(USES.id):
            raise Refusal(f"{name} has no uses left.")
        holder.sheet[f"{path}.{USES.id}"] = left = item[USES.id] - 1
        return note(f"{used}: {left or 'none'} left.")


class GiveItem(ItemAction):
    """Pass something `to` a ref such as "character:3" or "sheet:1". With none, you take it."""

    action: Literal["give_item"] = "give_item"
    to: str = ""

    def handle(self, table: Table, holder: Holder, items: Items, item: Values) -> Entry:
        name, taker = item[items.naming.id], self.taker(table)
        if not items.is_carried:
            raise Refusal(f"{items.label} can't be given away.")
        if taker.ref == holder.ref:
            raise Refusal(f"{taker} has {name} already.")
        theirs = list_for(items, holder, taker)
        check_room(taker, theirs)
        values = {key: value for key, value in item.items() if key not in ("id", PLACE)}
        theirs.naming.clean(name)
        taker.sheet.add(theirs.id, **values)
        holder.sheet.remove(items.id, self.item)
        holder.sheet[f"{items.id}.{self.item}.{GIVEN}"] = True
        if isinstance(holder, Character):
            return note(f"{holder} gives {name} to {taker}.")
        if self.to:
            return note(f"{table.me.name} gives {name} from {holder} to {taker}.")
        return note(f"{taker} takes {name} from {holder}.")

    def taker(self, table: Table) -> Holder:
        if not self.to:
            if mine := table.my_character():
                return mine
            raise Refusal("You have no character in play to take it.")
        taker = table.holder(id_in(self.to, "character"), id_in(self.to, "sheet"))
        if isinstance(taker, Character) and not taker.is_active:
            raise Refusal(f"{taker} is not in play.")
        return taker


def list_for(items: Items, giver: Holder, taker: Holder) -> Items:
    """The same list, so that every column comes along. Plain things can go into any."""
    found = taker.game.fields.get(items.id) if giver.game.family == taker.game.family else None
    if not found and items.id == small_sheets.THINGS.id:
        carried = (each for each in taker.game.lists if each.is_carried)
        found = small_sheets.main_list(taker.game) or next(carried, None)
    if not isinstance(found, Items):
        raise Refusal(f"{taker} has no list that could hold it.")
    return found


def gone(holder: Holder, items: Items, item_id: str) -> str:
    if holder.sheet[f"{items.id}.{item_id}.{GIVEN}"]:
        name = holder.sheet[f"{items.id}.{item_id}.{items.naming.id}"]
        return f"{name} has just gone to someone else."
    return f"That {items.singular} is gone already."


def listed(holder: Holder, field_id: str) -> Items:
    if isinstance(field := holder.game.fields.get(field_id), Items):
        return field
    raise Refusal(f"A {holder.game.title} sheet has no list called “{field_id}”.")


def check_room(holder: Holder, items: Items) -> None:
    if len(holder.sheet.items(items.id)) >= items.most:
        raise items.refusal(f"can hold {items.most}")
