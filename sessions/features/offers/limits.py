"""What a fight, or a wound, has to say about whether a move can be made."""

from rules.moves import Move
from rules.sheet import Sheet
from sessions.state.table import Table


def turn_of(table: Table, actor: Sheet) -> str:
    """The turn during which this one would act, or nothing if they are in no fight."""
    fight = table.world.fight
    return fight.turn_id if fight and fight.of(actor) else ""


def hindrance(table: Table, move: Move, actor: Sheet) -> str:
    """Why this one can't make this move, unless the GM overrules that."""
    game = table.world.game_of(actor.ref)
    is_in_fight = move in game.fight_moves
    if not game.combat or not (is_in_fight or move.is_strenuous):
        return ""
    if game.combat.is_down(actor):
        return f"{actor.name} is {game.combat.down_as(actor)}"
    fight = table.world.fight if is_in_fight else None
    me = fight.of(actor) if fight else None
    if me and me.place["out"]:
        return f"{actor.name} has {me.place['out']}"
    if fight and me and fight.has_moved(me):
        return f"{actor.name} has had this round's move"
    return ""
