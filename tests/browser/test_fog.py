"""Gail runs a small dungeon for Pat, on a phone, and Quinn, at a desk."""

import gzip
import json
from base64 import b64decode
from io import BytesIO
from zipfile import ZipFile

import pytest
from PIL import Image
from playwright.sync_api import expect

from sessions.features.board import tiling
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
    save_map,
    settled,
    spot,
    stands,
    swipe,
    token,
    use,
)
from tests.browser.test_forms import come_back, go_offline
from tests.server import Server

LABEL, MARKER, INK = "Wyrmhoard", "Mimic", "#c0ffee"
SECRETS = {"the colour", LABEL, MARKER, INK, "a gesture"}


class Spy:
    """Keeps every byte that a page is sent."""

    def __init__(self, page):
        self.page, self.received, address = page, [], page.url
        page.goto("about:blank")  # first, since what a page was sent can't be read once it is left
        page.on("requestfinished", self.keep)
        page.on("websocket", lambda ws: ws.on("framereceived", self.received.append))
        page.goto(address)
        people.is_live(page)

    def keep(self, request):
        if "/static/" not in request.url:
            self.received.append(request.response().body())

    def ask_for_everything(self, gms_news):
        """With the GM's own addresses too, and with eyes that are not theirs to use."""
        table, ((board,), at) = self.page.url.partition("?")[0], map(gms_news.get, ("boards", "at"))
        size = [board["map"][name] for name in ("width", "height", "depth")]
        whole = table.partition("/campaigns/")[0] + board["map"]["address"]
        tiles = [whole.replace("0-0-0", "{}-{}-{}".format(*p)) for p in tiling.places(*size)]
        asked = [f"board/news/?held={board['id']}&after={n}" for n in range(at + 1)]
        asked += ["", "board/screen/", "board/news/?as=player", "updates/?after=0", "file/"]
        asked += [f"board/{board['id']}/tokens/", "../../account/data/"]
        for address in [*tiles, f"{whole}?as=player", *(table + each for each in asked)]:
            response = self.page.request.get(address)
            assert response.ok, address
            self.received.append(response.body())

    def found(self):
        return {secret for data in self.received for secret in secrets_in(data)}


def secrets_in(data):
    data = data.encode() if isinstance(data, str) else data
    if data.startswith(b"RIFF"):
        yield from ["the colour"] if dungeon.has_magenta(data) else []
    elif data.startswith(b"PK"):
        with ZipFile(BytesIO(data)) as archive:
            for name in archive.namelist():
                yield from secrets_in(archive.read(name))
    elif data.startswith(b"\x1f\x8b"):
        for line in gzip.decompress(data).splitlines():
            picture = json.loads(line).get("picture")
            yield from secrets_in(b64decode(picture["webp"]) if picture else line)
    else:
        yield from (secret for secret in SECRETS if secret.encode() in data)
        yield from ["a gesture"] if b"gesture" in data and b"Gail" in data else []


def shows_magenta(page):
    settled(page)
    has_map(page)
    with Image.open(BytesIO(page.locator(".stage").screenshot())) as shot:
        colours = shot.convert("RGB").getcolors(10**7)
    return any(min(red, blue) > green + 100 for _, (red, green, blue) in colours)


def fog_with(gm, does, shape):
    use(gm, "Fog")
    for name in (does, shape):
        gm.get_by_role("radio", name=name, exact=True).check()


@pytest.fixture
def quinn(new_page, invite):
    return people.join(new_page(), invite, "Quinn")


def test_what_is_covered_reaches_no_player_until_it_is_revealed(gm, phone, quinn):
    people.roll_character(phone, "Gorp")
    people.roll_character(quinn, "Pip")
    spies = [Spy(phone), Spy(quinn)]
    for page in (gm, phone, quinn):
        open_board(page)
    press(gm, "Enlarge the board")
    save_map(gm, dungeon.universal_vtt(), "lair.dd2vtt", "Cover it all with fog")
    expect(phone.get_by_text("Nothing has been revealed yet")).to_be_visible()
    board = news(gm)["board"]

    # The vault is furnished while the players watch.
    use(gm, "Label")
    gm.mouse.click(*spot(gm, 1500, 300))
    gm.keyboard.type(f"{LABEL}\n")
    line = {"colour": INK, "size": 9, "points": [[1300, 800, 50], [1700, 800, 50]]}
    do(gm, "add_mark", board=board, name="chain", shape=line)
    use(gm, "Pen")
    drag(gm, (500, 450), (1500, 450))
    do(gm, "place_marker", board=board, marker={"name": MARKER, "colour": "#f2b824"}, x=1550, y=550)
    use(gm, "Move")
    drag(gm, (1550, 550), (1650, 650))
    stands(gm, MARKER, 1650, 650)
    use(gm, "Ping")
    gm.mouse.click(*spot(gm, 1400, 600))
    use(gm, "Ruler")
    drag(gm, (1250, 250), (1750, 250))

    # The hall is revealed with a box, and the passage, right up to the vault's door, with a brush.
    fog_with(gm, "Reveal", "Box")
    drag(gm, (102, 98), (897, 803))
    drag(gm, (900, 400), (1200, 500))
    fog_with(gm, "Reveal", "Brush")
    drag(gm, (500, 800), (500, 1000))
    refs = [f"character:{page.url.rpartition('=')[2]}" for page in (phone, quinn)]
    do(gm, "place_tokens", board=board, refs=refs, x=350, y=350)
    for page in (phone, quinn):
        expect(page.locator(".token")).to_have_count(2)
        press(page, "See it all")
        settled(page)
        has_ink(page, 1100, 450)
        has_ink(page, 1235, 450, False)
        assert not shows_magenta(page)

    # Pat walks into the dark, and is lost to Quinn but not to Pat.
    swipe(phone, ((350, 350), (1050, 750)))
    stands(phone, "Gorp", 1050, 750)
    stands(gm, "Gorp", 1050, 750)
    expect(token(quinn, "Gorp")).to_have_count(0)
    gm.get_by_label("As a player").check()
    expect(gm.locator(".token")).to_have_count(1)
    assert not shows_magenta(gm)
    gm.get_by_label("As a player").uncheck()
    expect(gm.locator(".token")).to_have_count(3)
    assert shows_magenta(gm)
    for spy in spies:
        spy.ask_for_everything(news(gm))
        assert spy.found() == set()

    fog_with(gm, "Reveal", "Polygon")
    for corner in [*dungeon.corners(dungeon.VAULT)["corners"], dungeon.VAULT[:2]]:
        gm.mouse.click(*spot(gm, *corner))
    for spy in spies:
        expect(token(spy.page, MARKER)).to_be_attached()
        expect(spy.page.get_by_role("list", name="Labels")).to_have_text(LABEL)
        press(spy.page, "See it all")
        assert shows_magenta(spy.page)
        has_ink(spy.page, 1400, 450)
    use(gm, "Ping")
    gm.mouse.click(*spot(gm, 1400, 600))
    for spy in spies:
        expect(spy.page.locator(".ping")).to_have_text("Gail")
        assert spy.found() == SECRETS

    # Undo outlasts a reload.
    gm.reload()
    use(gm, "Fog")
    press(gm, "Undo", gm.locator("#board"))
    for page in (phone, quinn):
        expect(token(page, MARKER)).to_have_count(0)
        expect(page.get_by_role("list", name="Labels")).to_be_empty()
        has_ink(page, 1400, 450, False)
        has_ink(page, 1100, 450)
        assert not shows_magenta(page)


def test_a_second_screen_shows_the_gm_none_of_their_secrets(gm, phone):
    people.roll_character(phone, "Gorp")
    do(gm, "new_fight")
    do(gm, "add_foes", foe="level_1", choices={"name": "Bee"})
    do(gm, "add_foes", foe="level_1", hidden=True, choices={"name": "Lurker"})
    do(gm, "begin_fight")
    open_board(gm)
    save_map(gm, dungeon.file(), "lair.jpg", "Cover it all with fog")
    board = news(gm)["board"]
    do(gm, "change_fog", board=board, shape=dungeon.corners(dungeon.HALL), is_covered=False)
    refs = gm.locator(".combatant").evaluate_all("(all) => all.map((e) => e.dataset.target)")
    do(gm, "place_tokens", board=board, refs=refs, x=450, y=450)
    people.say(gm, "/r 2d6 # before")
    with gm.context.expect_page() as opened:
        gm.get_by_role("link", name="Open on a second screen").click()
    screen = opened.value
    latest = screen.get_by_role("status", name="The latest roll")
    expect(latest).to_contain_text("before")
    has_map(screen)
    spy = Spy(screen)
    expect(screen.locator(".token")).to_have_count(2)
    expect(token(screen, "Bee").locator("i")).to_be_hidden()
    expect(token(gm, "Bee").locator("i")).to_be_visible()

    people.say(gm, f"/gmroll 1d6 # {LABEL}")
    do(gm, "place_marker", board=board, marker={"name": MARKER, "colour": INK}, x=1550, y=550)
    people.say(phone, "/r 3d6 # in the open")
    expect(latest).to_contain_text("in the open")
    assert not shows_magenta(screen)
    assert spy.found() == set()
    assert "Lurker" not in str(spy.received)
    do(gm, "change_fog", board=board, shape="all", is_covered=False)
    expect(token(screen, MARKER)).to_be_in_viewport()
    assert shows_magenta(screen)


def test_a_backup_has_the_map_and_the_fog(server, gm, invite, new_page, tmp_path):
    open_board(gm)
    save_map(gm, dungeon.file(), "lair.jpg", "Cover it all with fog")
    board = news(gm)["board"]
    for room in (dungeon.HALL, dungeon.VAULT):
        do(gm, "change_fog", board=board, shape=dungeon.corners(room), is_covered=False)
    assert server.run("backup", tmp_path / "backup.zip").returncode == 0
    restored = Server(tmp_path)
    assert restored.run("restore", tmp_path / "backup.zip").returncode == 0
    with restored:
        pat = people.join(new_page(), invite.replace(server.url, restored.url), "Pat")
        open_board(pat)
        assert shows_magenta(pat)
        gm.goto(gm.url.replace(server.url, restored.url))
        do(gm, "undo_fog", board=board)
        pat.reload()
        open_board(pat)
        assert not shows_magenta(pat)
        for page in (gm, pat):
            page.close()


def test_a_drag_goes_dark_as_soon_as_its_token_is_covered(gm, phone):
    people.roll_character(gm, "Gorp")
    spy = Spy(phone)
    for page in (gm, phone):
        open_board(page)
    board = news(gm)["board"]
    do(gm, "place_tokens", board=board, refs=[f"character:{gm.url.rpartition('=')[2]}"])
    stands(gm, "Gorp", 50, 50)
    drag(gm, (50, 50), (150, 50), lift=False)
    expect(token(phone, "Gorp")).to_contain_class("carried")
    do(gm, "change_fog", board=board, shape="all", is_covered=True)
    expect(token(phone, "Gorp")).to_have_count(0)
    spy.received.clear()
    gm.mouse.move(*spot(gm, 250, 150), steps=5)
    gm.wait_for_timeout(300)  # three times the pace of a drag
    people.say(phone, "Where did he go?")
    expect(people.log(phone)).to_contain_text("Where did he go?")
    assert spy.found() == set()


def test_offline_a_gm_is_shown_nothing_false_and_uncovers_nothing_unseen(gm, invite):
    open_board(gm)
    save_map(gm, dungeon.universal_vtt(30), "lair.dd2vtt", "Cover it all with fog")
    for corner in (200, 400):
        shape = dungeon.corners((0, 0, corner, corner))
        do(gm, "change_fog", board=news(gm)["board"], shape=shape, is_covered=False)
    use(gm, "Fog")
    undo = gm.locator("[data-part=undo]")
    expect(undo).to_be_enabled()
    press(gm, "Board settings")
    lair = {"name": "lair.dd2vtt", "mimeType": "text/plain", "buffer": dungeon.universal_vtt(30)}
    gm.get_by_label("Map", exact=True).wait_for()
    go_offline(gm)
    undo.evaluate("(button) => button.click()")  # beneath the settings, which can't be opened now
    expect(undo).to_be_disabled()
    gm.get_by_label("Map", exact=True).set_input_files(lair)
    press(gm, "Save")
    expect(gm.locator("#board-settings")).to_contain_text("have not arrived yet")
    press(gm, "Close")
    gm.get_by_label("As a player").check()
    expect(gm.locator(".stage > *").first).to_have_css("opacity", "0")
    come_back(gm)
    expect(gm.locator(".stage > *").first).to_have_css("opacity", "1")
    assert not shows_magenta(gm)
