"""Big maps, grids, and what can be done with tokens and secret marks."""

import random
import re

import pytest
from playwright.sync_api import expect

from sessions.features.board import grids
from tests import dungeon
from tests.browser import people
from tests.browser.people import press
from tests.browser.sketching import (
    do,
    drag,
    has_ink,
    has_map,
    news,
    open_board,
    place_of,
    save_map,
    settled,
    spot,
    stands,
    swipe,
    token,
    use,
)


def tiles_asked_by(page):
    asked = []
    tile = re.compile(r"/map/\w+/(\d+)-(\d+)-(\d+)")
    page.on("request", lambda request: asked.extend(tile.findall(request.url)))
    return asked


def map_box(page):
    return news(page)["boards"][0]["map"]["box"]


def test_a_phone_loads_only_what_it_shows_of_a_big_map(gm, phone):
    heard = []
    gm.on("websocket", lambda ws: ws.on("framereceived", lambda frame: heard.append(frame)))
    gm.reload()
    open_board(gm)
    save_map(gm, dungeon.file(pixels=409, height=5), "big.jpg")
    assert "prepared" in "".join(heard)
    assert news(gm)["boards"][0]["map"]["width"] == 8180

    asked = tiles_asked_by(phone)
    open_board(phone)
    has_map(phone)
    assert asked == [("0", "0", "0")]
    for _ in range(15):
        phone.locator(".stage").press("+")
    phone.wait_for_function("() => document.querySelector('.map [src*=\"/4-\"]')")
    has_map(phone)
    assert 1 <= sum(level == "4" for level, _, _ in asked) <= 6  # of 64


@pytest.mark.parametrize("margin", [0, 37])
def test_a_drag_over_three_squares_fits_the_map_to_the_grid(gm, invite, margin, tmp_path):
    picture = dungeon.picture(pixels=70)
    picture.crop((-margin, -margin, *picture.size)).save(tmp_path / "map.png")
    open_board(gm)
    press(gm, "Enlarge the board")
    do(gm, "change_board", board=news(gm)["board"], background_squares=13)
    save_map(gm, (tmp_path / "map.png").read_bytes(), "map.png")
    press(gm, "Board settings")
    press(gm, "Fit the map to the grid")
    unit = 1300 / (1400 + margin)
    drag(gm, *([(margin + 70 * n) * unit] * 2 for n in (2, 5)), lift=False)
    gm.mouse.up()
    expect(gm.get_by_role("radio", name="Move")).to_be_checked()
    gm.wait_for_function("() => !Object.keys(localStorage).some((key) => key.includes('outbox'))")
    left, _, right, _ = map_box(gm)
    unit = (right - left) / (1400 + margin)
    assert 70 * unit == pytest.approx(100, abs=1 if margin else 0.001)
    assert (left + (margin + 140) * unit + 50) % 100 == pytest.approx(50, abs=3)


@pytest.mark.parametrize("game", ["Cairn"])
def test_hexes_take_tokens_and_measure_in_the_games_units(gm, new_page, game):
    phone = people.join(new_page(people.PHONE), people.start_campaign(gm, game=game), "Pat")
    people.roll_character(phone, "Moss")
    for page in (gm, phone):
        open_board(page)
    press(gm, "Board settings")
    gm.get_by_text("Hexes, snapping and scale").click()
    gm.get_by_label("Its cells").select_option("hex")
    press(gm, "Save")
    expect(gm.get_by_role("dialog")).to_be_hidden()
    press(phone, "Tokens")
    press(phone, "Place them")
    expect(token(phone, "Moss")).to_be_visible()
    swipe(phone, (place_of(phone, "Moss"), (140, 100)))
    stands(gm, "Moss", 150, 87)
    use(phone, "Ruler")
    swipe(phone, ((-190, 10), (140, 100)))
    expect(gm.locator(".ruler")).to_have_text("20 feet")

    do(gm, "change_board", board=news(gm)["board"], snaps=False, scale="1,5 km")
    expect(gm.get_by_role("radio", name="Move")).to_be_checked()
    phone.reload()
    open_board(phone)
    token(phone, "Moss").press("ArrowRight")
    stands(gm, "Moss", 200, 87)
    use(phone, "Ruler")
    swipe(phone, ((0, 0), (300, 0)))
    expect(gm.locator(".ruler")).to_have_text("4.5 km")


def test_the_page_and_the_server_agree_on_every_cell(gm, invite):
    dice = random.Random(1)
    points = [[dice.randint(-999, 999) + 0.3, dice.randint(-999, 999) + 0.3] for _ in range(300)]
    snap = """async ([grid, points]) => {
      const main = document.querySelector('script[src*="js/page.js"]').src;
      const { settled } = await import(new URL('board/grids.js', main));
      return points.map((point) => settled({ grid, has_grid: true, snaps: true }, point));
    }"""
    for grid in ("square", "hex", "flat_hex"):
        cells = [grids.cell_at(grid, *point) for point in points]
        ours = [list(grids.middle_of(grid, *cell)) for cell in cells]
        differing = [
            a for a, b in zip(ours, gm.evaluate(snap, [grid, points]), strict=True) if a != b
        ]
        assert len(differing) <= 2  # on an edge, where the server has rounded


def test_a_gm_on_a_phone_moves_several_and_draws_in_secret(server, new_page):
    gm = new_page(people.PHONE)
    people.claim_server(gm, f"{server.url}/sign-up/", "Gail")
    pat = people.join(new_page(), people.start_campaign(gm), "Pat")
    people.roll_character(pat, "Gorp")
    do(gm, "new_fight")
    do(gm, "add_foes", foe="level_1", choices={"name": "Bee"})
    do(gm, "begin_fight")
    for page in (gm, pat):
        open_board(page)
    do(gm, "change_board", board=news(gm)["board"], has_grid=True)
    press(gm, "Tokens")
    press(gm, "Place them")
    expect(gm.get_by_role("dialog")).to_be_hidden()
    press(gm, "Tokens")
    gm.get_by_label("A marker").fill("<b>Cart")
    press(gm, "Place the marker")
    expect(token(pat, "<b>Cart")).not_to_contain_class("mine")

    token(gm, "Bee").tap()
    press(gm, "Health and conditions")
    gm.get_by_text("Conditions", exact=True).click()
    gm.get_by_label("Condition", exact=True).fill("On fire")
    press(gm, "Add condition")
    expect(token(pat, "Bee")).to_contain_text("On fire")
    expect(token(pat, "Bee").locator("i")).to_be_hidden()
    do(pat, "adjust", character=int(pat.url.rpartition("=")[2]), field="hits", by=-99)
    expect(token(gm, "Gorp")).to_have_attribute("aria-label", re.compile(r"Gorp, 0 of \d+"))

    before = {each["ref"]: (each["x"], each["y"]) for each in news(gm)["tokens"]}
    gm.get_by_label("Choose more").check()
    swipe(gm, ((-250, -250), (250, 120)))
    expect(gm.get_by_text("3 tokens")).to_be_visible()
    swipe(gm, ((50, 50), (-55, -145)))
    for ref, (x, y) in before.items():
        expect(pat.locator(f".token[data-target='{ref}']")).to_have_css(
            "translate", f"{x - 100}px {y - 200}px"
        )
    gm.touchscreen.tap(*spot(gm, 250, 0))
    token(gm, "<b>Cart").tap()
    gm.get_by_label("Size, in squares").select_option("2")
    expect(token(pat, "<b>Cart")).to_have_css("width", "188px")

    use(gm, "Pen")
    gm.get_by_label("In secret").check()
    swipe(gm, ((-200, 60), (200, 60)))
    has_ink(gm, 0, 60)
    gm.get_by_label("In secret").uncheck()
    swipe(gm, ((-200, 0), (200, 0)))
    has_ink(pat, 0, 0)
    assert len(news(pat)["marks"]) == 1
    use(gm, "Move")
    gm.touchscreen.tap(*spot(gm, 100, 60))
    press(gm, "Show to the players")
    has_ink(pat, 0, 60)
    use(gm, "Fog")
    press(gm, "Cover all")
    has_ink(pat, 0, 60, False)
    expect(pat.locator(".token")).to_have_count(1)
    gm.get_by_role("radio", name="Polygon").check()
    for corner in ((-200, -200), (200, -200), (0, 50)):
        gm.touchscreen.tap(*spot(gm, *corner))
    press(gm, "Done")
    has_ink(pat, 0, 0)
    settled(gm)


def test_a_map_on_its_way_shows_progress_and_undoes_no_later_setting(gm, phone, tmp_path):
    held = []
    gm.route("**/upload/**", lambda route: held.append(route))
    (tmp_path / "map.jpg").write_bytes(dungeon.file(20))
    open_board(gm)
    press(gm, "Board settings")
    gm.get_by_label("Map", exact=True).set_input_files(tmp_path / "map.jpg")
    press(gm, "Save")
    assert gm.locator("#board-settings progress").bounding_box()["width"] > 200
    press(gm, "Close")
    expect(gm.get_by_text("still on its way")).to_be_visible()
    do(gm, "change_board", board=news(gm)["board"], is_shown=False, name="Lair")
    held[0].continue_()
    has_map(gm)
    assert (news(gm)["boards"][0]["name"], news(phone)["boards"]) == ("Lair", [])
