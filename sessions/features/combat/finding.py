"""The fights and combatants that a player may name."""

from rules.combat.fight import Fight
from rules.errors import Refusal
from rules.turns.combatant import Combatant
from sessions.errors import NotAllowed
from sessions.state.table import Table


def fight_at(table: Table, fight_id: int | None = None) -> Fight:
    """A fight that this player may know of."""
    world = table.world
    fight = world.stored_fight(fight_id) if fight_id else world.current_fight
    if fight is None or not (fight.is_on or (fight.is_being_set_up and table.is_referee)):
        raise Refusal("There is no fight on.")
    return fight


def combatant_in(table: Table, fight: Fight, combatant_id: str) -> Combatant:
    """One whom this player may act for."""
    for combatant in fight.combatants if table.is_referee else fight.seen:
        if combatant.id == combatant_id:
            if table.is_referee or table.world.controls(combatant.sheet.ref):
                return combatant
            raise NotAllowed(
                f"Only {combatant.sheet.name}'s player or the {table.gm_title} can do that."
            )
    raise Refusal("That one is not in the fight.")
