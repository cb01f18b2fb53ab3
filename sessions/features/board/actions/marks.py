from collections.abc import Collection
from typing import Literal

from django.db.models import Count, Sum

from rules.errors import Refusal
from sessions.errors import NotAllowed
from sessions.features.board import ink, visibility
from sessions.features.board.actions.base import BoardAction, change, outdated, receipt
from sessions.features.board.models import Board, Mark
from sessions.features.board.shapes import MAX_MARKS, MAX_POINTS, Label, MarkName, Stroke, points_in
from sessions.plumbing.sql import Lookup
from sessions.state.roster import Right
from sessions.state.table import Table
from sessions.writing.action import Entry, Many

named = Lookup(Mark.objects.values_list("pk"), "board", "name")
used = Lookup(
    Mark.objects.order_by()
    .values("board")
    .annotate(n=Count("pk"), sum=Sum("points"))
    .values_list("n", "sum"),
    "board",
)


class AddMark(BoardAction):
    """Draw a line or write a label. You give it a name that is new to that board."""

    action: Literal["add_mark"] = "add_mark"
    name: MarkName
    shape: Stroke | Label
    is_secret: bool = False

    def run(self, table: Table) -> Entry:
        board = visibility.unlocked(table, self.board)
        if self.is_secret:
            table.roster.require(table.me.id, Right.REFEREE)
        if named([(board.pk, self.name)]):
            raise Refusal("This board already has a mark of that name.", "name")
        make_room(table, board, points_in(self.shape))
        mark = ink.new_mark(
            board,
            self.shape,
            name=self.name,
            author_id=table.me.id,
            seq=table.next_seq,
            is_secret=self.is_secret,
            is_over_fog=not table.is_referee,
        )
        mark.save()
        return marked(table, board, [mark])


class EraseMarks(BoardAction):
    """Erase marks, or bring them back: your own, or anyone's if you are the GM."""

    action: Literal["erase_marks"] = "erase_marks"
    names: Many[MarkName]
    is_erased: bool = True

    def run(self, table: Table) -> Entry:
        board = visibility.unlocked(table, self.board)
        marks = board.marks.filter(name__in=self.names)
        if not table.is_referee and marks.exclude(author=table.me.id).exists():
            raise NotAllowed(f"Only whoever drew that, or the {table.gm_title}, can erase it.")
        found = marks.update(is_erased=self.is_erased, seq=table.next_seq)
        if not found and not self.is_erased:
            raise Refusal("That has been wiped for good.")
        return marked(table, board, list(marks))


class ShowMarks(BoardAction):
    """Show the players some secret marks. Those that are under fog wait until it is lifted."""

    right = Right.REFEREE

    action: Literal["show_marks"] = "show_marks"
    names: Many[MarkName]

    def run(self, table: Table) -> Entry:
        board = visibility.board(table, self.board)
        marks = board.marks.filter(name__in=self.names, is_erased=False)
        marks.update(is_secret=False, seq=table.next_seq)
        return marked(table, board, list(marks))


class WipeBoard(BoardAction):
    """Remove every mark for good. The tokens, the map and the fog stay."""

    right = Right.REFEREE

    action: Literal["wipe_board"] = "wipe_board"

    def run(self, table: Table) -> Entry:
        board = visibility.board(table, self.board)
        board.marks.update(is_erased=True)
        sweep(table, board)
        return receipt(table, outdated(table, board.is_shown))


def marked(table: Table, board: Board, marks: Collection[Mark]) -> Entry:
    whole, referees = ink.whole(marks), visibility.referees(table)
    seen = ink.for_players(board, marks) if board.is_shown else []
    if seen == whole:
        return receipt(table, change(board, visibility.watchers(table, board), marks=whole))
    told = [(referees, whole), (visibility.all_but(table, referees), seen)]
    return receipt(table, *(change(board, to, marks=data) for to, data in told if data))


def make_room(table: Table, board: Board, points: int) -> None:
    if has_room(board, points):
        return
    sweep(table, board)
    if not has_room(board, points):
        raise Refusal(
            f"This board is full: it holds {MAX_MARKS:,} marks and {MAX_POINTS:,} points. "
            "Erase some, or start another."
        )


def has_room(board: Board, points: int) -> bool:
    marks, all_points = next(iter(used([(board.pk,)])), (0, 0))
    return bool(marks < MAX_MARKS and all_points + points <= MAX_POINTS)


def sweep(table: Table, board: Board) -> None:
    board.marks.filter(is_erased=True).delete()
    board.swept_seq = table.next_seq
    board.save()
