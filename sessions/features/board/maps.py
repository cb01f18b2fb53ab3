"""A board's map: where it lies, and its tiles with whatever is covered painted out."""

import threading
from functools import lru_cache
from hashlib import sha256
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFilter

from sessions.features.board import fog, tiling
from sessions.features.board.models import Board, Tile
from sessions.features.board.shapes import SQUARE, Box
from sessions.plumbing.sql import insert
from sheets.models import Picture

FOG = "#6f6a61"  # as in static/js/board/paper.js
# Pixels. Compression has already smeared each colour a little way into its neighbours.
MARGIN = 4
WHOLE: tiling.Place = 0, 0, 0

painting = threading.Lock()  # six players ask for the same tile at once


class Map(NamedTuple):
    width: int
    height: int
    tiles: dict[tiling.Place, str]  # their pictures


NO_MAP = Map(1, 1, {})


def put(board: Board, seq: int, new: Map) -> None:
    """The board itself is left to be saved."""
    board.background_id, board.map_seq = new.tiles.get(WHOLE), seq
    board.map_width, board.map_height = new.width, new.height
    board.map_depth = max((level for level, _, _ in new.tiles), default=0)
    board.tiles.all().delete()
    insert(
        [
            Tile(board=board, level=level, column=column, row=row, picture_id=picture)
            for (level, column, row), picture in new.tiles.items()
            if level
        ]
    )


def tiles_of(board: Board) -> dict[tiling.Place, str]:
    if board.background_id is None:
        return {}
    finer = {(t.level, t.column, t.row): t.picture_id for t in board.tiles.all()}
    return {WHOLE: board.background_id} | finer


def lie_of(board: Board) -> tuple[object, ...]:
    """Which map it has, and where."""
    place = board.background_x, board.background_y, float(board.background_squares)
    return board.background_id, board.map_seq, *place


def version(board: Board, is_whole: bool) -> str:
    """It changes whenever a tile may, so each can be cached for good."""
    return sha256(repr((lie_of(board), "" if is_whole else board.fog)).encode()).hexdigest()[:20]


def box_of(board: Board, level: int, column: int, row: int) -> Box:
    span, size = tiling.span_of(level, board.map_depth), (board.map_width, board.map_height)
    unit = board.background_squares * SQUARE / board.map_width
    return Box.around(
        (
            board.background_x + min((column + n) * span, size[0]) * unit,
            board.background_y + min((row + n) * span, size[1]) * unit,
        )
        for n in (0, 1)
    )


def stored(digest: str) -> bytes:
    return bytes(Picture.objects.values_list("webp", flat=True).get(pk=digest))


def size_of(digest: str) -> tuple[int, int]:
    with Image.open(BytesIO(stored(digest))) as picture:
        return picture.size


def for_players(board: Board, place: tiling.Place, digest: str) -> bytes:
    if (area := fog.on(board)) is None:
        return stored(digest)
    box = box_of(board, *place)
    if area.covers(box):
        return all_fog()
    with painting:
        return painted_out(digest, board.fog, box)


@lru_cache(128)
def painted_out(digest: str, fog_digest: str, box: Box) -> bytes:
    webp = stored(digest)
    with Image.open(BytesIO(webp)) as tile:
        if (mask := mask_of(fog_digest, box, *tile.size)) is None:
            return webp
        picture = tile.convert("RGB")
    picture.paste(FOG, mask=mask)
    return quickly_encoded(picture)


def mask_of(fog_digest: str, box: Box, width: int, height: int) -> Image.Image | None:
    """The pixels that are covered or within the margin of one, even of one in the next tile."""
    across, down = (box.right - box.left) / width, (box.bottom - box.top) / height
    wider = box.grown(MARGIN * across, MARGIN * down)
    if not (outline := fog.called(fog_digest).outline_in(wider)):
        return None
    pen = ImageDraw.Draw(mask := Image.new("L", (width + 2 * MARGIN, height + 2 * MARGIN)))
    for rings in outline:
        for n, ring in enumerate(rings):
            corners = [((x - wider.left) / across, (y - wider.top) / down) for x, y in ring]
            # With its edge, or a wall that is thinner than a pixel would be lost.
            pen.polygon(corners, fill=0 if n else 255, outline=255)
    spread = mask.filter(ImageFilter.BoxBlur(MARGIN)).point(lambda shade: shade and 255)
    return spread.crop((MARGIN, MARGIN, width + MARGIN, height + MARGIN))


@lru_cache
def all_fog() -> bytes:
    return quickly_encoded(Image.new("RGB", (1, 1), FOG))


def quickly_encoded(picture: Image.Image) -> bytes:
    picture.save(file := BytesIO(), "WEBP", quality=90, method=0)
    return file.getvalue()
