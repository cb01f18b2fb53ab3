"""The panel that a game draws for itself."""

from sessions.features.offers import offering
from sessions.features.offers.offering import MoveForm
from sessions.page.panel import Context, Panel
from sessions.state.refs import SHARED
from sessions.state.table import Table


def tabletop(table: Table) -> Context:
    if not (game := table.campaign.game) or not game.tabletop:
        return {}
    play = table.world.play_as(SHARED)
    mine = table.my_character()
    kinds = game.tabletop.pieces if table.is_referee else ()
    pieces = [piece.ref for kind in kinds for piece in kind.on(play.actor)]
    return {
        "template": f"games/{game.folder}/panel.html",
        "shown": game.tabletop.show(play),
        "table_forms": forms(table, SHARED),
        "my_forms": forms(table, mine.ref) if mine else {},
        "piece_forms": {ref: forms(table, ref) for ref in pieces},
    }


def forms(table: Table, ref: str) -> dict[str, list[MoveForm]]:
    """One actor's forms, by the part of the panel that each belongs in."""
    play = table.world.play_as(ref)
    placed = dict[str, list[MoveForm]]()
    for move in offering.open_to(table, play, table.game):
        if move.panel:
            form = offering.form("tabletop", move, play, folded=False)
            placed.setdefault(move.panel, []).append(form)
    return placed


PANEL = Panel("tabletop", {"character", "campaign", "encounter", "npc"}, tabletop)
