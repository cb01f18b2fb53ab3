"""A combatant as the turn order shows them."""

from dataclasses import dataclass
from typing import Any

from rules.combat.fight import Fight
from rules.turns.combatant import Combatant
from sessions.errors import NotFound
from sessions.features.combat.finding import fight_at
from sessions.features.pictures.likeness import picture_url
from sessions.state.table import Table
from sessions.state.viewer import derived


@dataclass(frozen=True)
class Health:
    points: tuple[int, int] | None  # None when they are a secret, or the game has none
    told: str


@dataclass(frozen=True)
class Row:
    id: str
    ref: str
    name: str
    warband: str  # the name of their side, if they are a unit
    picture: str
    colour: int | None  # their player's
    details: list[str]
    conditions: list[dict[str, Any]]
    is_up: bool
    has_moved: bool
    is_able: bool
    is_hidden: bool


@derived
def place_of(table: Table, fight_id: int | None, combatant_id: str) -> tuple[Fight, Combatant]:
    fight = fight_at(table, fight_id)
    if (combatant := fight.get(combatant_id)) is None:
        raise NotFound("That one is not in the fight.")
    return fight, combatant


def points(table: Table, fight: Fight, combatant: Combatant) -> tuple[int, int] | None:
    sheet, health = combatant.sheet, fight.rules.health
    is_shown = health and (table.is_gm or not combatant.is_npc or combatant.place["open"])
    return (sheet[health], sheet.maximum(health)) if is_shown else None


def health(table: Table, fight_id: int | None, combatant_id: str) -> Health:
    fight, combatant = place_of(table, fight_id, combatant_id)
    shown = points(table, fight, combatant)
    if shown and (fight.is_able(combatant) or combatant.is_hidden):
        return Health(shown, f"{shown[0]}/{shown[1]}")
    return Health(shown, combatant.place["out"] or fight.rules.state(combatant.sheet))


def row(table: Table, fight_id: int | None, combatant_id: str) -> Row:
    fight, combatant = place_of(table, fight_id, combatant_id)
    sheet = combatant.sheet
    rules = fight.rules
    is_able = fight.is_able(combatant)
    character = table.world.character_of(sheet.ref)
    player = table.world.member_of(sheet.ref)
    return Row(
        id=combatant.id,
        ref=sheet.ref,
        name=sheet.name,
        warband=str(character) if rules.units else "",
        picture=picture_url(table, sheet.ref),
        colour=player.colour if player else None,
        details=[text for text in details(table, fight, combatant) if text],
        conditions=combatant.place["conditions"],
        is_up=fight.is_on and fight.is_up(combatant),
        has_moved=is_able and fight.has_moved(combatant),
        is_able=is_able,
        is_hidden=combatant.is_hidden,
    )


def details(table: Table, fight: Fight, combatant: Combatant) -> list[str]:
    sheet, rules = combatant.sheet, fight.rules
    if not combatant.is_npc:
        return [rules.remark(sheet)]
    if not table.is_gm:
        return ["" if combatant.place["veiled"] else rules.describe(sheet), rules.remark(sheet)]
    switches = {"hidden": "hidden", "veiled": "stats hidden"}
    flags = [label for key, label in switches.items() if combatant.place[key]]
    is_aiming = fight.has_turns and fight.is_able(combatant)
    across = fight.across(combatant) if is_aiming else None
    return [
        rules.describe(sheet),
        rules.remark(sheet),
        *flags,
        f"→\N{NO-BREAK SPACE}{across.sheet.name}" if across else "",
    ]
