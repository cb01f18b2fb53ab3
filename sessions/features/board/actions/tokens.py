from collections.abc import Iterator
from math import ceil, sqrt
from typing import Literal

from pydantic import Field

from rules.errors import Refusal
from sessions.errors import NotAllowed
from sessions.features.board import faces, visibility
from sessions.features.board.actions.base import BoardAction, change, placed, receipt
from sessions.features.board.models import Board, Token
from sessions.features.board.shapes import EDGE, MAX_TOKENS, SQUARE, Coordinate, Ref
from sessions.plumbing.sql import update
from sessions.state.roster import Right
from sessions.state.table import Table
from sessions.writing.action import Entry, Signal


class PlaceTokens(BoardAction):
    """Put characters and combatants on a board, on free squares near a point."""

    action: Literal["place_tokens"] = "place_tokens"
    refs: list[Ref] = Field([], max_length=MAX_TOKENS)
    x: Coordinate = 0
    y: Coordinate = 0
    is_hidden: bool = False

    def run(self, table: Table) -> Entry:
        board = visibility.unlocked(table, self.board)
        known = faces.known(table)
        if not self.refs:
            raise Refusal("Choose who goes on the board.", "refs")
        if not all(ref in known and faces.is_own(table, ref) for ref in self.refs):
            raise NotAllowed("You can place only your own, and only those who are in play.")
        if names := visibility.withheld(table, board, self.refs):
            raise Refusal(f"The {table.gm_title} has hidden {names[0]}'s token on this board.")
        if self.is_hidden:
            table.roster.require(table.me.id, Right.REFEREE)
        if table.is_referee:  # who alone knows everyone that is still in play
            board.tokens.exclude(ref__in=known).delete()
        there = set(board.tokens.values_list("ref", flat=True))
        new = [ref for ref in dict.fromkeys(self.refs) if ref not in there]
        # Secret ones go at the edge, where they leave no gap.
        new.sort(key=lambda ref: not visibility.is_public(table, ref))
        if len(there) + len(new) > MAX_TOKENS:
            raise Refusal(f"A board holds {MAX_TOKENS} tokens.")
        tokens = Token.objects.bulk_create(
            Token(board=board, ref=ref, x=x, y=y, is_hidden=self.is_hidden)
            for ref, (x, y) in zip(new, self.free_squares(table, board, len(new)), strict=False)
        )
        return receipt(table, *placed(table, board, tokens))

    def free_squares(self, table: Table, board: Board, wanted: int) -> Iterator[tuple[int, int]]:
        """Nearest first. Only tokens in plain sight are avoided: a gap would betray the others."""
        avoided = [
            t for t in board.tokens.all() if self.is_hidden or visibility.is_plain_to_see(table, t)
        ]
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

    def find(self, table: Table) -> tuple[Board, Token]:
        board = visibility.unlocked(table, self.board)
        return board, visibility.movable(table, board, self.ref)

    def taken_off(self, table: Table, board: Board, token: Token) -> Signal:
        return change(board, visibility.watchers(table, board, token), removed=[token.ref])


class MoveToken(TokenAction):
    """Move your own token, or any if you are the GM."""

    action: Literal["move_token"] = "move_token"
    x: Coordinate
    y: Coordinate

    def run(self, table: Table) -> Entry:
        board, token = self.find(table)
        token.x, token.y = self.x, self.y
        update(token, "x", "y")
        return receipt(table, *placed(table, board, [token]))


class HideToken(TokenAction):
    """Hide a token from the players, or show it."""

    right = Right.REFEREE

    action: Literal["hide_token"] = "hide_token"
    is_hidden: bool = True

    def run(self, table: Table) -> Entry:
        board, token = self.find(table)
        from_where_it_was = self.taken_off(table, board, token)
        token.is_hidden = self.is_hidden
        token.save()
        return receipt(table, from_where_it_was, *placed(table, board, [token]))


class RemoveToken(TokenAction):
    """Take a token off a board."""

    action: Literal["remove_token"] = "remove_token"

    def run(self, table: Table) -> Entry:
        board, token = self.find(table)
        token.delete()
        return receipt(table, self.taken_off(table, board, token))
