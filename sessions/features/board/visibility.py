"""Which boards and tokens a viewer may know of. Everything that leaves the server asks here."""

from collections.abc import Collection
from contextlib import suppress

from django.db.models import QuerySet

from sessions.errors import NotAllowed, NotFound
from sessions.features.board.models import Board, Token
from sessions.plumbing.sql import Finder
from sessions.state.refs import id_in
from sessions.state.roster import Right
from sessions.state.table import Table
from sessions.state.viewer import derived
from sheets.models import Character

find_board = Finder(Board.objects.all(), "campaign", "pk")
find_token = Finder(Token.objects.all(), "board", "ref")


def boards(table: Table) -> QuerySet[Board]:
    every = table.campaign.boards.all()
    return every if table.is_referee else every.filter(is_shown=True)


def board(table: Table, board_id: int) -> Board:
    for found in find_board(table.campaign.pk, board_id):
        if found.is_shown or table.is_referee:
            return found
    raise NotFound("That board has been put away.")


def unlocked(table: Table, board_id: int) -> Board:
    found = board(table, board_id)
    if found.is_locked and not table.is_referee:
        raise NotAllowed(f"The {table.gm_title} has locked this board.")
    return found


def is_public(table: Table, ref: str) -> bool:
    """Whether every player knows of this one."""
    if character_id := id_in(ref, Character.kind):
        with suppress(NotFound):
            return table.character(character_id).status == Character.Status.PLAYING
    return ref in met(table)


@derived
def met(table: Table) -> set[str]:
    return {each.sheet.ref for each in fight.seen} if (fight := table.world.fight) else set()


def is_plain_to_see(table: Table, token: Token) -> bool:
    return not token.is_hidden and is_public(table, token.ref)


def tokens(table: Table, board: Board) -> list[Token]:
    """A token is shown only if its ref also has a face."""
    return [each for each in board.tokens.all() if table.is_referee or is_plain_to_see(table, each)]


def withheld(table: Table, board: Board, own: Collection[str]) -> list[str]:
    """Of the viewer's own, the names of those whose tokens are hidden from them. Never where."""
    hidden = [] if table.is_referee else board.tokens.filter(is_hidden=True, ref__in=own)
    return [table.world.sheet(token.ref).name for token in hidden]


def movable(table: Table, board: Board, ref: str) -> Token:
    token = next(iter(find_token(board.pk, ref)), None)
    if token is None or not (table.is_referee or is_plain_to_see(table, token)):
        raise NotFound("That token is not on the board.")
    if not (table.is_referee or table.world.controls(ref)):
        raise NotAllowed(f"Only its own player or the {table.gm_title} can move that token.")
    return token


def watchers(table: Table, board: Board, token: Token | None = None) -> list[int] | None:
    """Who may see this board, or this token on it. None for everyone."""
    if board.is_shown and (token is None or is_plain_to_see(table, token)):
        return None
    return referees(table)


def referees(table: Table) -> list[int]:
    return [each for each in table.roster.members if table.roster.has(each, Right.REFEREE)]
