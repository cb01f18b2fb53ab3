"""What a fight, or a wound, has to say about whether a move can be made."""

from rules.moves import Move
from sessions.state.table import Table
from sessions.state.viewer import derived


def takes_turn(table: Table, move: Move, ref: str) -> bool:
    return bool(move.round) or move in table.world.game_of(ref).fight_moves


def turn_of(table: Table, move: Move, ref: str) -> str:
    """The turn during which this one would make that move."""
    return move.round(table.world.play_as(ref)) if move.round else turn_in_fight(table, ref)


@derived
def turn_in_fight(table: Table, ref: str) -> str:
    fight = table.world.fight
    return fight.turn_id if fight and fight.of(table.world.sheet(ref)) else ""


@derived
def hindrance(table: Table, move: Move, ref: str) -> str:
    """Why this one can't make this move, unless the GM overrules that."""
    actor, game = table.world.sheet(ref), table.world.game_of(ref)
    is_in_fight = move in game.fight_moves
    if not (is_in_fight or move.is_strenuous):
        return ""
    if state := down_as(table, ref):
        return f"{actor.name} is {state}"
    fight = table.world.fight if is_in_fight else None
    me = fight.of(actor) if fight else None
    if me and me.place["out"]:
        return f"{actor.name} {me.standing}"
    if fight and me and fight.has_moved(me):
        return f"{actor.name} has had this round's move"
    return ""


@derived
def down_as(table: Table, ref: str) -> str:
    actor, rules = table.world.sheet(ref), table.world.game_of(ref).combat
    return rules.down_as(actor) if rules and rules.is_down(actor) else ""
