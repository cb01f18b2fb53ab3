"""Which boards and tokens a viewer may know of. Everything that leaves the server asks here."""

from collections.abc import Collection
from contextlib import suppress

from django.db.models import QuerySet

from sessions.errors import NotAllowed, NotFound
from sessions.features.board import fog
from sessions.features.board.models import Board, Token
from sessions.plumbing.sql import Finder
from sessions.state.refs import id_in
from sessions.state.roster import ONLOOKER, Right
from sessions.state.table import Table
from sessions.state.viewer import derived
from sheets.models import Character

Watchers = tuple[int, ...] | None  # players, or None for everyone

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
    """But for any fog."""
    return not token.is_hidden and (bool(token.marker) or is_public(table, token.ref))


def sees(table: Table, board: Board, token: Token) -> bool:
    """A token that is no marker is shown only if its ref also has a face."""
    if table.is_referee:
        return True
    who = token_watchers(table, board, token)
    return who is None or table.me.id in who


def withheld(table: Table, board: Board, own: Collection[str]) -> list[str]:
    """Of the viewer's own, the names of those whose tokens are hidden from them. Never where."""
    hidden = [] if table.is_referee else board.tokens.filter(is_hidden=True, ref__in=own)
    return [table.world.sheet(token.ref).name for token in hidden]


def movable(table: Table, board: Board, ref: str) -> Token:
    token = next(iter(find_token(board.pk, ref)), None)
    if token is None or not sees(table, board, token):
        raise NotFound("That token is not on the board.")
    is_theirs = token.marker["is_shared"] if token.marker else table.world.controls(ref)
    if not (table.is_referee or is_theirs):
        raise NotAllowed(f"Only its own player or the {table.gm_title} can move that token.")
    return token


def token_watchers(table: Table, board: Board, token: Token, is_covered: bool = False) -> Watchers:
    """Who may see it when its board is shown: where it stands, or if it were covered."""
    if not is_plain_to_see(table, token):
        return referees(table)
    is_over_fog = token.marker and token.marker["is_over_fog"]
    if is_over_fog or not (is_covered or fog.covers(board, (token.x, token.y))):
        return None
    owner = None if token.marker else table.world.owner_of(token.ref)
    return (*referees(table), owner) if owner else referees(table)


def watchers(table: Table, board: Board, otherwise: Watchers = None) -> Watchers:
    return otherwise if board.is_shown else referees(table)


def referees(table: Table) -> tuple[int, ...]:
    return tuple(each for each in table.roster.members if table.roster.has(each, Right.REFEREE))


def all_but(table: Table, who: Collection[int]) -> tuple[int, ...]:
    return tuple(each for each in (ONLOOKER.id, *table.roster.members) if each not in who)


def has_moved_on(board: Board) -> bool:
    """Rows that were read after it must not be judged by a fog that is no longer there."""
    now = Board.objects.filter(pk=board.pk).values_list("fog", "map_seq", "is_shown").first()
    return now != (board.fog, board.map_seq, board.is_shown)
