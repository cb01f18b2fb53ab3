"""Who can have a token, and how it looks."""

from typing import NamedTuple

from sessions.features.board import visibility
from sessions.features.combat import rows
from sessions.features.pictures.likeness import picture_url
from sessions.state.refs import id_of
from sessions.state.table import Table
from sessions.state.viewer import derived
from sheets.models import Character


class Face(NamedTuple):
    ref: str
    name: str
    picture: str
    colour: int | None
    player: int | None  # who may move it, besides whoever runs the game
    is_shared: bool = False  # so any player may move it
    is_up: bool = False
    is_down: bool = False
    is_secret: bool = False  # the players have not met them yet
    figures: int | None = None
    health: tuple[int, int] | None = None
    is_health_secret: bool = False
    fills_up: bool = False  # its health does, as wounds do
    conditions: tuple[str, ...] = ()
    dialog: str = ""  # the address of its health and conditions


def known(table: Table) -> dict[str, str | None]:
    """By ref, all whom this viewer knows of, each with their id in the fight if they are in it."""
    fight = table.world.current_fight if table.is_referee else table.world.fight
    combatants = (fight.combatants if table.is_referee else fight.seen) if fight else []
    party: dict[str, str | None] = {each.ref: None for each in table.playing()}
    return party | {each.sheet.ref: each.id for each in combatants}


def is_own(table: Table, ref: str) -> bool:
    return table.is_referee or table.world.controls(ref)


def face(table: Table, ref: str, combatant_id: str | None) -> Face:
    """Health and the turn change far more often than the rest."""
    plain, fight = likeness(table, ref, combatant_id), table.world.current_fight
    if not fight or not (combatant := fight.get(combatant_id) if combatant_id else None):
        character = table.world.character_of(ref)
        return plain._replace(health=health_of(character) if character else None)
    is_unit = bool(fight.rules.units and table.world.character_of(ref))
    return plain._replace(
        is_up=fight.is_on and fight.is_up(combatant),
        is_down=not fight.is_able(combatant) and not combatant.is_hidden,
        figures=combatant.sheet[fight.rules.health] if is_unit else None,
        health=None if is_unit else rows.points(table, fight, combatant),
    )


@derived
def likeness(table: Table, ref: str, combatant_id: str | None) -> Face:
    player = table.world.member_of(ref)
    colour, player_id = (player.colour, player.id) if player else (None, None)
    name = table.world.sheet(ref).name
    fills_up = bool((rules := table.game.combat) and rules.fills_up)
    is_shared = not player and table.world.small_sheet_of(ref) is not None
    plain = Face(
        ref, name, picture_url(table, ref), colour, player_id, is_shared, fills_up=fills_up
    )
    fight = table.world.current_fight
    if not fight or not (combatant := fight.get(combatant_id) if combatant_id else None):
        return plain
    return plain._replace(
        is_secret=not visibility.is_public(table, ref),
        is_health_secret=combatant.is_npc and not combatant.place["open"],
        conditions=tuple(each["text"] for each in combatant.place["conditions"]),
        dialog=f"fights/{id_of(fight.record.ref)}/combatants/{combatant.id}/",
    )


def health_of(character: Character) -> tuple[int, int] | None:
    rules, sheet = character.game.combat, character.sheet
    if not rules or not rules.health or rules.units:
        return None
    return sheet[rules.health], sheet.maximum(rules.health)
