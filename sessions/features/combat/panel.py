from rules.combat.fight import Fight
from rules.sheet import Sheet
from sessions.features.combat import forecasts, joining
from sessions.features.combat.lifecycle import verdict
from sessions.features.combat.rows import Row, rows
from sessions.features.offers import offering
from sessions.page.panel import Context, Panel
from sessions.state import prep
from sessions.state.refs import id_of
from sessions.state.table import Table


def fight_panel(table: Table) -> Context:
    fight = table.world.current_fight if table.is_referee else table.world.fight
    if fight is None:
        return {}
    shown = rows(table, fight)
    is_on = fight.is_on
    context = {
        "fight": id_of(fight.record.ref),
        "rows": shown,
        "is_on": is_on,
        "called": fight.rules.called,
        "by_sides": bool(fight.rules.units),
        "has_foes": prep.has_foes(table.game),
        "latecomers": latecomers(table, fight),
    }
    if not is_on:
        return {**context, "forecast": forecasts.version(table, fight)}
    return {**context, **turn(table, fight, shown)}


def turn(table: Table, fight: Fight, shown: list[Row]) -> Context:
    up = fight.now[1]
    is_decided = fight.is_decided
    mine = [] if is_decided else [row for row in shown if row.is_up and row.is_mine]
    return {
        "round": fight.round_told,
        "turn": fight.turn_id,
        "is_decided": is_decided,
        "has_reward": bool(fight.rules.reward),
        "verdict": verdict(table, fight),
        "up": next((row for row in shown if row.is_up), None),
        "is_my_turn": bool(mine),
        "actors": [
            (row, offering.for_actor(table, "fight", row.ref, True))
            for row in mine
            if not row.has_moved
        ],
        "can_play_foes": bool(mine and up and up.is_npc and fight.rules.tactic),
    }


def latecomers(table: Table, fight: Fight) -> list[tuple[int, str]]:
    return [
        (id_of(sheet.ref), sheet.name + down_mark(fight, sheet))
        for sheet in table.world.party()
        if joining.absent(table, fight, sheet)
        and (
            table.is_referee
            or (table.world.controls(sheet.ref) and not joining.is_down(fight, sheet))
        )
    ]


def down_mark(fight: Fight, sheet: Sheet) -> str:
    return f" ({fight.rules.down_as(sheet)})" if joining.is_down(fight, sheet) else ""


def my_turn(table: Table) -> str:
    """A mark that is different for each turn of this player's, or nothing if it is not theirs."""
    if not (fight := table.world.fight) or fight.is_decided:
        return ""
    _, up = fight.now
    return fight.turn_id if up and table.world.player_of(up.sheet) == table.me.id else ""


PANEL = Panel("fight", {"character", "campaign", "encounter"}, fight_panel)
