"""Which boards and tokens a viewer may know of. Everything that leaves the server asks here."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.db.models import QuerySet

from sessions.errors import NotAllowed, NotFound
from sessions.features.board.models import Board, Token
from sessions.features.combat.rows import Row, rows
from sessions.features.pictures.likeness import picture_url
from sessions.state.roster import Right
from sessions.state.table import Table


@dataclass(frozen=True)
class Face:
    """Someone who can have a token."""

    name: str
    picture: str
    colour: int | None
    is_mine: bool  # to move
    is_up: bool = False
    is_down: bool = False
    is_secret: bool = False  # the players have not met them yet
    figures: int | None = None


def boards(table: Table) -> QuerySet[Board]:
    every = table.campaign.boards.all()
    return every if table.is_referee else every.filter(is_shown=True)


def board(table: Table, board_id: int) -> Board:
    if found := boards(table).filter(pk=board_id).first():
        return found
    raise NotFound("That board has been put away.")


def tokens(table: Table, board: Board) -> QuerySet[Token]:
    """A token is shown only if its ref is also among the viewer's `faces`."""
    return board.tokens.all() if table.is_referee else board.tokens.filter(is_hidden=False)


def withheld(table: Table, board: Board, mine: Mapping[str, Face]) -> list[str]:
    """Of the viewer's own, the names of those whose tokens are hidden from them. Never where."""
    if table.is_referee:
        return []
    return [mine[token.ref].name for token in board.tokens.filter(is_hidden=True, ref__in=mine)]


def unlocked(table: Table, board_id: int) -> Board:
    found = board(table, board_id)
    if found.is_locked and not table.is_referee:
        raise NotAllowed(f"The {table.gm_title} has locked this board.")
    return found


def movable(table: Table, board: Board, ref: str) -> Token:
    token = tokens(table, board).filter(ref=ref).first()
    if token is None or not (table.is_referee or ref in public_refs(table)):
        raise NotFound("That token is not on the board.")
    if not (table.is_referee or table.world.controls(ref)):
        raise NotAllowed(f"Only its own player or the {table.gm_title} can move that token.")
    return token


def public_refs(table: Table) -> set[str]:
    """Those whom every player knows of."""
    seen = fight.seen if (fight := table.world.fight) else []
    return {each.ref for each in table.playing()} | {each.sheet.ref for each in seen}


def referees(table: Table) -> list[int]:
    return [each for each in table.roster.members if table.roster.has(each, Right.REFEREE)]


def faces(table: Table) -> dict[str, Face]:
    return party(table) | combatants(table)


def party(table: Table) -> dict[str, Face]:
    found = {}
    for character in table.playing():
        player = table.roster.members.get(character.owner_id)
        found[character.ref] = Face(
            name=str(character),
            picture=picture_url(table, character.sheet),
            colour=player.colour if player else None,
            is_mine=table.is_referee or table.controls(character),
        )
    return found


def combatants(table: Table) -> dict[str, Face]:
    fight = table.world.current_fight if table.is_referee else table.world.fight
    if fight is None:
        return {}
    public = public_refs(table)

    def face(row: Row) -> Face:
        return Face(
            name=row.name,
            picture=row.picture,
            colour=row.colour,
            is_mine=row.may_change and not table.is_spectator,
            is_up=row.is_up,
            is_down=not row.is_able and not row.is_hidden,
            is_secret=row.ref not in public,
            figures=row.health[0] if fight.rules.units and row.health else None,
        )

    return {row.ref: face(row) for row in rows(table, fight)}
