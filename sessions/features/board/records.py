from collections.abc import Iterator

from pydantic import BaseModel, Field

from rules.errors import Refusal
from rules.fields import Values
from sessions.features.board import faces, shapes, sync, visibility
from sessions.features.board.models import Mark, Token
from sessions.files.records import Record
from sessions.files.sides import Export, Import

COLUMNS = ("name", "is_shown", "is_locked", "has_grid", "background_squares")


class FiledMark(BaseModel):
    player: int | None
    shape: shapes.Stroke | shapes.Label


class FiledToken(BaseModel):
    ref: shapes.Ref
    x: shapes.Coordinate
    y: shapes.Coordinate
    is_hidden: bool


class BoardLine(Record):
    line = "board"
    most = shapes.MAX_BOARDS
    needs = ("fight",)
    carries = ("Board", "Mark", "Token")

    name: shapes.Title
    is_shown: bool
    is_locked: bool
    has_grid: bool
    background_squares: shapes.Squares
    picture: str | None = Field(max_length=64)
    marks: list[FiledMark] = Field(max_length=shapes.MAX_MARKS)
    tokens: list[FiledToken] = Field(max_length=shapes.MAX_TOKENS)

    @classmethod
    def export(cls, out: Export) -> Iterator[Values]:
        known = faces.known(out.table)
        for board in visibility.boards(out.table):
            marks = board.marks.filter(is_erased=False).values_list("author", "shape")
            yield {
                **{column: getattr(board, column) for column in COLUMNS},
                "picture": board.background_id and str(out.picture(board.background_id)),
                "marks": [
                    {"player": out.numbers.get("player", by), "shape": shape} for by, shape in marks
                ],
                "tokens": [
                    sync.place_of(token) | {"ref": ref}
                    for token in visibility.tokens(out.table, board)
                    if token.ref in known and (ref := out.numbers.ref(token.ref))
                ],
            }

    def store(self, into: Import) -> None:
        if sum(shapes.points_in(mark.shape) for mark in self.marks) > shapes.MAX_POINTS:
            raise Refusal(f"A board can have at most {shapes.MAX_POINTS:,} points.")
        if self.is_shown and into.campaign.boards.filter(is_shown=True).exists():
            raise Refusal("Only one board can be shown.")
        board = into.campaign.boards.create(
            background_id=into.digest(self.picture) if self.picture else None,
            **self.model_dump(include=set(COLUMNS)),
        )
        Mark.objects.bulk_create(
            Mark(
                board=board,
                name=str(number),
                author_id=into.numbers.get("player", mark.player),
                points=shapes.points_in(mark.shape),
                shape=mark.shape.model_dump(mode="json"),
            )
            for number, mark in enumerate(self.marks)
        )
        places = {
            into.numbers.ref(each.ref): each.model_dump(exclude={"ref"}) for each in self.tokens
        }
        Token.objects.bulk_create(
            Token(board=board, ref=ref, **place) for ref, place in places.items() if ref
        )
