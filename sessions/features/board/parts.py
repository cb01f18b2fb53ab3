"""Faces are in the page as data, unseen, for static/js/board/ to dress the tokens with."""

from sessions.features.board import faces as board_faces
from sessions.parts.registry import Context, panel, part
from sessions.state.table import Table


@panel
def faces(table: Table) -> Context:
    return {"known": [] if table.campaign.is_shelf else list(board_faces.known(table).items())}


@part("board/face.html")
def face(table: Table, ref: str, combatant_id: str | None) -> Context:
    return {"face": board_faces.face(table, ref, combatant_id)._asdict()}
