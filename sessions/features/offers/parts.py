from rules.moves import Move
from sessions.features.offers import offering
from sessions.features.offers.limits import turn_of
from sessions.features.offers.offering import Offer
from sessions.parts.registry import Context, panel, part
from sessions.state.refs import SHARED
from sessions.state.table import Table


@part("moves/form.html")
def form(table: Table, offer: Offer, **more: object) -> Context:
    return {"form": offering.filled_in(table, offer), "offer": offer, **more}


@part("moves/inputs.html", is_loose=True)
def inputs(table: Table, offer: Offer) -> Context:
    """Apart, since they change far more often than the rest of a form."""
    return {"inputs": offering.inputs_in(table, offer), "form_id": offer.id}


@part("moves/form_turn.html")
def form_turn(table: Table, form_id: str, move: Move, actor: str) -> Context:
    """Apart, so that a passing turn leaves everyone's forms as they are."""
    return {"form_id": form_id, "turn": turn_of(table, move, actor)}


@panel
def tabletop(table: Table) -> Context:
    """The panel that a game draws for itself."""
    if not (game := table.campaign.game) or not game.tabletop:
        return {}
    play = table.world.play_as(SHARED)
    mine = table.my_character()
    kinds = game.tabletop.pieces if table.is_referee else ()
    pieces = [piece.ref for kind in kinds for piece in kind.on(play.actor)]
    return {
        "template": f"games/{game.folder}/panel.html",
        "shown": game.tabletop.show(play),
        "shared_forms": by_place(table, SHARED),
        "my_forms": by_place(table, mine.ref) if mine else {},
        "piece_forms": {ref: by_place(table, ref) for ref in pieces},
    }


def by_place(table: Table, ref: str) -> dict[str, list[Offer]]:
    """One actor's moves, by the part of the panel that each belongs in."""
    placed = dict[str, list[Offer]]()
    for move in offering.repertoire(table, ref):
        if move.panel and (offer := offering.offer(table, "tabletop", ref, move, False)):
            placed.setdefault(move.panel, []).append(offer)
    return placed
