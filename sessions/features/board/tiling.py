"""Cutting a map into tiles, in a worker. It needs no database.

Level 0 is the whole map in one tile, and each further level has twice the detail of the last.
"""

import json
from base64 import b64decode
from binascii import Error as NotBase64
from math import ceil, log2
from pathlib import Path
from typing import NamedTuple

from PIL import Image
from pydantic import BaseModel, Field

from rules.errors import Refusal
from rules.validation import as_refusal
from sheets.pictures import decode
from sheets.pictures.process import encode, fit

LONGEST = 8192  # pixels a side
TILE = 512
MAX_BYTES = 32 * 1024 * 1024
BEFORE_JSON = b"\xef\xbb\xbf\xfe\xff\0 \t\r\n"  # a byte order mark, and white space
COUNT = "count"  # a file that says how many tiles there will be

Place = tuple[int, int, int]  # level, column, row


class Cut(NamedTuple):
    width: int
    height: int
    squares: float | None  # across it, if its file says


class Resolution(BaseModel):
    class Size(BaseModel):
        x: float = Field(ge=1, le=400)

    map_size: Size


class UniversalVtt(BaseModel):
    """Its walls, doors and lights are left out."""

    resolution: Resolution
    image: str


def depth_of(width: int, height: int) -> int:
    return max(0, ceil(log2(max(width, height) / TILE)))


def span_of(level: int, depth: int) -> int:
    """How many of the map's own pixels lie along a tile's side."""
    return TILE << (depth - level) if level else LONGEST


def places(width: int, height: int, depth: int) -> list[Place]:
    return [
        (level, column, row)
        for level in range(depth + 1)
        for column in range(ceil(width / span_of(level, depth)))
        for row in range(ceil(height / span_of(level, depth)))
    ]


def file_of(folder: Path, place: Place) -> Path:
    return folder / "{}-{}-{}.webp".format(*place)


def cut(source: Path, folder: Path) -> Cut:
    picture, squares = read(source)
    width, height = picture.size
    level = depth = depth_of(width, height)
    wanted = places(width, height, depth)
    (folder / COUNT).write_text(str(len(wanted)))
    for place in reversed(wanted):
        if place[0] < level:
            # Not by a finer filter, which would smear what is covered into what is not.
            picture, level = picture.reduce(2), level - 1
        left, top = place[1] * TILE, place[2] * TILE
        box = left, top, min(left + TILE, picture.width), min(top + TILE, picture.height)
        file_of(folder, place).write_bytes(encode(picture.crop(box)))
    return Cut(width, height, squares)


def read(source: Path) -> tuple[Image.Image, float | None]:
    data, squares = source.read_bytes(), None
    if data.lstrip(BEFORE_JSON).startswith(b"{"):
        data, squares = from_universal_vtt(data)
    try:
        picture = decode.decode(data, LONGEST, MAX_BYTES)
    except decode.TooManyPixels as refusal:
        raise Refusal(f"{refusal} Save it at {LONGEST:,} pixels a side, or less.") from None
    if max(picture.size) > LONGEST:
        picture = picture.resize(fit(*picture.size, LONGEST), Image.Resampling.BOX)
    return picture, squares


def from_universal_vtt(data: bytes) -> tuple[bytes, float]:
    try:
        parsed = json.loads(data)
    except (ValueError, RecursionError):
        raise Refusal("That Universal VTT file is damaged or cut short.") from None
    with as_refusal("That Universal VTT file"):
        file = UniversalVtt.model_validate(parsed)
    if not file.image:
        raise Refusal("That Universal VTT file has no picture in it. Export it again with one.")
    try:
        return b64decode(file.image.rpartition(",")[2]), file.resolution.map_size.x
    except (NotBase64, ValueError):
        raise Refusal("The picture in that Universal VTT file is damaged.") from None
