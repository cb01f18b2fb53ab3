from rules.combat.fight import Fight
from rules.sheet import Sheet
from rules.turns.combatant import AFTER_FOES, PARTY, Combatant
from sessions.errors import NotFound
from sessions.features.combat import forecasts, joining, ranking, rows, turns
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
        "has_foes": prep.has_foes(table.game),
        "latecomers": latecomers(table),
    }
    if not fight.is_on:
        return context | {"forecast": forecasts.version(table, fight)}
    # Nothing here reads whose turn it is, so that a passing turn leaves the panel itself alone.
    return context | {
        "is_decided": fight.is_decided,
        "has_reward": bool(fight.rules.reward),
        "verdict": verdict(table, fight),
    }


@derived
def my_actors(table: Table) -> list[Combatant]:
    """Those for whom this player may move now: with no turns, all of theirs who are able."""
    fight = shown_fight(table)
    may_move = [] if fight.is_decided else fight.up if fight.has_turns else fight.able
    return [each for each in may_move if is_mine(table, each)]


@part("combat/call.html")
def call(table: Table) -> Context:
    if side := sides_call(table):  # the same for everyone
        return {"side": side, "is_mine": False}
    return {"side": "", "is_mine": shown_fight(table).has_turns and bool(my_actors(table))}


def sides_call(table: Table) -> str:
    fight = shown_fight(table)
    if not fight.is_by_sides or fight.is_decided or not fight.up:
        return ""
    first = fight.up[0]
    turn = f"{turns.possessive(turns.side_of(first)).capitalize()} turn"
    if first.side != PARTY:
        return turn
    if len({fight.holder(each.id) for each in fight.able if each.side == PARTY}) == 1:
        return f"{turn}: anyone may go"
    return f"{turn}: those {'after' if first.place['rank'] == AFTER_FOES else 'before'} the foes"


@part("combat/moves.html")
def moves(table: Table) -> Context:
    fight = shown_fight(table)
    mine = [each for each in my_actors(table) if not fight.has_moved(each)]
    can_play = bool(mine and fight.rules.tactic and turns.first_npc_up(fight))
    # Where a whole crowd may act, each one's forms wait in its dialog.
    is_crowd = fight.is_by_sides or not fight.has_turns
    picked = [each for each in mine if each.is_npc and is_crowd]
    return {
        "fight": id_of(fight.record.ref),
        "play_foes": can_play and {"combatant": mine[0].id, "turn": fight.turn_id},
        "says_who": bool(fight.rules.units) or len(mine) > 1,
        "actors": [
            (each.id, each.sheet.name, offering.for_actor(table, "fight", each.sheet.ref, True))
            for each in mine
            if each not in picked
        ],
        "to_pick": [(each.id, each.sheet.name) for each in picked],
    }


@part("combat/passing.html")
def passing(table: Table) -> Context:
    """Buttons that end a turn, each as its words, a name to follow them, and what it sends."""
    fight, mine = shown_fight(table), my_actors(table)
    if not fight.has_turns or not (mine or table.is_referee) or fight.is_decided or not fight.up:
        return {"buttons": []}

    def end(combatant: Combatant, **more: bool) -> Context:
        return {"action": "end_turn", "combatant": combatant.id, "turn": fight.turn_id, **more}

    first = fight.up[0]
    own = [each for each in mine if not (fight.is_by_sides and each.is_npc)]
    buttons = [("End turn", "", end(own[0]))] if own else []
    if table.is_referee and fight.is_by_sides:
        others = [each for each in fight.up if not each.is_npc and each not in own]
        buttons += [("Skip", each.sheet.name, end(each)) for each in others]
        whose = turns.possessive(turns.side_of(first))
        buttons.append((f"End {whose} turn", "", end(first, whole_side=True)))
    elif not own:
        buttons.append(("Skip", turns.whose(table, fight, first), end(first)))
    if table.is_referee and ranking.is_due(fight):
        buttons.insert(0, ("Roll for the order", "", {"action": "roll_round"}))
    return {"buttons": buttons}


def is_mine(table: Table, combatant: Combatant) -> bool:
    """To act for."""
    if (owner := table.world.owner_of(combatant.sheet.ref)) is None:
        return table.is_referee
    return owner == table.me.id and not table.is_spectator


@part("combat/round.html")
def round_told(table: Table) -> Context:
    fight = shown_fight(table)
    return {"called": fight.rules.called, "round": fight.has_turns and fight.round_told}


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


@part("combat/health.html")
def health(table: Table, combatant_id: str) -> Context:
    return {"id": combatant_id, "health": rows.health(table, table.state[FIGHT], combatant_id)}


@derived
def latecomers(table: Table) -> list[tuple[str, int, str]]:
    """For each: whether it is a character or a small sheet, its id, and what to call it."""
    fight = shown_fight(table)
    return [
        (kind_of(sheet.ref), id_of(sheet.ref), sheet.name + down_mark(fight, sheet))
        for sheet in joining.eligible(table, fight)
        if joining.absent(table, fight, sheet)
        and (
            table.is_referee
            or (table.world.controls(sheet.ref) and not joining.is_down(fight, sheet))
        )
    ]


def down_mark(fight: Fight, sheet: Sheet) -> str:
    return f" ({fight.rules.down_as(sheet)})" if joining.is_down(fight, sheet) else ""
