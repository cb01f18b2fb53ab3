import asyncio
import gzip
import json
import random
from io import BytesIO

import pytest
from PIL import Image

from rules.errors import Refusal
from sessions.errors import NotAllowed, NotFound
from sessions.features.board import fog, gestures, maps, tiling
from sessions.features.board.models import Board
from sessions.plumbing import rate_limit
from tests import dungeon
from tests.dungeon import HALL, VAULT, corners
from tests.released.files import lines
from tests.sessions.board.helpers import LABEL, LINE, draw, news, signals, tiles_for, upload_map
from tests.sessions.transfer.test_file import exported, imported, send


def cover(gm, board, box=None, is_covered=True):
    shape = corners(box) if box else "all"
    gm.do("change_fog", board=board, shape=shape, is_covered=is_covered)


def reveal(gm, board, box):
    cover(gm, board, box, is_covered=False)


def line(*points):
    return LINE | {"points": [[x, y, 50] for x, y in points]}


def told(frame):
    return [each["board"] for each in signals(frame)]


def test_a_line_is_cut_off_at_the_fog_and_a_label_waits_for_all_of_its_room(gail, pat, board, sent):
    cover(gail, board)
    reveal(gail, board, HALL)
    draw(gail, board, "wall", line((0, 300), (500, 300), (2000, 300), (2000, 600), (800, 600)))
    (change,) = told(sent(pat))
    assert change["marks"] == news(pat)["marks"]
    first, second = (piece["points"] for piece in change["marks"][0]["shape"]["pieces"])
    assert [x for x, _, _ in first + second] == pytest.approx([100, 500, 900, 900, 800], abs=9)
    draw(gail, board, "half", LABEL | {"x": 890, "y": 400})
    assert sent(pat) == ""
    gail.do("erase_marks", board=board, names=["half"])
    assert sent(pat) == ""
    draw(pat, board, "guess", line((1500, 500)))
    assert [each["name"] for each in news(pat, {"at": 0, "board": board})["marks"]] == [
        "wall",
        "guess",
    ]


def test_a_secret_mark_is_for_referees_until_it_is_shown(gail, pat, board, sent):
    earlier = news(pat)
    gail.do("add_mark", board=board, name="trap", shape=LABEL, is_secret=True)
    assert (sent(pat), news(pat, earlier)["marks"]) == ("", [])
    assert b"Bees" not in gzip.decompress(exported(pat))
    assert news(imported(exported(gail)))["marks"][0]["is_secret"]
    gail.do("show_marks", board=board, names=["trap"])
    assert told(sent(pat))[0]["marks"] == news(pat, earlier)["marks"] != []


def test_a_token_in_the_fog_is_seen_by_its_own_player_alone(gail, pat, quinn, board, refs, sent):
    cover(gail, board, VAULT)
    gorp, bee = refs["Gorp"], refs["Bee"]
    gail.do(
        "move_tokens", board=board, places=[{"ref": r, "x": 1501, "y": 500} for r in (gorp, bee)]
    )
    assert {ref for change in told(sent(quinn)) for ref in change["removed"]} == {gorp, bee}
    assert "1501" not in sent(quinn)
    assert [each["ref"] for each in news(pat)["tokens"]] == [gorp]
    assert "removed" not in sent(gail)
    pat.do("move_token", board=board, ref=gorp, x=1600, y=500)
    assert (sent(quinn), news(quinn)["tokens"]) == ("", [])
    with pytest.raises(NotFound):
        quinn.do("move_token", board=board, ref=bee, x=0, y=0)
    pat.do("move_token", board=board, ref=gorp, x=0, y=0)
    assert told(sent(quinn))[0]["placed"] == news(quinn)["tokens"] != []


def test_a_covered_token_leaves_no_gap_among_a_players(gail, pat, board, refs):
    cover(gail, board)
    gail.do("move_token", board=board, ref=refs["Bee"], x=1550, y=550)
    pat.do("remove_token", board=board, ref=refs["Gorp"])
    pat.do("place_tokens", board=board, refs=[refs["Gorp"]], x=1550, y=550)
    assert [(each["x"], each["y"]) for each in news(pat)["tokens"]] == [(1550, 550)]


def test_several_tokens_move_together_or_not_at_all(gail, pat, board, refs):
    before = news(gail)["tokens"]
    with pytest.raises(NotAllowed):
        pat.do(
            "move_tokens",
            board=board,
            places=[{"ref": r, "x": 9, "y": 9} for r in list(map(refs.get, ["Gorp", "Bee"]))],
        )
    assert news(gail)["tokens"] == before


def test_a_players_marker_is_anyones_to_move_and_the_gms_is_not(gail, pat, quinn, board, refs):
    for person in (gail, pat):
        person.do("place_marker", board=board, marker={"name": "Cart", "colour": "#ffffff"})
    gail.do(
        "place_tokens", board=board, refs=[refs["Gorp"]]
    )  # which clears away those who are gone
    gails, pats = (each["ref"] for each in news(quinn)["tokens"] if each["marker"])
    cover(gail, board, VAULT)
    quinn.do("move_token", board=board, ref=pats, x=1500, y=500)
    assert pats in str(news(pat)["tokens"])
    with pytest.raises(NotAllowed):
        quinn.do("move_token", board=board, ref=gails, x=1, y=1)


def test_gestures_in_the_fog_stay_there(gail, pat, quinn, board, refs, monkeypatch):
    heard = []
    monkeypatch.setattr(gestures.hub, "relay", lambda campaign, frame, only: heard.append(only))
    monkeypatch.setattr(rate_limit, "paid_up", {})
    cover(gail, board, VAULT)
    dark, light = [1500, 500], [0, 0]
    for person, fields, who in [
        (gail, {"gesture": "ping", "at": dark}, (gail.id,)),
        (gail, {"gesture": "ping", "at": light}, None),
        (gail, {"gesture": "ruler", "at": light, "start": dark}, (gail.id,)),
        (gail, {"gesture": "drag", "at": dark, "ref": refs["Bee"]}, (gail.id,)),
        (pat, {"gesture": "drag", "at": dark, "ref": refs["Gorp"]}, (gail.id, pat.id)),
        (pat, {"gesture": "ping", "at": dark}, None),
    ]:
        asyncio.run(
            gestures.relay(person.id, gail.campaign.pk, json.dumps(fields | {"board": board}))
        )
        assert heard.pop() == who, fields


def test_undo_goes_back_step_by_step_and_never_past_what_is_kept(gail, pat, board, monkeypatch):
    monkeypatch.setattr(fog, "KEPT", 6)
    cover(gail, board)
    seen = [news(pat)["fog"]]
    for n in range(6):
        reveal(gail, board, (n * 200, 0, n * 200 + 100, 100))
        seen.append(news(pat)["fog"])
    while news(gail)["can_undo_fog"]:
        gail.do("undo_fog", board=board)
        seen.pop()
        assert news(pat)["fog"] == seen[-1]
    assert len(seen) == 4
    with pytest.raises(Refusal, match="no change"):
        gail.do("undo_fog", board=board)


def test_a_second_undo_in_a_row_brings_back_what_its_own_change_covered(gail, pat, board):
    draw(gail, board, "label", LABEL | {"x": 500, "y": 500})
    cover(gail, board, (0, 0, 1000, 1000))
    cover(gail, board, (5000, 5000, 6000, 6000))
    gail.do("undo_fog", board=board)
    earlier = news(pat)
    gail.do("undo_fog", board=board)
    assert list(by_name(news(pat, earlier))) == ["label"]


def test_nobody_can_ask_what_was_done_before_a_board_was_shown(gail, pat, board):
    lair = gail.do("new_board", name="Lair")["board"]
    cover(gail, lair)
    at = news(pat)["at"]
    reveal(gail, lair, VAULT)
    gail.do("undo_fog", board=lair)
    gail.do("change_board", board=lair, is_shown=True)
    assert news(pat, {"at": at, "board": lair})["redone"] is None


def test_too_ragged_a_fog_is_refused_and_left_as_it_was(gail, pat, board, monkeypatch):
    monkeypatch.setattr(fog, "MAX_CORNERS", 12)
    cover(gail, board)
    reveal(gail, board, HALL)
    before = news(pat)["fog"]
    with pytest.raises(Refusal, match="12 corners"):
        reveal(gail, board, VAULT)
    assert news(pat)["fog"] == before


@pytest.mark.parametrize("change", [{"background_squares": 30}, {"background_x": -700}, None])
def test_a_map_that_is_moved_or_replaced_under_fog_is_covered_again(gail, pat, board, change):
    upload_map(gail, board, dungeon.file(20), cover_all="true")
    reveal(gail, board, HALL)
    gail.do("change_board", board=board, name="Lair", background_squares=20)
    assert len(news(pat)["fog"][0]) == 2
    if change:
        gail.do("change_board", board=board, **change)
    else:
        upload_map(gail, board, dungeon.file(20))
    assert len(news(pat)["fog"][0]) == 1
    assert not news(gail)["can_undo_fog"]


def test_no_undo_takes_away_all_of_the_fog(gail, pat, board):
    cover(gail, board)
    cover(gail, board, HALL)  # which changes nothing
    gail.do("undo_fog", board=board)
    with pytest.raises(Refusal, match="no change"):
        gail.do("undo_fog", board=board)
    assert news(pat)["fog"] != []


def test_a_label_of_wide_letters_needs_more_room(gail, pat, board):
    cover(gail, board, VAULT)
    for name, text in (("latin", "Treasury!"), ("japanese", "宝物庫への秘密の扉")):
        draw(gail, board, name, LABEL | {"text": text, "x": 1080, "y": 500})
    assert list(by_name(news(pat))) == ["latin"]


@pytest.mark.parametrize("pixels", [23, 64, 131])
def test_no_smear_of_a_covered_room_shows_round_it_at_any_level(gail, pat, board, pixels):
    upload_map(gail, board, dungeon.file(pixels, "PNG"))
    cover(gail, board, VAULT)
    assert any(map(dungeon.has_magenta, tiles_for(gail).values()))
    assert not any(map(dungeon.has_magenta, tiles_for(pat).values()))


def test_a_tile_is_cached_only_under_the_address_of_what_it_shows(gail, pat, board):
    upload_map(gail, board, dungeon.file(20), cover_all="true")
    old, gails = (news(each)["boards"][0]["map"]["address"] for each in (pat, gail))
    assert "immutable" in pat.browser.get(old)["Cache-Control"]
    reveal(gail, board, HALL)
    for address in (old, gails):
        assert pat.browser.get(address)["Cache-Control"] == "no-store"
    assert gail.browser.get(f"{gails}?as=onlooker")["Cache-Control"] == "no-store"


def test_fog_and_maps_travel_in_a_file(gail, pat, board):
    def board_in(data):
        return next(each["board"] for each in lines(gzip.decompress(data)) if "board" in each)

    upload_map(gail, board, dungeon.universal_vtt(60), cover_all="true")
    gail.do(
        "change_fog",
        board=board,
        shape={"line": [[0, 0], [777, 333]], "reach": 99},
        is_covered=False,
    )
    draw(gail, board, "wall", line((0, 0), (0, 900), (700, 300)))
    gail.do("place_marker", board=board, marker={"name": "Cart", "colour": "#ffffff"})
    twin = imported(whole := exported(gail))
    assert board_in(exported(twin)) == board_in(whole)
    assert tiles_for(twin) == tiles_for(gail)
    assert news(twin)["fog"] == news(gail)["fog"] != []

    theirs = imported(exported(pat))
    assert tiles_for(theirs) == tiles_for(pat)
    assert len(news(theirs)["marks"]) == 2
    short = gzip.decompress(whole).replace(b'"width":1200', b'"width":2400')
    assert "tiles" in send(twin, short)["refusal"]


def random_shape(dice):
    points = [[dice.randint(0, 2000), dice.randint(0, 1500)] for _ in range(dice.randint(3, 6))]
    return dice.choice([{"corners": points}, {"line": points[:2], "reach": dice.randint(20, 300)}])


@pytest.mark.parametrize("seed", range(3))
def test_a_page_that_catches_up_has_what_a_fresh_one_has(gail, pat, board, seed, monkeypatch):
    monkeypatch.setattr(fog, "KEPT", 5)
    dice, held = random.Random(seed), news(pat)
    marks, outline = {}, []
    for n in range(60):
        x, y = dice.randint(0, 2000), dice.randint(0, 1500)
        match dice.choice("ffllteu"):
            case "f":
                gail.do("change_fog", board=board, shape=random_shape(dice), is_covered=n % 3 > 0)
            case "l":
                draw(gail, board, str(n), line((x, y), (y, x), (x + 99, y)))
            case "t":
                draw(gail, board, str(n), LABEL | {"x": x, "y": y})
            case "e":
                gail.do("erase_marks", board=board, names=[str(dice.randint(0, n))])
            case "u" if news(gail)["can_undo_fog"]:
                gail.do("undo_fog", board=board)
        if dice.random() < 0.4:
            held = news(pat, held)
            kept = {} if held["is_whole"] else marks
            marks = {k: m for k, m in kept.items() if not overlap(m["box"], held["redone"])}
            marks = {k: m for k, m in (marks | by_name(held)).items() if not m["is_erased"]}
            outline, fresh = held.get("fog", outline), news(pat)
            assert (marks, outline) == (by_name(fresh), fresh["fog"])


def by_name(some_news):
    return {mark["name"]: mark for mark in some_news["marks"]}


def overlap(a, b):
    return b and a[0] <= b[2] and b[0] <= a[2] and a[1] <= b[3] and b[1] <= a[3]


@pytest.mark.parametrize("seed", range(3))
def test_every_covered_pixel_is_painted_out_and_few_others(gail, pat, board, seed):
    dice = random.Random(seed)
    Image.new("RGB", (1000, 750), "#00ff00").save(file := BytesIO(), "PNG")
    upload_map(gail, board, file.getvalue())
    for n in range(9):
        gail.do("change_fog", board=board, shape=random_shape(dice), is_covered=n % 3 != 1)
    row = Board.objects.get()
    for place, webp in tiles_for(pat).items():
        box, tile = maps.box_of(row, *place), Image.open(BytesIO(webp))
        unit = (box.right - box.left) / tile.width
        for _ in range(400):
            x, y = dice.randrange(tile.width), dice.randrange(tile.height)
            point = box.left + (x + 0.5) * unit, box.top + (y + 0.5) * unit
            is_green = tile.getpixel((x, y))[1] > 170
            if fog.covers(row, point):
                assert not is_green
            elif not fog.on(row).touches(box.around([point]).grown(12 * unit, 12 * unit)):
                assert is_green
    assert len(tiles_for(pat)) == len(tiling.places(1000, 750, 1))


def test_a_box_with_no_area_covers_nothing(gail, board):
    flat = {"corners": [[0, 0], [300, 0], [300, 0], [0, 0]]}
    gail.do("change_fog", board=board, shape=flat, is_covered=True)
    assert fog.on(Board.objects.get(pk=board)) is None
