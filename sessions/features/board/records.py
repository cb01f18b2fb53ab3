from collections.abc import Iterator
from itertools import accumulate
from typing import Annotated

from pydantic import BaseModel, Field

from rules.errors import Refusal
from rules.fields import Values
from rules.look import Scale
from sessions.features.board import fog, ink, maps, shapes, sync, tiling, visibility
from sessions.features.board.models import Board, Mark, Token
from sessions.files.records import Record
from sessions.files.sides import Export, Import
from sessions.models import FightRecord
from sessions.state.refs import kind_of
from sessions.state.table import Table

COLUMNS = (
    *("name", "is_shown", "is_locked", "has_grid", "grid", "snaps", "scale"),
    *("background_squares", "background_x", "background_y"),
)

Numbered = Annotated[str, Field(max_length=64)]  # a picture
Pixels = Annotated[int, Field(ge=1, le=tiling.LONGEST)]
Far = Annotated[int, Field(ge=-shapes.FAR, le=shapes.FAR)]
Ring = Annotated[list[tuple[Far, Far]], Field(min_length=4)]


class FiledMark(BaseModel):
    player: int | None
    shape: shapes.Stroke | shapes.Label
    is_secret: bool = False
    is_over_fog: bool = False


class FiledToken(BaseModel):
    ref: shapes.Ref
    x: shapes.Coordinate
    y: shapes.Coordinate
    is_hidden: bool
    size: shapes.Size = 1
    marker: shapes.Marker | None = None


class FiledTiles(BaseModel):
    width: Pixels
    height: Pixels
    pictures: list[Numbered] = Field(max_length=400)  # by level from 1, then column, then row


class BoardLine(Record):
    line = "board"
    most = shapes.MAX_BOARDS
    needs = ("fight",)
    carries = ("Board", "Fog", "Mark", "Tile", "Token")

    name: shapes.Title
    is_shown: bool
    is_locked: bool
    has_grid: bool
    grid: shapes.Grid = "square"
    snaps: bool = True
    scale: Scale = ""
    background_squares: shapes.Squares
    background_x: shapes.Coordinate = 0
    background_y: shapes.Coordinate = 0
    picture: Numbered | None
    tiles: FiledTiles | None = None
    fog: list[Annotated[list[Ring], Field(min_length=1)]] = []
    marks: list[FiledMark] = Field(max_length=shapes.MAX_MARKS)
    tokens: list[FiledToken] = Field(max_length=shapes.MAX_TOKENS)

    @classmethod
    def export(cls, out: Export) -> Iterator[Values]:
        for board in visibility.boards(out.table):
            marks, tiles = list(board.marks.filter(is_erased=False)), maps.tiles_of(board)
            tokens = kept_tokens(out.table, board)
            if not out.table.is_referee and visibility.has_moved_on(board):
                raise Refusal("The board changed while it was being exported. Try again.")
            yield {
                **{column: getattr(board, column) for column in COLUMNS},
                **filed_map(out, board, tiles),
                "fog": sync.outline_of(board),
                "marks": filed_marks(out, board, marks),
                "tokens": [
                    sync.place_of(token) | {"ref": ref}
                    for token in tokens
                    if (ref := "marker" if token.marker else out.numbers.ref(token.ref))
                ],
            }

    def store(self, into: Import) -> None:
        if sum(shapes.points_in(mark.shape) for mark in self.marks) > shapes.MAX_POINTS:
            raise Refusal(f"A board can have at most {shapes.MAX_POINTS:,} points.")
        if self.is_shown and into.campaign.boards.filter(is_shown=True).exists():
            raise Refusal("Only one board can be shown.")
        board = into.campaign.boards.create(**self.model_dump(include=set(COLUMNS)))
        if self.picture:
            maps.put(board, 0, self.map(into))
            board.save()
        if self.fog:
            fog.check_corners(sum(len(ring) for rings in self.fog for ring in rings))
            fog.keep(board, 0, fog.areas().from_outline(self.fog))
        for number, mark in enumerate(self.marks):
            fields = mark.model_dump(include={"is_secret", "is_over_fog"})
            author = into.numbers.get("player", mark.player)
            row = ink.new_mark(board, mark.shape, name=str(number), author_id=author, **fields)
            into.rows[Mark].add(row, 100 + 15 * row.points)
        places = {
            f"marker:{n}" if each.marker else into.numbers.ref(each.ref): each.model_dump()
            for n, each in enumerate(self.tokens)
        }
        Token.objects.bulk_create(
            Token(board=board, **place | {"ref": ref}) for ref, place in places.items() if ref
        )

    def map(self, into: Import) -> maps.Map:
        whole = into.digest(self.picture)
        if self.tiles is None:
            return maps.Map(*maps.size_of(whole), {maps.WHOLE: whole})
        size = self.tiles.width, self.tiles.height
        places = tiling.places(*size, tiling.depth_of(*size))
        if len(places) != 1 + len(self.tiles.pictures):
            raise Refusal(f"A map of that size has {len(places) - 1} tiles.")
        pictures = whole, *map(into.digest, self.tiles.pictures)
        return maps.Map(*size, dict(zip(places, pictures, strict=True)))


def kept_tokens(table: Table, board: Board) -> list[Token]:
    """A hireling's or a spare's is not shown just now, but comes back when they do."""
    shown = sync.tokens_of(table, board)
    if not table.is_referee:
        return shown
    return [t for t in board.tokens.all() if t in shown or kind_of(t.ref) != FightRecord.kind]


def filed_map(out: Export, board: Board, tiles: dict[tiling.Place, str]) -> Values:
    def number(place: tiling.Place) -> str:
        if out.table.is_referee or not board.fog:
            return str(out.picture(tiles[place]))
        return str(out.new_picture(maps.for_players(board, place, tiles[place])))

    whole, *finer = map(number, tiles) if tiles else [None]
    size = {"width": board.map_width, "height": board.map_height}
    return {"picture": whole, "tiles": size | {"pictures": finer} if finer else None}


def filed_marks(out: Export, board: Board, marks: list[Mark]) -> list[Values]:
    by_id = {mark.pk: mark for mark in marks}
    filed = [
        {
            "player": out.numbers.get("player", seen["author"]),
            "shape": shape,
            "is_secret": seen["is_secret"],
            "is_over_fog": by_id[seen["id"]].is_over_fog,
        }
        for seen in ink.as_seen(out.table, board, marks)
        for shape in seen["shape"].get("pieces", [seen["shape"]])
    ]
    # Lines that the fog has cut into pieces may come to more than a board can hold.
    totals = accumulate(len(each["shape"].get("points", [None])) for each in filed)
    return filed[: min(shapes.MAX_MARKS, sum(total <= shapes.MAX_POINTS for total in totals))]
