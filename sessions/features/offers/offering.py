"""A game's moves, as the forms that a page shows for them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from django.utils.text import slugify

from rules.errors import Refusal
from rules.fields import Field
from rules.game import Game
from rules.moves import Button, Move, Play
from sessions.features.combat import turns
from sessions.state.refs import SHARED, part_of
from sessions.state.table import Table
from sheets.models import Character


@dataclass(frozen=True)
class MoveForm:
    id: str
    actor: str
    move: Move
    inputs: Sequence[Field]
    button: Button
    is_folded: bool
    turn: str | None = None  # for a move of a fight, the turn that the form is meant for
    hindrance: str = ""  # what the GM would have to overrule

    @property
    def has_preview(self) -> bool:
        return self.move.button is not None


def repertoire(table: Table, play: Play, game: Game) -> list[Move]:
    """The moves that are meant for an actor of this kind."""
    if step := game.making.due(play.actor):
        return [step.move]
    if play.actor.ref == SHARED:
        return list(game.shared_moves)
    if piece := table.world.piece(play.actor.ref):
        return list(piece[0].moves)
    if part_of(play.actor.ref):  # an NPC or a unit
        others = (move for move in game.moves if move.may_be_requested or move.for_npcs)
        return [*game.fight_moves, *(() if game.unit_list else others)]
    return [*game.moves, *(() if game.unit_list else game.fight_moves)]


def open_to(table: Table, play: Play, game: Game) -> list[Move]:
    """The moves that this player may have this actor make now."""
    moves = [move for move in repertoire(table, play, game) if move.offered(play)]
    if table.is_referee:
        return moves
    return [m for m in moves if not m.for_gm and not turns.hindrance(table, game, m, play.actor)]


def offered(table: Table, character: Character) -> list[MoveForm]:
    """For a sheet. Attacks are folded away here, and in a fight they move to its panel."""
    play = table.play(character)
    game = character.game
    fight = table.world.fight
    is_fighting = bool(fight and fight.of(play.actor))
    has_panel = character == table.my_character()  # where the moves that belong there are
    return [
        at_table(table, form("sheet", move, play, move in game.fight_moves or bool(move.panel)))
        for move in open_to(table, play, game)
        if not (is_fighting and move in game.fight_moves) and not (has_panel and move.panel)
    ]


def for_actor(table: Table, where: str, ref: str, only_fight_moves: bool = False) -> list[MoveForm]:
    play = table.world.play_as(ref)
    game = table.world.game_of(ref)
    moves = [m for m in open_to(table, play, game) if m in game.fight_moves or not only_fight_moves]
    forms = [form(where, m, play, folded=bool(n or ref == SHARED)) for n, m in enumerate(moves)]
    return [at_table(table, each) for each in forms]


def at_table(table: Table, form: MoveForm) -> MoveForm:
    game, actor = table.world.game_of(form.actor), table.world.sheet(form.actor)
    turn = turns.now_for(table, actor) if form.move in game.fight_moves else None
    return replace(form, turn=turn, hindrance=turns.hindrance(table, game, form.move, actor))


def form(where: str, move: Move, play: Play, folded: bool) -> MoveForm:
    inputs = move.fields(play)
    form_id = slugify(f"{where} {play.actor.ref} {move.id}")
    is_folded = bool(inputs) and (folded or move.folded)
    return MoveForm(form_id, play.actor.ref, move, inputs, button(move, play, {}), is_folded)


def button(move: Move, play: Play, choices: Mapping[str, object]) -> Button:
    try:
        return move.preview(play, choices)
    except Refusal as refusal:
        return Button(move.label, remark=str(refusal))
