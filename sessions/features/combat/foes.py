"""What a GM can change about an NPC in a fight."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from rules.combat.rules import Combat
from rules.fields import Choice, Computed, Counter, Field, Items, Notes, Number, Toggle, with_maxima
from rules.game import NAME, Game
from rules.sheet import Sheet
from rules.turns.combatant import Combatant
from sessions.state.table import Table

SWITCHES = [
    Toggle("hidden", "Hidden"),
    Toggle("veiled", "Stats hidden"),
    Toggle("open", "Health shown"),
]


def switches(rules: Combat) -> list[Toggle]:
    return [each for each in SWITCHES if rules.health or each.id != "open"]


def summary(game: Game, foe: Sheet) -> str:
    """A foe's numbers as it arrives, for the GM."""
    assert game.combat is not None
    health = game.foe_fields.get(game.combat.health)
    at_most = f"{foe.maximum(health.id)} {health.label}" if health else ""
    return " · ".join(filter(None, [game.combat.describe(foe), at_most]))


def editable_fields(table: Table, combatant: Combatant) -> list[Field]:
    """Each with its present value as its default. A computed one is overruled by being set."""
    game, sheet = table.game, combatant.sheet
    # In a built-in game a monster has numbers of its own, and a character's would mean nothing.
    own = game.npc_fields if game.is_homemade else game.foe_fields
    fields = game.fields if sheet["_is_copy"] else own
    taken = {each.id for each in SWITCHES}  # one form holds both
    singles = [f for f in fields.values() if not isinstance(f, Items | Notes) and f.id not in taken]
    pools = with_maxima([each for each in singles if isinstance(each, Counter)])
    in_order = dict.fromkeys(each.id for each in (NAME, *pools, *singles))
    computed = game.computed if game.is_homemade and not sheet["_is_copy"] else ()
    lists = (each for each in fields.values() if isinstance(each, Items))
    return [
        *(standing_at(fields[key], sheet[key]) for key in in_order),
        *(overruling(each, sheet) for each in computed if each.id not in taken),
        *(field for items in lists for field in item_fields(items, sheet)),
    ]


def standing_at(field: Field, value: Any) -> Field:
    if isinstance(field, Choice):
        return replace(field, default=value, widget="menu")
    return replace(field, default=value)


class Overruling(Number):
    def clean(self, raw: object) -> Any:
        return None if raw == "" else super().clean(raw)


def overruling(computed: Computed, sheet: Sheet) -> Field:
    hint = "Worked out" if sheet[computed.id] is None else "Empty it to have it worked out"
    return Overruling(computed.id, computed.label, hint=hint, default=computed.work(sheet))


def item_fields(items: Items, sheet: Sheet) -> list[Field]:
    naming, *cells = items.cells
    return [
        replace(
            standing_at(cell, item.get(cell.id, cell.default)),
            id=f"{items.id}.{item['id']}.{cell.id}",
            label=f"{item[naming.id]}: {cell.label}",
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
