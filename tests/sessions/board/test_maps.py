import json
from io import BytesIO

import pytest
from PIL import Image

from rules.errors import Refusal
from sessions.features.pictures import uploads
from sheets.models import Picture
from tests import dungeon
from tests.sessions.board.helpers import news, send_map, tiles_for, upload_map


def blank(size, kind="PNG"):
    Image.new("1", size).save(file := BytesIO(), kind)
    return file.getvalue()


@pytest.mark.parametrize("size", [(1, 1), (512, 100), (513, 513), (300, 2049), (8192, 3)])
def test_each_level_has_all_of_the_map_and_the_last_has_every_pixel(gail, board, size):
    upload_map(gail, board, blank(size))
    sizes = {place: Image.open(BytesIO(webp)).size for place, webp in tiles_for(gail).items()}
    depth = max(level for level, _, _ in sizes)
    for level in range(depth + 1):
        width = sum(w for (n, _, row), (w, _) in sizes.items() if (n, row) == (level, 0))
        height = sum(h for (n, column, _), (_, h) in sizes.items() if (n, column) == (level, 0))
        assert (width, height) == tuple(-(-side // 2 ** (depth - level)) for side in size)


def test_a_map_that_is_too_long_is_shrunk_to_fit(gail, board):
    upload_map(gail, board, blank((10_000, 100)))
    shown = news(gail)["boards"][0]["map"]
    assert (shown["width"], shown["height"]) == (8192, 82)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_universal_vtt_file_brings_its_picture_and_its_grid(gail, board, encoding):
    gail.do("change_board", board=board, grid="hex", background_x=33)
    text = "\r\n" * 20 + dungeon.universal_vtt(30).decode().replace("\n", "\r\n")
    upload_map(gail, board, text.encode(encoding), background_squares=7, has_grid="false")
    (shown,) = news(gail)["boards"]
    assert (shown["has_grid"], shown["grid"], shown["map"]["width"]) == (True, "square", 600)
    assert shown["map"]["box"] == pytest.approx([0, 0, 2000, 1500])


def vtt(**changes):
    return json.dumps(json.loads(dungeon.universal_vtt(5)) | changes).encode()


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: blank((11_000, 11_000)), "Save it at 8,192 pixels a side"),
        (lambda: blank((20_000, 20_000)), "Save it at 8,192 pixels a side"),
        (lambda: vtt()[:-20], "cut short"),
        (lambda: vtt(image=""), "no picture in it"),
        (lambda: vtt(image="abcde"), "picture in that Universal VTT file is damaged"),
        (lambda: vtt(resolution={"map_size": {"x": 900}}), "400"),
        (lambda: b'{"name": "A sheet"}', "has no “resolution”"),
        (lambda: b"<svg><style>a { }</style></svg>", "not a picture"),
    ],
)
def test_a_map_that_cannot_be_used_is_refused_with_the_reason(gail, board, make, words):
    before = news(gail)
    assert words in send_map(gail, board, make()).json()["detail"]
    assert (news(gail), Picture.objects.count()) == (before, 0)


def test_a_map_with_no_room_takes_none(gail, board, settings):
    settings.PICTURE_MB = 0.05
    assert "fill the" in send_map(gail, board, dungeon.file(60)).json()["detail"]
    assert Picture.objects.count() == 0


def test_tidying_takes_a_replaced_maps_tiles_and_leaves_the_new_ones(gail, board, monkeypatch):
    monkeypatch.setattr(uploads, "UNUSED_FOR", 0 * uploads.UNUSED_FOR)
    for pixels in (40, 30):
        upload_map(gail, board, dungeon.file(pixels))
    tiles = tiles_for(gail)
    assert uploads.tidy() == 5
    assert tiles_for(gail) == tiles


@pytest.mark.parametrize("scale", ["feet", "5", "1/2 mile", "-5 feet", "1,000 m"])
def test_a_scale_needs_a_number_and_a_unit(gail, board, scale):
    with pytest.raises(Refusal, match=r"a number and a unit|two ways"):
        gail.do("change_board", board=board, scale=scale)
