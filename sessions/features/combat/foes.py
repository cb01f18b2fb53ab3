"""What a GM can change about an NPC in a fight."""

from collections.abc import Collection

from rules.fields import Counter, Field, Items, Notes, Toggle
from rules.sheet import Sheet
from rules.turns.combatant import Combatant
from sessions.state.table import Table

SWITCHES = [
    Toggle("hidden", "Hidden"),
    Toggle("veiled", "Stats hidden"),
    Toggle("open", "Health shown"),
]


def editable_fields(table: Table, combatant: Combatant) -> list[Field]:
    fields = table.game.fields if combatant.sheet["_is_copy"] else table.game.foe_fields
    return [field for field in fields.values() if not isinstance(field, Items | Notes)]


def keep_within(table: Table, foe: Sheet, given: Collection[str]) -> None:
    """A maximum that is lowered takes its counter with it. A counter can't be set above one."""
    for counter in (each for each in table.game.npc_fields.values() if isinstance(each, Counter)):
        most = foe.maximum(counter.id)
        if counter.id in given and foe[counter.id] > most:
            raise counter.refusal(f"can't be over its maximum, which is {most}")
        foe[counter.id] = min(foe[counter.id], most)
