from collections.abc import Sequence
from typing import Literal

from rules.chat import Mode
from rules.combat import targets
from rules.errors import Refusal
from rules.fields import Values
from rules.game import Game
from rules.moves import Move, Play
from rules.reports import Report
from rules.sheet import Sheet
from rules.turns.combatant import FOES
from sessions.features.combat import joining, lifecycle, turns
from sessions.features.combat.visibility import behind_screen
from sessions.features.offers import limits, offering
from sessions.state.refs import SHARED
from sessions.state.table import Table
from sessions.state.unit_of_work import unit_of
from sessions.writing import audiences, telling
from sessions.writing.action import Action, Choices, Entry, Id, note


class MakeMove(Action):
    """Make one of the game's moves, or take the next step of making a character.

    It is made by a `character`, or by an `actor`: the ref of an NPC or a unit, or "table". With the
    `turn` that the form of a fight or a chase names, it is refused once that turn is over. The GM
    can `overrule` what would stop the actor, such as having surrendered.
    """

    action: Literal["move"] = "move"
    move: str
    character: Id | None = None
    actor: str = ""
    choices: Choices = {}
    mode: Mode = "public"
    to: Id | None = None  # a player to whisper it to
    turn: str | None = None
    overrule: bool | None = None

    def run(self, table: Table) -> Entry:
        ref = self.actor or (f"character:{self.character}" if self.character else SHARED)
        play = table.world.play_as(ref)
        game = table.world.game_of(ref)
        move = game.move(self.move)
        if ref == SHARED and move not in offering.repertoire(table, ref):
            raise Refusal(f"Say who makes “{move.label}”, as `character` or `actor`.", "character")
        exception = self.exception(table, game, move, play.actor)
        if move not in offering.repertoire(table, ref) or not offering.is_open(table, play, move):
            raise Refusal(f"{play.actor.name} can't do that now.")
        sides = move.starts_fight(play) if move.starts_fight else None
        report = self.make(table, game, move, play)
        if sides:
            return start_fight(table, *sides)
        if report is None:
            return note(f"{move.label}: done.", quiet=True)
        entry = telling.told(table, [(ref, report)], again=self if move.may_be_requested else None)
        entry = entry.saying(exception=exception) if exception else entry
        if ref != SHARED and not entry.fact.blind:
            entry = entry.saying(voice=play.actor.name)
        npc = table.world.npc(ref)
        return behind_screen(table, entry) if npc and npc.is_hidden else entry

    def exception(self, table: Table, game: Game, move: Move, actor: Sheet) -> str:
        """What the log must say if this is not how a fight usually goes. Some of it is refused."""
        if (fight := table.world.fight_of(actor.ref)) and fight.record["state"] == "over":
            raise Refusal(f"{actor.name}'s {fight.rules.called} is over.")
        if limits.takes_turn(table, move, actor.ref):
            turns.check_meant(limits.turn_of(table, move, actor.ref), self.turn)
        if hindrance := limits.hindrance(table, move, actor.ref):
            if not (self.overrule and table.is_referee):
                raise Refusal(f"{hindrance}, and can't do that.")
            return f"Overruled: {hindrance}."
        is_free = move in game.fight_moves and turns.is_out_of_turn(table, actor)
        return "Out of turn." if is_free else ""

    def make(self, table: Table, game: Game, move: Move, play: Play) -> Report | None:
        if game.making.due(play.actor):
            table.mode = "public"
            return game.making.take(play, move.id, self.choices)
        audiences.choose(table, self.mode, self.to)
        table.doing = move.label
        if move in game.fight_moves and not lurks(play, move, self.choices):
            if table.world.fight:
                audiences.include_gm(table)
            report = turns.take(table, play.actor, lambda: move.carry_out(play, self.choices))
        else:
            report = move.carry_out(play, self.choices)
        if table.mode == "self" and has_changed_others(table):
            audiences.include_gm(table)
        return report


def lurks(play: Play, move: Move, choices: Values) -> bool:
    """Whether this is a hidden foe's move at no enemy, such as healing, which keeps it hidden."""
    if targets.is_seen(play):
        return False
    enemies = {each.ref for each in targets.enemies(play)}
    options = (o for field in move.fields(play) for o in getattr(field, "options", ()))
    aims = (str(each).rpartition(" ")[2] for each in choices.values())  # "hurt character:3"
    return enemies.isdisjoint([*(each.id for each in options), *aims])


def has_changed_others(table: Table) -> bool:
    return any(table.world.owner_of(ref) != table.me.id for ref in unit_of(table).changed())


def start_fight(table: Table, party: Sequence[Sheet], foes: Sequence[Values]) -> Entry:
    fight = lifecycle.set_up(table, party)
    for values in foes:
        joining.add_npcs(table, fight, values, 1, {"side": FOES})
    return lifecycle.begin(table, fight, table.mode)
