from functools import cached_property
from typing import TYPE_CHECKING, Literal

from rules.errors import Refusal
from sessions.features.board import fog, visibility
from sessions.features.board.actions.base import BoardAction, outdated, receipt
from sessions.features.board.shapes import EVERYWHERE, MAX_CORNERS, Brush, Polygon
from sessions.state.roster import Right
from sessions.state.table import Table
from sessions.writing.action import Entry

if TYPE_CHECKING:
    from sessions.features.board.areas import Area


class ChangeFog(BoardAction):
    """Cover part of a board with fog, or all of it, or reveal it."""

    right = Right.REFEREE
    is_slow = True

    action: Literal["change_fog"] = "change_fog"
    shape: Brush | Polygon | Literal["all"]
    is_covered: bool

    @cached_property
    def part(self) -> "Area":
        return fog.areas().of(EVERYWHERE if self.shape == "all" else self.shape)

    def prepare(self, table: Table) -> None:
        table.roster.require(table.me.id, Right.REFEREE)
        if self.part.corners > MAX_CORNERS // 4:
            raise Refusal("That shape is too tangled. Draw it in parts.", "shape")

    def run(self, table: Table) -> Entry:
        board = visibility.board(table, self.board)
        fog.change(board, table.next_seq, self.part, self.is_covered)
        return receipt(table, outdated(table, board.is_shown))


class UndoFog(BoardAction):
    """Take back the last change to a board's fog, whoever made it."""

    right = Right.REFEREE

    action: Literal["undo_fog"] = "undo_fog"

    def run(self, table: Table) -> Entry:
        fog.undo(board := visibility.board(table, self.board), table.next_seq)
        return receipt(table, outdated(table, board.is_shown))
