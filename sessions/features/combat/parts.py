from rules.combat.fight import Fight
from rules.sheet import Sheet
from rules.turns.combatant import Combatant
from sessions.errors import NotFound
from sessions.features.combat import forecasts, joining, rows, turns
from sessions.features.combat.lifecycle import verdict
from sessions.features.offers import offering
from sessions.parts.registry import Context, panel, part
from sessions.state import prep
from sessions.state.keys import FIGHT
from sessions.state.refs import id_of, kind_of
from sessions.state.table import Table
from sessions.state.viewer import derived


def shown_fight(table: Table) -> Fight:
    if (fight := table.world.current_fight) is None:
        raise NotFound("There is no fight on.")
    return fight


@panel
def fight(table: Table) -> Context:
    fight = table.world.current_fight
    if fight is None or not (fight.is_on or fight.is_being_set_up):
        return {}
    context = {
        "fight": id_of(fight.record.ref),
        "is_on": fight.is_on,
        "called": fight.rules.called,
        "by_sides": bool(fight.rules.units),
        "has_foes": prep.has_foes(table.game),
        "latecomers": latecomers(table),
    }
    return context | (
        turn(table, fight) if fight.is_on else {"forecast": forecasts.version(table, fight)}
    )


def turn(table: Table, fight: Fight) -> Context:
    up = up_now(table)
    mine = [] if fight.is_decided else [each for each in up if is_mine(table, each)]
    may_end = bool(mine or (up and table.is_referee))
    return {
        "is_decided": fight.is_decided,
        "has_reward": bool(fight.rules.reward),
        "verdict": verdict(table, fight),
        "is_my_turn": bool(mine),
        "up": may_end and {"id": up[0].id, "name": turns.whose(table, fight, up[0])},
        "turn": may_end and fight.turn_id,
        "actors": [
            (each.id, each.sheet.name, offering.for_actor(table, "fight", each.sheet.ref, True))
            for each in mine
            if not fight.has_moved(each)
        ],
        "can_play_foes": bool(mine and mine[0].is_npc and fight.rules.tactic),
    }


@derived
def up_now(table: Table) -> list[Combatant]:
    """One or, where units fight, a whole side."""
    fight = shown_fight(table)
    return [each for each in fight.combatants if fight.is_up(each)]


def is_mine(table: Table, combatant: Combatant) -> bool:
    """To act for."""
    if (owner := table.world.owner_of(combatant.sheet.ref)) is None:
        return table.is_referee
    return owner == table.me.id and not table.is_spectator


@part("combat/round.html")
def round_told(table: Table) -> Context:
    fight = shown_fight(table)
    return {"called": fight.rules.called, "round": fight.round_told}


@part("combat/order.html")
def order(table: Table) -> Context:
    fight = shown_fight(table)
    return {
        "lines": [
            (each.id, table.is_referee or is_mine(table, each), warband(table, fight, each))
            for each in fight.combatants
        ]
    }


def warband(table: Table, fight: Fight, unit: Combatant) -> Context | None:
    if not fight.rules.units or not (character := table.world.character_of(unit.side)):
        return None
    return {"character": character, "player": table.roster.members.get(character.owner_id)}


@part("combat/row.html")
def row(table: Table, combatant_id: str, may_change: bool) -> Context:
    row = rows.row(table, table.state[FIGHT], combatant_id)
    return {"row": row, "may_change": may_change, "fight": table.state[FIGHT]}


@derived
def latecomers(table: Table) -> list[tuple[str, int, str]]:
    """For each: whether it is a character or a small sheet, its id, and what to call it."""
    fight = shown_fight(table)
    hired = [each.sheet for each in table.small_sheets() if joining.can_fight(fight, each)]
    return [
        (kind_of(sheet.ref), id_of(sheet.ref), sheet.name + down_mark(fight, sheet))
        for sheet in (*table.world.party(), *hired)
        if joining.absent(table, fight, sheet)
        and (
            table.is_referee
            or (table.world.controls(sheet.ref) and not joining.is_down(fight, sheet))
        )
    ]


def down_mark(fight: Fight, sheet: Sheet) -> str:
    return f" ({fight.rules.down_as(sheet)})" if joining.is_down(fight, sheet) else ""
