"""What a GM can change about an NPC in a fight."""

from collections.abc import Collection
from dataclasses import replace

from rules.fields import Counter, Field, Items, Notes, Number, Toggle
from rules.sheet import Sheet
from rules.turns.combatant import Combatant
from sessions.state.table import Table

SWITCHES = [
    Toggle("hidden", "Hidden"),
    Toggle("veiled", "Stats hidden"),
    Toggle("open", "Health shown"),
]


def editable_fields(table: Table, combatant: Combatant) -> list[Field]:
    """Each with its present value as its default. A computed one is overruled by being set."""
    game, sheet = table.game, combatant.sheet
    # In a built-in game a monster has numbers of its own, and a character's would mean nothing.
    own = game.npc_fields if game.is_homemade else game.foe_fields
    fields = game.fields if sheet["_is_copy"] else own
    found: list[Field] = []
    for field in fields.values():
        if isinstance(field, Items):
            found += item_fields(field, sheet)
        elif not isinstance(field, Notes):
            found.append(replace(field, default=sheet[field.id]))
    computed = game.computed if game.is_homemade and not sheet["_is_copy"] else ()
    return [*found, *(Number(each.id, each.label, default=each.work(sheet)) for each in computed)]


def item_fields(items: Items, sheet: Sheet) -> list[Field]:
    naming, *cells = items.cells
    return [
        replace(
            cell,
            id=f"{items.id}.{item['id']}.{cell.id}",
            label=f"{item[naming.id]}: {cell.label}",
            default=item.get(cell.id, cell.default),
        )
        for item in sheet.items(items.id)
        for cell in cells
    ]


def keep_within(table: Table, foe: Sheet, given: Collection[str]) -> None:
    """A maximum that is lowered takes its counter with it. A counter can't be set above one."""
    for counter in (each for each in table.game.npc_fields.values() if isinstance(each, Counter)):
        most = foe.maximum(counter.id)
        if counter.id in given and foe[counter.id] > most:
            raise counter.refusal(f"can't be over its maximum, which is {most}")
        foe[counter.id] = min(foe[counter.id], most)
