import re

import pytest
from playwright.sync_api import expect

from tests.browser import people
from tests.browser.auditing import Auditor
from tests.browser.people import is_live, log, press, say
from tests.browser.sketching import do, open_board, token, use
from tests.server import Server

pytestmark = pytest.mark.without_animation

LONG_NAME = "Supercalifragilisticexpialidociousnesses"
RIGHT_TO_LEFT = "عبد الرحمن بن خلدون الحضرمي"


@pytest.fixture
def auditor():
    auditor = Auditor()
    yield auditor
    assert auditor.faults == {}


@pytest.fixture
def demo(gm):
    press(gm, "Try a demo table")
    is_live(gm)
    return gm


@pytest.mark.causes_errors("404.*/nowhere/")
def test_the_pages_around_the_table(auditor, server, gm, new_page):
    auditor.look(gm, "empty home")
    invite, visitor = people.start_campaign(gm, LONG_NAME * 2), new_page()
    people.roll_character(gm, RIGHT_TO_LEFT)
    sheet = re.search(r"sheet=(\d+)", gm.url)[1]
    for path in ("", "account/", "sign-out/", "games/badassery/", f"characters/{sheet}/print/"):
        gm.goto(f"{server.url}/{path}")
        auditor.look(gm, path)
    for url in (invite, f"{invite}again/", *(f"{server.url}/{p}/" for p in ("sign-in", "nowhere"))):
        visitor.goto(url)
        auditor.look(visitor, url)


def test_a_table_in_mid_fight_and_all_its_dialogs(auditor, demo, new_page):
    press(demo, "Invite")
    guest = people.join(new_page(), demo.get_by_label("Invite link").input_value(), LONG_NAME)
    press(demo, "Close")
    auditor.look(guest, "a newcomer")
    people.roll_character(guest, RIGHT_TO_LEFT)
    for line in ("/gmroll 4d6!kh3 vs 9", "/w gm psst [[1d6]]", "/help", LONG_NAME * 3):
        say(guest, line)
    demo.locator("#fight").get_by_role("button", name=re.compile("^Attack ")).click()
    press(demo, "Undo", log(demo).locator(".entry", has_text="attacks"))
    for track in ("clock", "boxes", "progress"):
        do(demo, "add_card", title=LONG_NAME, text="*Soon*", track=track, secret=track == "boxes")
    do(guest, "add_sheet", name=RIGHT_TO_LEFT, hireling=True)
    do(demo, "save_note", title="Hive", text="Roll 2d6.")
    do(demo, "new_npc", name="Mo")
    press(demo, "Dice")
    press(demo, "d6")
    press(guest, "Pause the scene")
    expect(demo.locator("#odds")).to_contain_text("on average")
    auditor.look_at_table(demo, "the GM")
    assert len(auditor.seen) > 12


def test_the_board(auditor, demo):
    open_board(demo)
    press(demo, "Tokens")
    expect(demo.locator("#dialog-title")).to_be_visible()
    auditor.look(demo, "placing tokens")
    press(demo, "Place them")
    expect(token(demo, "Wizzo")).to_be_attached()
    demo.locator(".tabs [data-show-tab=board]").dispatch_event("click")
    auditor.look(demo, "the board")
    token(demo, "Wizzo").focus()
    auditor.look(demo, "a chosen token")
    for tool in ("Pen", "Fog"):
        use(demo, tool)
        auditor.look(demo, f"the board's {tool} tool")
    press(demo, "Board settings")
    expect(demo.locator("#dialog-title")).to_be_visible()
    auditor.look(demo, "the board's settings")


@pytest.mark.parametrize("game", ["Da Game", "VSGMR", "USR"])
def test_making_a_character_and_fighting_in_the_other_games(auditor, gm, new_page, game):
    rival = people.join(new_page(), people.start_campaign(gm, game=game), "Pat")
    people.roll_character(rival, RIGHT_TO_LEFT)
    people.show(gm, "Sheet")
    gm.get_by_label("Character's name").fill(LONG_NAME)
    press(gm, "Make one step by step")
    expect(gm.locator(".steps")).to_be_visible()
    auditor.look_at_panes(gm, f"making, {game}", "sheet")
    press(gm, "Roll the rest for me")
    expect(gm.locator(".steps")).to_have_count(0)
    do(gm, "new_fight")
    if game != "VSGMR":
        press(gm, "Add foes")
        press(gm, "Add", gm.get_by_role("dialog"))
        expect(gm.get_by_role("dialog")).to_be_hidden()
    do(gm, "begin_fight")
    expect(gm.locator("#fight")).to_contain_text("round 1")
    auditor.look_at_panes(gm, game, "sheet", "table")


def test_a_long_name_fits_on_the_button_that_attacks_it(auditor, gm):
    people.start_campaign(gm, game="USR")
    people.roll_character(gm, LONG_NAME)
    do(gm, "new_fight")
    press(gm, "Add foes")
    press(gm, "Add", gm.get_by_role("dialog"))
    press(gm, "Begin the fight")
    expect(gm.locator("#fight")).to_contain_text("round 1")
    if not gm.locator(".npc[aria-current=true]").count():
        press(gm, "End turn")
    gm.get_by_text("Choose for Monster").click()
    expect(gm.locator("#fight")).to_contain_text(f"Attack {LONG_NAME}")
    auditor.look_at_panes(gm, "a foe's turn", "table")


def test_the_hosts_page_of_players(auditor, tmp_path, new_page):
    with Server(tmp_path) as own:
        people.claim_server(host := new_page(), own.printed_link)
        people.join(new_page(), people.start_campaign(host), LONG_NAME)
        host.goto(f"{own.url}/players/")
        expect(host.get_by_text(LONG_NAME).first).to_be_visible()
        auditor.look(host, "players")


def tab_to(page, name):
    """Press Tab until the focus is on something of this name."""
    focused = "() => document.activeElement.ariaLabel ?? document.activeElement.textContent.trim()"
    for _ in range(250):
        if re.match(name, page.evaluate(focused)):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches “{name}”")


def test_a_whole_fight_is_played_by_keyboard_and_announced(demo):
    def use(name, then):
        entries = log(demo).locator(".entry").count()
        tab_to(demo, name)
        demo.keyboard.press("Enter")
        expect(log(demo).locator(".entry").nth(entries)).to_contain_text(then)

    announcer = demo.locator("#announcer")
    for hero, following in (("Gorp the Loud", "Wizzo"), ("Wizzo", "Pip")):
        use(r"Attack .* · ", then=f"{hero} attacks")
        expect(announcer).to_contain_text(re.compile(f"{hero} attacks.*{following}'s turn", re.S))
        assert demo.evaluate("() => Boolean(document.activeElement.closest('#fight'))")
    use("End turn", then="Pip's turn ends")
    use("Play the foes' turns", then="The Queen attacks")
    use("End the fight", then="Each earns 25 XP")
