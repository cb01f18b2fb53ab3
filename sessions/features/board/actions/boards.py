from typing import Literal

from pydantic import BaseModel, ConfigDict

from rules.errors import Refusal
from rules.look import Scale
from sessions.features.board import fog, maps, visibility
from sessions.features.board.actions.base import BoardAction, outdated, receipt
from sessions.features.board.shapes import MAX_BOARDS, Coordinate, Grid, Squares, Title
from sessions.state.roster import Right
from sessions.state.table import Table
from sessions.writing.action import Action, Entry, Id, InnerAction


class FirstBoard(Action):
    """Make a board for everyone, if the campaign has none. So nobody has to wait for the GM."""

    action: Literal["first_board"] = "first_board"

    def run(self, table: Table) -> Entry:
        if not table.campaign.boards.exists():
            table.campaign.boards.create(name="The napkin", is_shown=True)
        return receipt(table, outdated(table, is_public=True))


class NewBoard(Action):
    """Start another board, which the players can't see until it is shown."""

    right = Right.REFEREE

    action: Literal["new_board"] = "new_board"
    name: Title

    def run(self, table: Table) -> Entry:
        if table.campaign.boards.count() >= MAX_BOARDS:
            raise Refusal(f"A campaign holds {MAX_BOARDS} boards. Delete one first.", "name")
        board = table.campaign.boards.create(name=self.name)
        return receipt(table, outdated(table, is_public=False))._replace(result={"board": board.pk})


class Settings(BaseModel):
    """What is left out stays as it is."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    name: Title | None = None
    is_shown: bool | None = None
    is_locked: bool | None = None
    has_grid: bool | None = None
    grid: Grid | None = None
    snaps: bool | None = None
    scale: Scale | None = None
    background_squares: Squares | None = None
    background_x: Coordinate | None = None
    background_y: Coordinate | None = None
    cover_all: bool = False

    def apply(self, table: Table, board_id: int, new_map: maps.Map | None = None) -> Entry:
        board = visibility.board(table, board_id)
        was_shown, lay = board.is_shown, maps.lie_of(board)
        columns = Settings.model_fields.keys() - {"cover_all"}
        vars(board).update(self.model_dump(include=columns, exclude_none=True))
        if board.is_shown and not was_shown:
            table.campaign.boards.update(is_shown=False)
            board.swept_seq = table.next_seq  # nobody may ask what was done to it meanwhile
        if new_map:
            maps.put(board, table.next_seq, new_map)
        board.save()
        # What had been revealed would now show some other part of a map.
        if self.cover_all or (board.fog and board.background_id and maps.lie_of(board) != lay):
            fog.start_over(board, table.next_seq)
        return receipt(table, outdated(table, was_shown or board.is_shown))


class ChangeBoard(Settings, BoardAction):
    """Change whichever settings you give. Showing one board puts the others away."""

    right = Right.REFEREE

    action: Literal["change_board"] = "change_board"

    def run(self, table: Table) -> Entry:
        return self.apply(table, self.board)


class DeleteBoard(BoardAction):
    """Delete a board for good."""

    right = Right.REFEREE

    action: Literal["delete_board"] = "delete_board"

    def run(self, table: Table) -> Entry:
        (board := visibility.board(table, self.board)).delete()
        return receipt(table, outdated(table, board.is_shown))


class RemoveBackground(BoardAction):
    """Take away a board's map."""

    right = Right.REFEREE

    action: Literal["remove_background"] = "remove_background"

    def run(self, table: Table) -> Entry:
        return Settings().apply(table, self.board, maps.NO_MAP)


class SetMap(InnerAction):
    """With the settings, so that a board that is being covered or put away never shows it."""

    right = Right.REFEREE

    board: Id
    map: maps.Map
    settings: Settings

    def run(self, table: Table) -> Entry:
        return self.settings.apply(table, self.board, self.map)
