"""What can be on a board, and how much of it."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from sheets.pictures.drawing import Colour, Pen, Pressure

MAX_BOARDS = 30
MAX_MARKS = 5_000  # on each board, as are the next two
MAX_POINTS = 300_000
MAX_TOKENS = 400
LONGEST_STROKE = 1_000  # points; a browser sends a longer one in parts

BACKGROUND_PIXELS = 2048

SQUARE = 100  # units to a square of the grid
EDGE = 50_000

ONE_LINE = r"^[^\x00-\x1f]+$"

Coordinate = Annotated[int, Field(ge=-EDGE, le=EDGE)]
Squares = Annotated[int, Field(ge=1, le=200)]
MarkName = Annotated[str, Field(pattern=r"^[0-9a-z]{1,32}$")]
Ref = Annotated[str, Field(max_length=80, pattern=ONE_LINE)]
Title = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=60, pattern=ONE_LINE)
]


class Stroke(Pen):
    points: list[tuple[Coordinate, Coordinate, Pressure]] = Field(
        min_length=1, max_length=LONGEST_STROKE
    )


class Label(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    text: str = Field(max_length=120, pattern=ONE_LINE)
    colour: Colour
    size: int = Field(ge=1, le=2_000)
    x: Coordinate
    y: Coordinate


def points_in(shape: Stroke | Label) -> int:
    return len(shape.points) if isinstance(shape, Stroke) else 1
