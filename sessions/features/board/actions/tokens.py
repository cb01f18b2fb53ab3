from collections.abc import Iterator
from math import ceil, sqrt
from secrets import token_hex
from typing import Any, Literal

from pydantic import Field

from rules.errors import Refusal
from sessions.errors import NotAllowed
from sessions.features.board import faces, grids, visibility
from sessions.features.board.actions.base import BoardAction, change, placed, receipt, who_sees
from sessions.features.board.models import Board, Token
from sessions.features.board.shapes import EDGE, MAX_TOKENS, Coordinate, Marker, Ref, Shape, Size
from sessions.plumbing.sql import update
from sessions.state.roster import Right
from sessions.state.table import Table
from sessions.writing.action import Entry, Many


class Placing(BoardAction):
    x: Coordinate = 0
    y: Coordinate = 0
    is_hidden: bool = False

    def place(self, table: Table, board: Board, refs: list[str], **fields: Any) -> Entry:
        if self.is_hidden:
            table.roster.require(table.me.id, Right.REFEREE)
        # Only a referee knows who is still in play. The rest wait, since an Undo may need them.
        if table.is_referee and board.tokens.count() + len(refs) > MAX_TOKENS // 2:
            board.tokens.filter(marker__isnull=True).exclude(ref__in=faces.known(table)).delete()
        if self.is_hidden and board.tokens.filter(ref__in=refs, is_hidden=False).exists():
            raise Refusal(
                "Some of those are on the board already, and not hidden. Hide them there."
            )
        there = set(board.tokens.values_list("ref", flat=True))
        new = [ref for ref in dict.fromkeys(refs) if ref not in there]
        if len(there) + len(new) > MAX_TOKENS:
            raise Refusal(f"A board holds {MAX_TOKENS} tokens.")
        tokens = Token.objects.bulk_create(
            Token(board=board, ref=ref, x=x, y=y, is_hidden=self.is_hidden, **fields)
            for ref, (x, y) in zip(new, self.free_cells(table, board, len(new)), strict=False)
        )
        return receipt(table, *placed(table, board, tokens))

    def free_cells(self, table: Table, board: Board, wanted: int) -> Iterator[tuple[int, int]]:
        """Nearest first. Only tokens in plain sight are avoided: a gap would betray the others."""
        taken = {
            grids.cell_at(board.grid, each.x, each.y)
            for each in board.tokens.all()
            if self.is_hidden
            or (visibility.is_plain_to_see(table, each) and visibility.sees(table, board, each))
        }
        column, row = grids.cell_at(board.grid, self.x, self.y)
        reach = ceil(sqrt(len(taken) + wanted)) + 1
        steps = [(dx, dy) for dy in range(-reach, reach) for dx in range(-reach, reach)]
        for dx, dy in sorted(steps, key=lambda step: step[0] ** 2 + 2 * step[1] ** 2):
            x, y = grids.middle_of(board.grid, column + dx, row + dy)
            if (column + dx, row + dy) not in taken and max(abs(x), abs(y)) <= EDGE:
                yield x, y


class PlaceTokens(Placing):
    """Put characters and combatants on a board, on free squares near a point."""

    action: Literal["place_tokens"] = "place_tokens"
    refs: list[Ref] = Field([], max_length=MAX_TOKENS)

    def run(self, table: Table) -> Entry:
        board = visibility.unlocked(table, self.board)
        known = faces.known(table)
        if not self.refs:
            raise Refusal("Choose who goes on the board.", "refs")
        if not all(ref in known and faces.is_own(table, ref) for ref in self.refs):
            raise NotAllowed("You can place only your own, and only those who are in play.")
        if names := visibility.withheld(table, board, self.refs):
            raise Refusal(f"The {table.gm_title} has hidden {names[0]}'s token on this board.")
        # Secret ones go at the edge, where they leave no gap.
        refs = sorted(self.refs, key=lambda ref: not visibility.is_public(table, ref))
        return self.place(table, board, refs)


class PlaceMarker(Placing):
    """Put down a token for something with no sheet. Anyone may move one that a player places."""

    action: Literal["place_marker"] = "place_marker"
    marker: Marker

    def run(self, table: Table) -> Entry:
        board, marker = visibility.unlocked(table, self.board), self.marker.model_dump()
        if not table.is_referee:
            marker |= {"is_shared": True, "is_over_fog": True}
        return self.place(table, board, [f"marker:{token_hex(8)}"], marker=marker)


def alter(table: Table, board_id: int, changes: dict[str, dict[str, Any]]) -> Entry:
    """Give tokens new values, by their refs. Every check comes before the first is changed."""
    board = visibility.unlocked(table, board_id)
    tokens = [visibility.movable(table, board, ref) for ref in changes]
    saw = who_sees(table, board, tokens)
    for token in tokens:
        vars(token).update(changes[token.ref])
        update(token, *changes[token.ref])
    return receipt(table, *placed(table, board, tokens, saw))


class Place(Shape):
    ref: Ref
    x: Coordinate
    y: Coordinate


class MoveToken(Place, BoardAction):
    """Move your own token, or any if you are the GM."""

    needs_savepoint = False

    action: Literal["move_token"] = "move_token"

    def run(self, table: Table) -> Entry:
        return alter(table, self.board, {self.ref: {"x": self.x, "y": self.y}})


class MoveTokens(BoardAction):
    """Move several at once: all of them, or none."""

    action: Literal["move_tokens"] = "move_tokens"
    places: Many[Place]

    def run(self, table: Table) -> Entry:
        return alter(table, self.board, {p.ref: {"x": p.x, "y": p.y} for p in self.places})


class ResizeToken(BoardAction):
    """Say how many squares wide a token is."""

    action: Literal["resize_token"] = "resize_token"
    ref: Ref
    size: Size

    def run(self, table: Table) -> Entry:
        return alter(table, self.board, {self.ref: {"size": self.size}})


class HideToken(BoardAction):
    """Hide a token from the players, or show it."""

    right = Right.REFEREE

    action: Literal["hide_token"] = "hide_token"
    ref: Ref
    is_hidden: bool = True

    def run(self, table: Table) -> Entry:
        return alter(table, self.board, {self.ref: {"is_hidden": self.is_hidden}})


class RemoveToken(BoardAction):
    """Take a token off a board."""

    action: Literal["remove_token"] = "remove_token"
    ref: Ref

    def run(self, table: Table) -> Entry:
        board = visibility.unlocked(table, self.board)
        token = visibility.movable(table, board, self.ref)
        saw = who_sees(table, board, [token])[token]
        token.delete()
        return receipt(table, change(board, saw, removed=[self.ref]))
