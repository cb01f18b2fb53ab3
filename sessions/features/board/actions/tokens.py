from collections.abc import Iterator
from math import ceil, sqrt
from typing import Literal

from pydantic import Field

from rules.errors import Refusal
from sessions.errors import NotAllowed
from sessions.features.board import visibility
from sessions.features.board.actions.base import BoardAction, receipt
from sessions.features.board.models import Board, Token
from sessions.features.board.shapes import EDGE, MAX_TOKENS, SQUARE, Coordinate, Ref
from sessions.state.roster import Right
from sessions.state.table import Table
from sessions.state.touches import TOKENS
from sessions.writing.action import Entry


class PlaceTokens(BoardAction):
    """Put characters and combatants on a board, on free squares near a point."""

    action: Literal["place_tokens"] = "place_tokens"
    refs: list[Ref] = Field([], max_length=MAX_TOKENS)
    x: Coordinate = 0
    y: Coordinate = 0
    is_hidden: bool = False

    def run(self, table: Table) -> Entry:
        board = visibility.unlocked(table, self.board)
        faces = visibility.faces(table)
        if not self.refs:
            raise Refusal("Choose who goes on the board.", "refs")
        if not all(ref in faces and faces[ref].is_mine for ref in self.refs):
            raise NotAllowed("You can place only your own, and only those who are in play.")
        if names := visibility.withheld(table, board, {ref: faces[ref] for ref in self.refs}):
            raise Refusal(f"The {table.gm_title} has hidden {names[0]}'s token on this board.")
        if self.is_hidden:
            table.roster.require(table.me.id, Right.REFEREE)
        if table.is_referee:  # who alone knows everyone that is still in play
            board.tokens.exclude(ref__in=faces).delete()
        placed = set(board.tokens.values_list("ref", flat=True))
        new = [ref for ref in dict.fromkeys(self.refs) if ref not in placed]
        new.sort(key=lambda ref: faces[ref].is_secret)  # at the edge, where they leave no gap
        if len(placed) + len(new) > MAX_TOKENS:
            raise Refusal(f"A board holds {MAX_TOKENS} tokens.")
        Token.objects.bulk_create(
            Token(board=board, ref=ref, x=x, y=y, is_hidden=self.is_hidden)
            for ref, (x, y) in zip(new, self.free_squares(table, board, len(new)), strict=False)
        )
        return receipt(table, TOKENS)

    def free_squares(self, table: Table, board: Board, wanted: int) -> Iterator[tuple[int, int]]:
        """Nearest first. Only tokens in plain sight are avoided: a gap would betray the others."""
        public = board.tokens.filter(is_hidden=False, ref__in=visibility.public_refs(table))
        avoided = board.tokens.all() if self.is_hidden else public
        taken = {(token.x // SQUARE, token.y // SQUARE) for token in avoided}
        reach = ceil(sqrt(len(taken) + wanted)) + 1
        steps = [(dx, dy) for dy in range(-reach, reach) for dx in range(-reach, reach)]
        for dx, dy in sorted(steps, key=lambda step: step[0] ** 2 + 2 * step[1] ** 2):
            column = self.x // SQUARE + dx
            row = self.y // SQUARE + dy
            x = column * SQUARE + SQUARE // 2
            y = row * SQUARE + SQUARE // 2
            if (column, row) not in taken and max(abs(x), abs(y)) <= EDGE:
                yield x, y


class TokenAction(BoardAction):
    ref: Ref

    def token(self, table: Table) -> Token:
        return visibility.movable(table, visibility.unlocked(table, self.board), self.ref)


class MoveToken(TokenAction):
    """Move your own token, or any if you are the GM."""

    action: Literal["move_token"] = "move_token"
    x: Coordinate
    y: Coordinate

    def run(self, table: Table) -> Entry:
        token = self.token(table)
        token.x, token.y, token.seq = self.x, self.y, table.next_seq
        token.save()
        return receipt(table)


class HideToken(TokenAction):
    """Hide a token from the players, or show it."""

    right = Right.REFEREE

    action: Literal["hide_token"] = "hide_token"
    is_hidden: bool = True

    def run(self, table: Table) -> Entry:
        token = self.token(table)
        token.is_hidden = self.is_hidden
        token.save()
        return receipt(table, TOKENS)


class RemoveToken(TokenAction):
    """Take a token off a board."""

    action: Literal["remove_token"] = "remove_token"

    def run(self, table: Table) -> Entry:
        self.token(table).delete()
        return receipt(table, TOKENS)
