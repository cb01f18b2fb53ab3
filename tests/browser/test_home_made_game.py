"""A game of one's own, through the pages alone."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.browser import people
from tests.browser.auditing import Auditor
from tests.browser.people import PHONE, log, press, show
from tests.server import Server

EVERY_KIND = """
name = "Ferrymen"
field = [
  { name = "Oars", start = "d4" },
  { name = "Pole", kind = "die" },
  { name = "Breath", kind = "counter", maximum = 6 },
  { name = "Soaked", kind = "tick", section = "Life" },
  { name = "Bank", kind = "choice", options = "Near, Far", section = "Life" },
  { name = "Motto", kind = "text", start = "Row", section = "Life" },
  { name = "Debts", kind = "notes" },
  { name = "Gear", kind = "list", start = "Oilskin", column = [{ name = "Armour" }] },
  { name = "Cover", kind = "computed", formula = "@Gear.Armour" },
]
monster = [{ name = "Eel", stats = "Breath 3" }]
shared = [{ name = "Tide" }]
table = [{ name = "Flotsam", entries = ["A boot", "A bell"] }]
fight = { health = "Breath" }

[[move]]
name = "Shove"
target = "enemy"
ask = [
  { name = "Stat", kind = "stat", of = "Oars, Cover" },
  { name = "Tool", kind = "item", of = "Gear", optional = true },
  { name = "Luck", kind = "number" },
  { name = "Heave", kind = "tick", dice = 1 },
]
outcome = [{ name = "Over", changes = "target.Breath loses 1" }]
"""


@pytest.fixture
def other_server(tmp_path):
    """A future, since the server starts while the test gets on with the first one."""
    with ThreadPoolExecutor(1) as pool:
        starting = pool.submit(Server(tmp_path).start)
        yield starting
    starting.result().stop()
    assert "Traceback" not in starting.result().printed


def test_a_game_is_built_played_changed_and_moved(other_server, gm, new_page, tmp_path):
    start_building(gm)
    build_the_sheet(gm)
    build_an_attack(gm)
    build_the_rest(gm)
    put_in_play(gm)
    phone = people.join(new_page(PHONE), invite_of(gm), "Pat")
    people.roll_character(phone, "Pip")
    fight(gm, phone)
    change_it(gm, phone)

    open_builder(gm)
    gm.get_by_text("Files, and other games").click()
    game_file = saved(gm, gm.get_by_role("button", name="Save as a file"), tmp_path / "game.toml")
    press(phone, "More: history, print, share")
    sheet_file = saved(phone, phone.locator("dialog a[href$='/file/']"), tmp_path / "pip.json")
    page = new_page(PHONE)
    people.claim_server(page, other_server.result().printed_link)
    move_in(page, game_file, sheet_file)


def test_the_builder_and_a_home_made_table_are_accessible(gm):
    auditor = Auditor()
    start_building(gm)
    open_file(gm, {"name": "a.toml", "mimeType": "text/plain", "buffer": EVERY_KIND.encode()})
    gm.get_by_role("link", name="Shove", exact=True).click()
    fill(gm, {"Roll": "d6 + @Nothing"})
    expect(gm.locator(".of-roll")).to_contain_text("no field called")
    auditor.look(gm, "a move with a mistake")
    fill(gm, {"Roll": "d6 + @Stat"})
    done(gm)
    auditor.look(gm, "the game")
    put_in_play(gm)
    people.roll_character(gm, "Pip")
    add_a_foe(gm)
    press(gm, "Begin the fight")
    expect(gm.locator("#fight")).to_contain_text("Shove Eel")
    auditor.look(gm, "a sheet, a fight and a clock")
    assert auditor.faults == {}


def test_plus_puts_the_cursor_in_the_new_part_and_keeps_it_in_view(gm):
    gm.set_viewport_size(PHONE["viewport"])
    start_building(gm)
    add(gm, "Move", {})
    expect(gm.get_by_label("Name", exact=True)).to_be_focused()
    for name in ("Hit", "Graze", "Miss"):
        outcome = add(gm, "Outcome", {})
        expect(box := outcome.get_by_label("Name", exact=True)).to_be_focused()
        expect(box).to_be_in_viewport()
        gm.keyboard.type(name)
    expect(box := add(gm, "Change", {}, outcome).get_by_label("What", exact=True)).to_be_focused()
    expect(box).to_be_in_viewport()


def test_a_double_tap_adds_one_part_and_changes_the_game_once(gm):
    def tap_twice(name):
        expect(gm.locator("#kept")).to_have_text("Draft kept")
        button = gm.get_by_role("button", name=name, exact=True)
        with gm.expect_navigation():
            button.evaluate("(b) => { b.click(); setTimeout(() => b.click(), 10); }")

    start_building(gm)
    tap_twice("+ Number")
    fill(gm, {"Name": "Might"})
    done(gm)
    expect(gm.get_by_text("No name yet")).to_have_count(0)
    fill(gm, {"Name of the game": "Newts"})
    tap_twice("Put it in play")
    people.is_live(gm)
    expect(log(gm).get_by_text("changes the game")).to_have_count(1)


@pytest.fixture
def tabs(gm):
    """Two, on the page with the rules."""
    start_building(gm)
    gm.get_by_role("link", name="About, and the rules page").click()
    gm.wait_for_url("**part=game")
    other = gm.context.new_page()
    other.goto(gm.url)
    return gm, other


def keep(page, values):
    fill(page, values)
    expect(page.locator("#kept")).to_have_text("Draft kept")


def test_two_tabs_keep_what_each_typed_in_its_own_box(tabs):
    one, other = tabs
    keep(one, {"Rules page": "Stay out\nof the ditch."})
    keep(other, {"In a sentence": "Knights, low down"})
    done(other)
    one.reload()
    expect(one.get_by_label("Rules page")).to_have_value("Stay out\nof the ditch.")
    expect(one.get_by_label("In a sentence")).to_have_value("Knights, low down")


@pytest.mark.parametrize(("choice", "kept"), [("Keep mine", "Second"), ("Use that", "First")])
def test_two_tabs_that_type_in_one_box_are_asked_which_text_stays(tabs, choice, kept):
    one, other = tabs
    keep(one, {"Rules page": "First"})
    fill(other, {"Rules page": "Second"})
    expect(other.locator("#kept")).to_contain_text("Not kept")
    press(other, "Done")
    expect(other.get_by_role("button", name="Keep mine")).to_be_focused()
    other.reload()
    expect(other.locator(".clash")).to_contain_text("First")
    press(other, choice)
    expect(other.locator("#kept")).to_have_text("Draft kept")
    expect(other.get_by_label("Rules page")).to_have_value(kept)
    one.reload()
    expect(one.get_by_label("Rules page")).to_have_value(kept)


def test_what_was_typed_just_before_back_is_sent_from_the_next_page(tabs):
    one, other = tabs
    one.route("**/game/?part=game", lambda route: None)  # so it is never answered
    fill(one, {"In a sentence": "Knights, low down"})
    one.goto(one.url.partition("?")[0])
    expect(one.locator("#kept")).to_have_text("Draft kept")
    other.reload()
    expect(other.get_by_label("In a sentence")).to_have_value("Knights, low down")


@pytest.mark.causes_errors("400")
def test_a_tab_whose_part_has_left_the_draft_has_a_way_out(tabs):
    one, other = tabs
    done(one)
    press(one, "+ Number")
    fill(one, {"Name": "Might"})
    expect(one.locator("#kept")).to_have_text("Draft kept")
    other.goto(one.url.partition("?")[0])
    other.get_by_text("Files, and other games").click()
    with other.expect_navigation():
        press(other, "Nothing")
    fill(one, {"Name": "Mightier"})
    one.get_by_role("link", name="First page").click()
    expect(one.get_by_label("Name of the game")).to_be_visible()


def test_a_tab_whose_answer_was_lost_does_not_clash_with_itself(tabs):
    page, _ = tabs
    page.route("**/game/?part=game", lambda route: route.fetch() and route.abort(), times=1)
    fill(page, {"Rules page": "Stay out"})
    expect(page.locator("#kept")).to_contain_text("Not sent yet")
    keep(page, {"Rules page": "Stay out of the ditch"})
    page.reload()
    expect(page.get_by_label("Rules page")).to_have_value("Stay out of the ditch")


def fill(within, values):
    for label, value in values.items():
        within.get_by_label(label, exact=True).first.fill(value)


def add(page, what, values, within=None):
    """Press a + button, and fill in the part that it adds."""
    with page.expect_navigation():
        (within or page).get_by_role("button", name=f"+ {what}", exact=True).click()
    part = page.locator(f"#part-{re.search(r'new=([0-9]+)', page.url)[1]}")
    fill(part if part.count() else page, values)
    return part


def done(page):
    press(page, "Done")
    expect(page.get_by_role("heading", name="Your game")).to_be_visible()


def start_building(page):
    page.get_by_role("radio", name="Your own game").check()
    press(page, "Start campaign")
    page.get_by_label("Name of the game").fill("Ditch Knights")


def build_the_sheet(page):
    for kind, values in [
        ("Number", {"Name": "Might", "Starts as": "d4 + 2"}),
        ("Die size", {"Name": "Blade", "Starts as": "d8"}),
        ("Counter", {"Name": "Grit", "Maximum": "20"}),
        ("Text", {"Name": "Motto", "Starts as": "Mind the ditch"}),
    ]:
        add(page, kind, values)
        done(page)
    add(page, "Computed value", {"Name": "Reach", "Formula": "max(1, @Mihgt * 2)"})
    expect(page.locator(".of-formula")).to_contain_text("Did you mean “Might”?")
    fill(page, {"Formula": "max(1, @Might * 2)"})
    expect(page.locator("#preview")).to_contain_text("Reach")
    done(page)


def build_an_attack(page):
    add(page, "Move", {"Name": "Strike", "Roll": "2d6 + @Might"})
    page.get_by_label("Aimed at").select_option("enemy")
    add(page, "Tick box", {"Name": "Charge", "Adds to the roll": "2"})
    hit = add(page, "Outcome", {"Name": "Hit", "When": "5+"})
    add(page, "Change", {"What": "target.Grit", "Amount": "d@Blade"}, hit)
    miss = add(page, "Outcome", {"Name": "Miss", "When": "3 or less"})
    miss.get_by_label("It is").select_option("bad")
    expect(page.locator("#draft")).to_contain_text("No outcome covers a total of 4")
    fill(miss, {"When": "4 or less"})
    page.locator("#preview").get_by_role("button", name=re.compile("Strike.*100%")).click()
    expect(page.locator("#preview")).to_contain_text("Grit −")
    done(page)


def build_the_rest(page):
    page.get_by_role("link", name="Health and initiative").click()
    fill(page, {"Health": "Grit", "Initiative": "@Might", "The word for it": "in the ditch"})
    done(page)
    add(page, "Monster", {"Name": "Newt", "Stats": "Grit 1, Might 9, Blade d1"})
    done(page)
    page.get_by_text("Character making, clocks and tables").click()
    add(page, "Shared counter", {"Name": "Flood"})
    done(page)
    page.get_by_role("link", name="About, and the rules page").click()
    type_with_no_connection_and_reload(page, {"Rules page": "Stay **out** of the ditch."})
    done(page)


def type_with_no_connection_and_reload(page, values):
    page.context.set_offline(True)
    fill(page, values)
    expect(page.locator("#kept")).to_contain_text("kept in this browser")
    page.goto("about:blank")
    page.context.set_offline(False)
    page.go_back()
    expect(page.locator("#kept")).to_have_text("Draft kept")


def put_in_play(page):
    press(page, "Put it in play")
    people.is_live(page)


def open_builder(page):
    press(page, "Menu")
    page.get_by_role("link", name="Change the game").click()


def invite_of(page):
    press(page, "Invite")
    link = page.get_by_label("Invite link").input_value()
    press(page, "Close")
    return link


def add_a_foe(gm):
    press(gm, "Set up a fight")
    press(gm, "Add foes")
    press(gm, "Add", gm.get_by_role("dialog"))


def fight(gm, phone):
    add_a_foe(gm)
    expect(gm.locator("#fight")).to_contain_text("simulated fights", timeout=30_000)
    press(gm, "Begin the fight")
    press(gm, "Play the foes' turns")
    expect(phone.locator("#sheet output[aria-label=Grit]")).to_have_text("19/20")
    show(phone, "Scene")
    phone.locator("#fight").get_by_role("checkbox", name="Charge").check()
    phone.locator("#fight").get_by_role("button", name=re.compile("Strike Newt · 100%")).click()
    expect(log(gm)).to_contain_text("Newt is in the ditch")
    press(gm, "End the fight")
    press(phone, "Flood up")
    expect(gm.locator("output[aria-label=Flood]")).to_have_text("1/6")


def change_it(gm, phone):
    show(phone, "Sheet")
    fill(phone, {"Motto": "Never again"})
    phone.keyboard.press("Tab")
    expect(log(gm)).to_contain_text("Never again")

    open_builder(gm)
    gm.get_by_role("link", name="Grit counter").click()
    fill(gm, {"Name": "Élan vital"})
    done(gm)
    press(gm, "Remove Motto")
    put_in_play(gm)
    expect(phone.locator("#sheet output[aria-label='Élan vital']")).to_have_text("19/20")
    expect(phone.locator("#sheet")).not_to_contain_text("Motto")

    open_builder(gm)
    press(gm, "Bring back Motto")
    put_in_play(gm)
    expect(phone.get_by_label("Motto")).to_have_value("Never again")


def saved(page, button, path):
    with page.expect_download() as download:
        button.click()
    download.value.save_as(path)
    return path


def open_file(page, game_file):
    page.get_by_text("Files, and other games").click()
    page.get_by_label("A game file").set_input_files(game_file)
    press(page, "Open the file")


def move_in(page, game_file, sheet_file):
    start_building(page)
    open_file(page, game_file)
    expect(page.get_by_role("link", name="Élan vital counter")).to_be_visible()
    put_in_play(page)
    show(page, "Sheet")
    page.get_by_role("link", name="Import a file").click()
    page.locator("[type=file]").set_input_files(sheet_file)
    press(page, "Import")
    expect(page.locator("#sheet output[aria-label='Élan vital']")).to_have_text("19/20")
    expect(page.get_by_label("Motto")).to_have_value("Never again")
    people.open_tool(page, "Rules")
    expect(page.get_by_role("dialog").locator("strong")).to_have_text("out")
