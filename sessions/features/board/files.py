"""A campaign's boards as plain data, for its file.

Players, pictures and sheets are named differently in a file, so the caller says how, each way.
"""

from collections.abc import Callable
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from rules.validation import as_refusal
from sessions.features.board import faces, shapes, visibility
from sessions.features.board.models import Board, Mark, Token
from sessions.models import Campaign
from sessions.state.table import Table

Refs = Callable[[str], str | None]  # None leaves the token out
Players = Callable[[int], int | None]  # None leaves the mark with no author
Pictures = Callable[[str], str | None]  # None leaves the board with no background


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class FiledMark(Strict):
    player: int | None
    shape: shapes.Stroke | shapes.Label


class FiledToken(Strict):
    ref: shapes.Ref
    x: shapes.Coordinate
    y: shapes.Coordinate
    is_hidden: bool


class FiledBoard(Strict):
    name: shapes.Title
    is_shown: bool
    is_locked: bool
    has_grid: bool
    background_squares: shapes.Squares
    picture: str | None = Field(max_length=64)
    marks: list[FiledMark] = Field(max_length=shapes.MAX_MARKS)
    tokens: list[FiledToken] = Field(max_length=shapes.MAX_TOKENS)

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if sum(shapes.points_in(mark.shape) for mark in self.marks) > shapes.MAX_POINTS:
            raise ValueError(f"a board can have at most {shapes.MAX_POINTS:,} points")
        return self


class FiledBoards(Strict):
    boards: list[FiledBoard] = Field(max_length=shapes.MAX_BOARDS)

    @model_validator(mode="after")
    def _shows_one(self) -> Self:
        if sum(board.is_shown for board in self.boards) > 1:
            raise ValueError("only one board can be shown")
        return self


COLUMNS = ("name", "is_shown", "is_locked", "has_grid", "background_squares")


def export_boards(
    table: Table, refs: Refs, players: Players, pictures: Pictures
) -> list[dict[str, Any]]:
    """All that this viewer may see."""
    known = faces.known(table)
    return [
        {
            **{column: getattr(board, column) for column in COLUMNS},
            "picture": board.background_id and pictures(board.background_id),
            "marks": [
                {"player": players(author) if author else None, "shape": shape}
                for author, shape in board.marks.filter(is_erased=False).values_list(
                    "author", "shape"
                )
            ],
            "tokens": [
                {"ref": ref, "x": token.x, "y": token.y, "is_hidden": token.is_hidden}
                for token in visibility.tokens(table, board)
                if token.ref in known and (ref := refs(token.ref))
            ],
        }
        for board in visibility.boards(table)
    ]


def import_boards(
    campaign: Campaign, data: object, refs: Refs, players: Players, pictures: Pictures
) -> None:
    """Into a campaign that has none, once its pictures are stored. Bad data writes nothing."""
    with as_refusal("A board"):
        checked = FiledBoards.model_validate({"boards": data})
    for filed in checked.boards:
        board = Board.objects.create(
            campaign=campaign,
            background_id=pictures(filed.picture) if filed.picture else None,
            **filed.model_dump(include=set(COLUMNS)),
        )
        Mark.objects.bulk_create(
            Mark(
                board=board,
                name=str(number),
                author_id=None if mark.player is None else players(mark.player),
                points=shapes.points_in(mark.shape),
                shape=mark.shape.model_dump(mode="json"),
            )
            for number, mark in enumerate(filed.marks)
        )
        places = {refs(token.ref): token.model_dump(exclude={"ref"}) for token in filed.tokens}
        Token.objects.bulk_create(
            Token(board=board, ref=ref, **place) for ref, place in places.items() if ref
        )
