"""Whom a move can be aimed at, in a fight or out of one."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rules.fields import Choice, Option
from rules.moves import Play
from rules.sheet import Sheet
from rules.turns.combatant import Combatant
from rules.turns.lineup import opposite
from rules.turns.order import TurnOrder

STRANGER = Option("stranger", "Someone else")  # with no sheet, so the GM speaks for them


def ganging_up(fight: TurnOrder[Any], target: Combatant) -> list[Combatant]:
    """Those who are up and have this one as their suggested target."""
    able, up = fight.able, {each.id for each in fight.up}
    own = [each for each in able if each.side == target.side]
    attackers = enumerate(each for each in able if each.side != target.side)
    return [each for n, each in attackers if each.id in up and opposite(n, own).id == target.id]


def enemies(play: Play) -> list[Sheet]:
    """Those of other sides who still stand or, outside a fight, the other characters."""
    fight = play.world.fight
    if fight and (me := fight.of(play.actor)):
        return [each.sheet for each in fight.enemies(me)]
    return [sheet for sheet in play.world.party() if sheet.ref != play.actor.ref]


def friends(play: Play) -> list[Sheet]:
    """The actor's own side, the fallen and the actor included."""
    fight = play.world.fight
    if fight and (me := fight.of(play.actor)):
        return [each.sheet for each in fight.friends(me)]
    party = [*play.world.party(), *play.world.hirelings()]
    return party if any(sheet.ref == play.actor.ref for sheet in party) else [play.actor, *party]


def others(play: Play, health: str) -> list[Sheet]:
    """Everyone else who still stands: in play, or in the fight for all to see."""
    fighting = [each.sheet for each in play.world.fight.able] if play.world.fight else []
    everyone = {sheet.ref: sheet for sheet in (*play.world.party(), *fighting)}
    return [sheet for ref, sheet in everyone.items() if ref != play.actor.ref and sheet[health] > 0]


def is_seen(play: Play) -> bool:
    """For a move that asks someone by the actor's name, which would give a hidden foe away."""
    combatant = play.world.fight.of(play.actor) if play.world.fight else None
    return not (combatant and combatant.is_hidden)


def options(sheets: Sequence[Sheet]) -> list[Option]:
    return [Option(sheet.ref, sheet.name) for sheet in sheets]


def enemy_choice(play: Play) -> Choice:
    choice = Choice.at_first("target", "Target", options(enemies(play)), widget="targets")
    fight = play.world.fight
    me = fight.of(play.actor) if fight else None
    across = fight.across(me) if fight and me else None
    return replace(choice, default=across.sheet.ref) if across else choice


def friend_choice(play: Play) -> Choice:
    """It starts on the one friend who has fallen in the fight, or else on the actor."""
    fight = play.world.fight
    own_side = fight.friends(me) if fight and (me := fight.of(play.actor)) else []
    fallen = [c.sheet for c in own_side if fight and not (c.place["out"] or fight.is_able(c))]
    usual = fallen[0] if len(fallen) == 1 else play.actor
    return Choice("target", "Target", options=options(friends(play)), default=usual.ref)


def is_peace(play: Play) -> bool:
    return play.world.fight is None
