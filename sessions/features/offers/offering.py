"""A game's moves, as the forms that a page shows for them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from rules.errors import Refusal
from rules.fields import Field
from rules.moves import Button, Move, Play
from sessions.features.offers import tiles
from sessions.features.offers.limits import hindrance, takes_turn
from sessions.plumbing.text import slug
from sessions.state.refs import SHARED, part_of
from sessions.state.table import Table
from sessions.state.viewer import derived
from sheets.display import Box
from sheets.models import Holder

SHEET, DIALOG = "sheet", "dialog"


@dataclass(frozen=True)
class Offer:
    """That a form is to be shown. What it holds is worked out by the part that draws it."""

    where: str
    actor: str
    move: Move
    is_folded: bool
    stats: tuple[Box, ...] = field(default=(), compare=False)  # the page puts them on its tiles

    @property
    def id(self) -> str:
        return form_id(self.where, self.actor, self.move)


@dataclass(frozen=True)
class MoveForm:
    id: str
    actor: str
    move: Move
    inputs: Sequence[Field] = field(compare=False)  # which are drawn apart
    has_inputs: bool  # all of them that the rest of the form depends on
    button: Button  # a folded form's is plain, and asks for its odds when it is opened
    is_folded: bool
    takes_turn: bool = False  # so the form names the turn that it is meant for
    hindrance: str = ""  # what the GM would have to overrule

    @property
    def has_preview(self) -> bool:
        return self.move.button is not None


def form_id(where: str, ref: str, move: Move) -> str:
    return slug(f"{where} {ref} {move.id}")


def repertoire(table: Table, ref: str) -> list[Move]:
    """The moves that are meant for an actor of this kind."""
    game = table.world.game_of(ref)
    if step := game.making.due(table.world.sheet(ref)):
        return [step.move]
    if ref == SHARED:
        return list(game.shared_moves)
    if piece := table.world.piece(ref):
        return list(piece[0].moves)
    if (small := table.world.small_sheet_of(ref)) and not small.is_hireling:
        return []
    if small or part_of(ref):  # a hireling, an NPC or a unit
        others = (move for move in game.moves if move.may_be_requested or move.for_npcs)
        return [*game.fight_moves, *(() if game.unit_list else others)]
    return [*game.moves, *(() if game.unit_list else game.fight_moves)]


def is_open(table: Table, play: Play, move: Move) -> bool:
    """Whether this player may have this actor make one of its moves now."""
    if not move.offered(play):
        return False
    return table.is_referee or not (move.for_gm or hindrance(table, move, play.actor.ref))


@derived
def inputs_of(table: Table, ref: str, move: Move, stats: tuple[str, ...]) -> list[Field]:
    """`stats` are the ids of those whose values the page puts on the tiles."""
    play = table.world.play_as(ref)
    fields = move.fields(Play(play.actor, play.world, shows_stats=not stats))
    return [tiles.without_values(each, stats) for each in fields]


@derived
def offer(table: Table, where: str, ref: str, move: Move, folded: bool) -> Offer | None:
    if not is_open(table, table.world.play_as(ref), move):
        return None
    if where in (SHEET, DIALOG):  # even one with no choices takes a second tap, against stray ones
        return Offer(where, ref, move, folded)
    is_folded = folded or move.folded
    has_more = is_folded and (move.text or move.section or inputs_of(table, ref, move, ()))
    return Offer(where, ref, move, bool(has_more))


def on_sheet(table: Table, holder: Holder) -> list[Offer]:
    """All are folded, but for a step of making. In a fight, attacks move to its panel."""
    fight_moves, fight = holder.game.fight_moves, table.world.fight
    is_fighting = bool(fight and fight.of(holder.sheet))
    has_panel = holder == table.my_character()  # where the moves that belong there are
    is_made = not holder.game.making.due(holder.sheet)
    offers = (
        offer(table, SHEET, holder.ref, move, is_made)
        for move in repertoire(table, holder.ref)
        if not (is_fighting and move in fight_moves) and not (has_panel and move.panel)
    )
    return [
        replace(each, stats=tiles.stats_of(each.move, holder)) if is_made else each
        for each in offers
        if each
    ]


def for_actor(table: Table, where: str, ref: str, only_fight_moves: bool = False) -> list[Offer]:
    """The first is open, unless it is the table's, and the others are folded."""
    offers: list[Offer] = []
    for move in repertoire(table, ref):
        if move in table.world.game_of(ref).fight_moves or not only_fight_moves:
            offers += filter(None, [offer(table, where, ref, move, bool(offers) or ref == SHARED)])
    return offers


def inputs_in(table: Table, offer: Offer) -> list[Field]:
    return inputs_of(table, offer.actor, offer.move, tuple([box.key for box in offer.stats]))


def filled_in(table: Table, offer: Offer) -> MoveForm:
    move, ref, inputs = offer.move, offer.actor, inputs_in(table, offer)
    return MoveForm(
        offer.id,
        ref,
        move,
        inputs,
        bool(inputs),
        Button(move.label)
        if offer.is_folded
        else button(move, table.world.play_as(ref), {}, inputs),
        offer.is_folded,
        takes_turn=takes_turn(table, move, ref),
        hindrance=hindrance(table, move, ref),
    )


def form(where: str, move: Move, play: Play, folded: bool) -> MoveForm:
    inputs = move.fields(play)
    ref = play.actor.ref
    usual = button(move, play, {}, inputs)
    return MoveForm(form_id(where, ref, move), ref, move, inputs, bool(inputs), usual, folded)


def button(
    move: Move, play: Play, choices: Mapping[str, object], fields: Sequence[Field] = ()
) -> Button:
    try:
        return move.preview(play, choices, fields)
    except Refusal as refusal:
        return Button(move.label, remark=str(refusal))
