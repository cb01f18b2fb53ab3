"""Fights that are prepared ahead. They hold only foes, and the party joins as one begins."""

from rules.combat.fight import Fight
from rules.fields import Values
from rules.sheet import Sheet
from sessions.errors import NotFound
from sessions.features.combat import joining
from sessions.state import prep
from sessions.state.table import Table
from sessions.state.visibility import LOOK


def prepared(table: Table, fight_id: int) -> Fight:
    fight = table.world.stored_fight(fight_id)
    if fight is None or not fight.is_being_set_up or not fight.record["preparer"]:
        raise NotFound("That fight has begun, or has been dropped.")
    return fight


def with_party(table: Table, fight: Fight) -> Fight:
    joining.add_party(table, fight, table.world.party())
    return fight


def update_copies(table: Table, npc: Sheet, before: Values) -> None:
    """Pass on what has changed about a kept NPC. Its copies are known by their shared doodle."""
    after = npc.own_values()
    changed = [key for key in before.keys() | after if before.get(key) != after.get(key)]
    for record in prep.fights(table) if table.game.combat else ():  # a new edition may have none
        for copy in (each.sheet for each in prepared(table, record.pk).combatants):
            if copy[LOOK] == npc[LOOK]:
                was = before["name"]
                letter = copy.name.removeprefix(was) if copy.name.startswith(was) else ""
                for key in changed:
                    copy[key] = npc.name + letter if key == "name" else after.get(key)
