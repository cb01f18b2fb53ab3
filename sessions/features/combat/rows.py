"""A combatant as one viewer may see them. Templates get this, and never the sheet."""

from dataclasses import dataclass
from typing import Any

from rules.combat import targets
from rules.combat.fight import Fight
from rules.turns.combatant import Combatant
from sessions.features.pictures.likeness import picture_url
from sessions.state.table import Table


@dataclass(frozen=True)
class Row:
    id: str
    ref: str
    name: str
    warband: str  # the name of their side, if they are a unit
    picture: str
    colour: int | None  # their player's
    health: tuple[int, int] | None  # None when it is a secret
    state: str
    details: list[str]
    side: str
    conditions: list[dict[str, Any]]
    is_up: bool
    has_moved: bool
    is_able: bool
    is_hidden: bool
    is_mine: bool  # to act for
    may_change: bool


def rows(table: Table, fight: Fight) -> list[Row]:
    _, up = fight.now if fight.is_on else (0, None)
    shown = fight.combatants if table.is_referee else fight.seen
    return [row(table, fight, combatant, up) for combatant in shown]


def row(table: Table, fight: Fight, combatant: Combatant, up: Combatant | None) -> Row:
    sheet = combatant.sheet
    rules = fight.rules
    is_able = fight.is_able(combatant)
    character = table.world.character_of(sheet.ref)
    player = table.roster.members.get(character.owner_id) if character else None
    is_own = player == table.me and not table.is_spectator
    shows_health = table.is_gm or not combatant.is_npc or combatant.place["open"]
    shares_turn = up and (up.side == combatant.side if rules.units else up.id == combatant.id)
    return Row(
        id=combatant.id,
        ref=sheet.ref,
        name=sheet.name,
        warband=str(character) if rules.units else "",
        picture=picture_url(table, sheet),
        colour=player.colour if player else None,
        health=(sheet[rules.health], sheet.maximum(rules.health)) if shows_health else None,
        state=combatant.place["out"] or rules.state(sheet),
        details=[text for text in details(table, fight, combatant) if text],
        side=combatant.side,
        conditions=combatant.place["conditions"],
        is_up=bool(shares_turn and is_able),
        has_moved=fight.has_moved(combatant),
        is_able=is_able,
        is_hidden=combatant.is_hidden,
        is_mine=is_own if character else table.is_referee,
        may_change=table.is_referee or is_own,
    )


def details(table: Table, fight: Fight, combatant: Combatant) -> list[str]:
    sheet, rules = combatant.sheet, fight.rules
    if not combatant.is_npc:
        return [rules.remark(sheet)]
    if not table.is_gm:
        return ["" if combatant.place["veiled"] else rules.describe(sheet), rules.remark(sheet)]
    switches = {"hidden": "hidden", "veiled": "stats hidden"}
    flags = [label for key, label in switches.items() if combatant.place[key]]
    across = targets.suggested(fight, combatant) if fight.is_able(combatant) else None
    return [
        rules.describe(sheet),
        rules.remark(sheet),
        *flags,
        f"→\N{NO-BREAK SPACE}{across.sheet.name}" if across else "",
    ]
