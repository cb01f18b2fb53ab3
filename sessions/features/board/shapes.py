"""What can be on a board, and how much of it."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal, NamedTuple
from unicodedata import east_asian_width

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from sheets.pictures.drawing import Colour, Pen, Pressure

MAX_BOARDS = 30
MAX_MARKS = 5_000  # on each board, as are the next two
MAX_POINTS = 300_000
MAX_TOKENS = 400
LONGEST_STROKE = 1_000  # points; a browser sends a longer one in parts
MAX_CORNERS = 20_000  # of a board's fog

SQUARE = 100  # units to a square of the grid
EDGE = 50_000
FAR = 10**9  # the fog's own edge, which no map can hang over

ONE_LINE = r"^[^\x00-\x1f]+$"

Coordinate = Annotated[int, Field(ge=-EDGE, le=EDGE)]
Point = tuple[Coordinate, Coordinate]
Squares = Annotated[float, Field(ge=1, le=400)]
Grid = Literal["square", "hex", "flat_hex"]
Size = Annotated[float, Field(ge=0.5, le=10, multiple_of=0.5)]  # of a token, in squares
MarkName = Annotated[str, Field(pattern=r"^[0-9a-z]{1,32}$")]
Ref = Annotated[str, Field(max_length=80, pattern=ONE_LINE)]
Title = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=60, pattern=ONE_LINE)
]


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Iterable[Sequence[float]]) -> "Box":
        xs, ys, *_ = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    def grown(self, across: float, down: float) -> "Box":
        return Box(self.left - across, self.top - down, self.right + across, self.bottom + down)


EVERYWHERE = Box(-FAR, -FAR, FAR, FAR)


class Shape(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Stroke(Pen):
    points: list[tuple[Coordinate, Coordinate, Pressure]] = Field(
        min_length=1, max_length=LONGEST_STROKE
    )

    @property
    def box(self) -> Box:
        return Box.around(self.points)


class Label(Shape):
    text: str = Field(max_length=120, pattern=ONE_LINE)
    colour: Colour
    size: int = Field(ge=1, le=2_000)
    x: Coordinate
    y: Coordinate

    @property
    def box(self) -> Box:
        """About what its letters take up. Only a browser knows exactly."""
        ems = sum(
            0.44 if c.isascii() else 1 if east_asian_width(c) in "WF" else 0.6 for c in self.text
        )
        return Box.around([(self.x, self.y)]).grown(round(self.size * ems / 2), self.size // 3)


class Brush(Shape):
    """All that is within `reach` of a line."""

    line: list[Point] = Field(min_length=1, max_length=200)
    reach: int = Field(ge=1, le=5_000)


class Polygon(Shape):
    corners: list[Point] = Field(min_length=3, max_length=100)


class Marker(Shape):
    """The look of a token that has no sheet."""

    name: Title
    colour: Colour
    is_shared: bool = False  # any player may move it
    is_over_fog: bool = False  # as a player's is


def points_in(shape: Stroke | Label) -> int:
    return len(shape.points) if isinstance(shape, Stroke) else 1
