"""Bringing characters and foes into a fight."""

import re
from collections.abc import Sequence

from rules.combat.fight import Fight
from rules.errors import Refusal
from rules.fields import PICTURE, Values
from rules.sheet import Sheet
from rules.turns.combatant import PARTY, Combatant, lettered
from sessions.features.pictures.likeness import new_look
from sessions.state import prep
from sessions.state.refs import id_in
from sessions.state.table import Table
from sessions.state.visibility import LOOK


def new_id(table: Table, fight: Fight) -> str:
    # Not counted up, since a gap would show that there is a hidden foe.
    while (chosen := str(table.luck.roll(1, 999_999)[0])) in fight.order:
        pass
    return chosen


def absent(table: Table, fight: Fight, sheet: Sheet) -> list[Sheet]:
    """This character, or each of their units, if not yet in the fight."""
    present = {fight.record[f"place.{each}.ref"] for each in fight.order}
    fighters = table.world.game_of(sheet.ref).units(sheet) if fight.rules.units else [sheet]
    return [fighter for fighter in fighters if fighter.ref not in present]


def eligible(table: Table, fight: Fight) -> list[Sheet]:
    """The party and, unless sides are warbands, the hirelings."""
    return [*table.world.party(), *([] if fight.rules.units else table.world.hirelings())]


def is_down(fight: Fight, character: Sheet) -> bool:
    return not fight.rules.units and fight.rules.is_down(character)  # a warband has no health


def add_party(table: Table, fight: Fight, party: Sequence[Sheet]) -> None:
    """Whoever is down already takes no part, unless they are brought in."""
    for sheet in party:
        if not is_down(fight, sheet):
            add_character(table, fight, sheet)


def add_character(table: Table, fight: Fight, sheet: Sheet) -> list[Combatant]:
    newcomers = absent(table, fight, sheet)
    side = sheet.ref if fight.rules.units else PARTY
    return [fight.add(new_id(table, fight), {"ref": each.ref, "side": side}) for each in newcomers]


def add_npcs(
    table: Table, fight: Fight, values: Values, count: int, place: Values
) -> list[Combatant]:
    # Hidden ones are lettered apart, or the letters that players see would have gaps.
    alike = [c.sheet.name for c in fight.combatants if c.is_hidden == bool(place.get("hidden"))]
    values = {LOOK: new_look(table), **values}
    names = lettered(values["name"], count, alike)
    added = [fight.add(new_id(table, fight), place, {**values, "name": name}) for name in names]
    for npc in added:
        fight.rules.roll_up(npc.sheet, table.luck)
        fight.rules.tailor(npc.sheet)
    return added


def foe_values(table: Table, fight: Fight, source: str) -> Values:
    """From a row of the chart, or a copy of a sheet, whose own health is then not at stake."""
    if not prep.has_foes(table.game):
        raise Refusal(f"In {table.game.title}, every side is a player's own.", "foe")
    if kept := id_in(source, "npc"):
        values = prep.npc_sheet(table, kept).values
        return {key: value for key, value in values.items() if key != prep.ABOUT.id}
    if character_id := id_in(source, "character"):
        character = table.character(character_id)
        if character.game.making.due(character.sheet):
            raise Refusal(f"{character} is not finished yet.", "foe")
        values = {key: value for key, value in character.values.items() if "@" not in key}
        return {**values, PICTURE: character.portrait_id, LOOK: -character.pk, "_is_copy": True}
    for foe in fight.rules.foes:
        if foe.id == source:
            return dict(foe.values)
    chart = ", ".join(foe.id for foe in fight.rules.foes)
    raise Refusal(f"Pick a foe: {chart or 'a spare'}.", "foe")


def unhide(fight: Fight, combatant: Combatant) -> None:
    fight.settle()
    others = [each.sheet.name for each in fight.seen]
    if combatant.sheet.name in others:
        unlettered = re.sub(" [A-Z]$", "", combatant.sheet.name)
        (combatant.sheet["name"],) = lettered(unlettered, 1, others)
    combatant.place["hidden"] = False
