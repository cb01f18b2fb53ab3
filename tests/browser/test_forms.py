"""Every kind of form: twice quickly, three different ones offline, and in two tabs."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.people import (
    DESKTOP,
    hear,
    is_live,
    join,
    log,
    open_move,
    open_tool,
    press,
    roll_character,
    say,
    show,
)
from tests.sheets.pictures.samples import FILES


@pytest.fixture
def hero(gm, invite):
    roll_character(gm, "Gorp")
    return gm


def second_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    is_live(tab)
    return tab


def go_offline(page):
    page.context.set_offline(True)
    expect(page.locator("#connection")).to_have_text("Offline")


def come_back(page):
    page.context.set_offline(False)
    is_live(page)
    page.wait_for_function("() => !Object.keys(localStorage).some((k) => k.includes(':outbox:'))")


class Form:
    """How to reach a form, do a thing called `name` with it, and count such things afterwards."""

    def open(self, page):
        pass

    def count(self, page, name):
        return log(page).locator(".entry", has_text=name)


class Item(Form):
    def fill(self, page, name):
        page.locator("#sheet").get_by_label("Add to Gear").fill(name)
        return page.locator("#sheet").get_by_role("button", name="Add item")


class Chat(Form):
    def fill(self, page, name):
        page.get_by_label("Message", exact=True).fill(f"/r d6 # {name}")
        return page.get_by_role("button", name="Send", exact=True)


class SavedRoll(Form):
    def open(self, page):
        press(page, "Dice")
        for name in NAMES:
            page.get_by_label("Message", exact=True).fill(f"/r d6 # {name}")
            press(page, "Save this roll")
            expect(page.locator("#saved")).to_contain_text(name)

    def fill(self, page, name):
        return page.locator("#saved").get_by_role("button", name=name, exact=True)


class Boundary(Form):
    def open(self, page):
        open_tool(page, "Lines and veils")

    def fill(self, page, name):
        page.get_by_label("Topic").fill(name)
        return page.get_by_role("button", name="Add a line")

    def count(self, page, name):
        return page.locator("#dialog bdi", has_text=name)


class Rename(Form):
    def open(self, page):
        open_tool(page, "Campaign")
        page.get_by_label("Campaign name").wait_for()

    def fill(self, page, name):
        if not page.get_by_label("Campaign name").is_visible():
            self.open(page)
        page.get_by_label("Campaign name").fill(name)
        return page.get_by_role("button", name="Rename")


class Npc(Form):
    def open(self, page):
        show(page, "Foes")

    def fill(self, page, name):
        page.get_by_label("New NPC's name").fill(name)
        return page.locator("#foes").get_by_role("button", name="Add", exact=True)

    def count(self, page, name):
        return page.locator("#voices option", has_text=name)


NAMES = ["Anchor", "Bucket", "Candle"]
each_form = pytest.mark.parametrize(
    "form",
    [Item(), Chat(), SavedRoll(), Boundary(), Rename(), Npc()],
    ids=lambda f: type(f).__name__,
)


@each_form
def test_three_different_ones_offline_each_arrive_once_though_pressed_twice(hero, form):
    form.open(hero)
    go_offline(hero)
    for name in NAMES:
        button = form.fill(hero, name)
        button.click()
        button.click()
    come_back(hero)
    for name in NAMES:
        expect(form.count(hero, name)).to_have_count(1)


@each_form
def test_a_double_click_in_each_of_two_tabs_does_one_thing_in_each(hero, form):
    tabs = {"Anchor": hero, "Bucket": second_tab(hero)}
    for tab in tabs.values():
        form.open(tab)
    buttons = [form.fill(tab, name) for name, tab in tabs.items()]
    for (name, tab), button in zip(tabs.items(), buttons, strict=True):
        button.dblclick()
        expect(form.count(tab, name)).to_have_count(1)
    for name in tabs:
        expect(form.count(tabs["Bucket"], name)).to_have_count(1)


def test_saved_is_said_only_when_it_is_true(hero):
    status, item = hero.locator("#saving"), Item()
    go_offline(hero)
    item.fill(hero, "Anchor").click()
    expect(status).to_have_text("offline, will save")
    expect(hero.locator("#toast")).to_contain_text("“Anchor” will be sent")
    come_back(hero)
    expect(hero.locator("#toast")).to_be_hidden()
    expect(status).to_have_text("saved")
    item.fill(hero, "x" * 81).click()
    expect(status).to_have_text("not saved")
    expect(hero.locator("#sheet").get_by_label("Add to Gear")).to_have_value("x" * 81)


def test_offline_a_step_shows_at_once_and_every_step_counts(hero):
    hits = hero.locator("#sheet output[aria-label=HITS]")
    most = int(hits.inner_text().partition("/")[2])
    go_offline(hero)
    hero.get_by_role("button", name="HITS down").click(click_count=3)
    expect(hits).to_have_text(f"{most - 3}/{most}")
    come_back(hero)
    expect(log(hero).locator(".is-edit")).to_have_count(3)
    expect(hits).to_have_text(f"{most - 3}/{most}")


def test_an_attack_from_an_offline_phone_is_not_a_second_one(gm, phone):
    roll_character(phone, "Gorp")
    press(gm, "Set up a fight")
    press(gm, "Add foes")
    gm.get_by_label("What", exact=True).select_option("boss")
    press(gm, "Add")
    press(gm, "Begin the fight")
    show(phone, "Scene")
    attack = phone.locator("#fight").get_by_role("button", name=re.compile("^Attack "))
    expect(attack).to_be_visible()
    go_offline(phone)
    attack.click()
    press(gm, "Skip Gorp")
    expect(log(gm)).to_contain_text("Gorp's turn ends")
    come_back(phone)
    expect(phone.locator("#toast")).to_contain_text("a turn that is over")
    expect(log(gm)).not_to_contain_text("attacks")


def test_a_long_form_is_saved_once_and_survives_a_reload(gm, invite):
    show(gm, "Tables")
    gm.get_by_text("New tables").click()
    gm.get_by_label("Name", exact=True).fill("Weather")
    gm.get_by_label("Entries").fill("Rain\nBees")
    gm.reload()
    is_live(gm)
    expect(gm.get_by_label("Entries")).to_have_value("Rain\nBees")
    expect(gm.get_by_role("cell", name="Bees")).to_be_visible()
    gm.get_by_role("button", name="Save table").scroll_into_view_if_needed()
    go_offline(gm)
    save = gm.get_by_role("button", name="Save table").bounding_box()
    for _ in range(2):
        gm.mouse.click(save["x"] + 5, save["y"] + 5)
    come_back(gm)
    expect(gm.get_by_role("button", name="Edit Weather")).to_have_count(1)
    expect(gm.locator("[data-restored]")).to_be_hidden()


def test_a_text_rewritten_in_two_tabs_loses_neither(gm, invite):
    press(gm, "New scene")
    gm.get_by_label("Where are we?").fill("The pier")
    press(gm, "Start this scene")
    tabs = {"Rain": gm, "Snow": second_tab(gm)}
    for text, tab in tabs.items():
        press(tab, "Reword")
        tab.get_by_label("What is going on?").fill(text)
    for tab in tabs.values():
        press(tab, "Save")
        expect(tab.locator("#scene")).to_contain_text("Rain")
    expect(tab.locator("#dialog")).to_contain_text("changed elsewhere")
    press(tab, "Save")
    expect(gm.locator("#scene")).to_contain_text("Snow")
    expect(tab.locator("#unsent textarea")).to_have_value("The pier\nRain")


@pytest.mark.parametrize("is_opened_again", [False, True])
def test_a_note_that_is_saved_while_its_picture_uploads_has_it(gm, invite, is_opened_again):
    held = []
    gm.route("**/notes/upload/", lambda route: held.append(route))
    show(gm, "Notes")
    press(gm, "New note")
    gm.get_by_label("Title").fill("Map")
    with gm.expect_request("**/notes/upload/"):
        gm.get_by_label("Add a picture").set_input_files(FILES / "ok-transparent.png")
    if is_opened_again:
        press(gm, "Back to the list")
        press(gm, "New note")
    press(gm, "Save")
    expect(gm.locator("#toast")).to_contain_text("when its picture has arrived")
    held[0].continue_()
    expect(gm.locator("#notes .prose img")).to_be_visible()


def test_a_note_that_is_saved_but_not_shown_cannot_be_saved_twice(gm, invite):
    show(gm, "Notes")
    press(gm, "New note")
    gm.get_by_label("Title").fill("Once")
    gm.route(re.compile(r"/notes/\d+/"), lambda route: route.abort())
    press(gm, "Save")
    expect(gm.locator("#toast")).to_contain_text("That is saved")
    expect(gm.get_by_role("button", name="Save", exact=True)).to_be_disabled()


def test_an_offline_edit_stays_in_view_when_its_character_is_handed_over(gm, phone):
    roll_character(phone, "Gorp")
    go_offline(phone)
    phone.get_by_label("Scribbles").fill("Written on the bus")
    phone.get_by_label("Scribbles").blur()
    show(gm, "Party").get_by_role("link", name="Gorp").click()
    press(gm, "More: history, print, share")
    press(gm, "Hand over")
    expect(log(gm)).to_contain_text("hands Gorp to Gail")
    come_back(phone)
    expect(phone.locator("#unsent textarea")).to_have_value("Written on the bus")
    phone.reload()
    expect(phone.locator("#unsent textarea")).to_have_value("Written on the bus")
    press(phone, "Dismiss")
    expect(phone.locator("#unsent")).to_be_hidden()


@pytest.mark.parametrize(
    ("typed", "then"),
    [
        ("2d6 vs 7", "/r 2d6+1 vs 7"),
        ("/r 2d6 + 2 under 9 # why", "/r 2d6+3 under 9 # why"),
        ("I swing\nhard [[1d6]]", "I swing\nhard [[1d6+1]]"),
        ("@Gail may I jump?", "@Gail may I jump? [[+1]]"),
        ("3 goblins? I run", "3 goblins? I run [[+1]]"),
        ("/r d20 + str", "/r d20 + str+1"),
        ("4d6 kh3", "/r 4d6 kh3+1"),
        ("A d20 says so", "A d20 says so [[+1]]"),
        ("d6 for luck", "/r d6+1 for luck"),
        ("/w Pat it is under the mat", "/w Pat it is under the mat [[+1]]"),
    ],
)
def test_the_tray_adds_to_the_roll_and_not_to_its_goal(gm, invite, typed, then):
    press(gm, "Dice")
    gm.get_by_label("Message", exact=True).fill(typed)
    press(gm, "+1")
    expect(gm.get_by_label("Message", exact=True)).to_have_value(then)


def test_clearing_the_tray_leaves_the_words(gm, invite):
    press(gm, "Dice")
    (box := gm.get_by_label("Message", exact=True)).fill("I leap")
    press(gm, "d6")
    expect(box).to_have_value("I leap [[1d6]]")
    press(gm, "Clear")
    expect(box).to_have_value("I leap")


def test_a_die_from_the_sheet_has_odds_without_a_command(hero):
    hero.get_by_label("Message", exact=True).fill("1d@strong+2 vs 4")
    expect(hero.locator("#odds")).to_contain_text("to succeed")


def test_a_button_does_not_keep_its_label_for_a_number_that_is_refused(gm, invite):
    press(gm, "Make one step by step")
    for name in ("Roll four dice", "Next"):
        press(gm, name)
        gm.wait_for_timeout(450)  # or it would be the second half of a double click
    for label, talent in {"First talent": "Juggling", "Second talent": "Lying"}.items():
        gm.get_by_label(label, exact=True).fill(talent)
    press(gm, "Next")
    expect(gm.get_by_label("Item 1")).to_be_visible()
    press(gm, "Next")
    expect(gm.get_by_label("Item 1")).to_be_hidden()
    gm.locator("#sheet form.move button").click()
    gm.get_by_label("HITS", exact=True).fill("99")
    expect(gm.locator("#sheet form.move button")).to_contain_text("HITS must be from 5 to")


@pytest.mark.causes_errors("502")
def test_a_proxys_error_page_is_not_drawn_into_the_dialog(gm, invite):
    title, page = gm.title(), "<title>502 Bad Gateway</title><h1>502 Bad Gateway</h1>"
    gm.route("**/*s/", lambda route: route.fulfill(status=502, body=page))
    press(gm, "Notes")
    expect(gm.locator("#toast")).to_contain_text("needs a connection")
    expect(gm.locator("#notes")).to_be_empty()
    press(gm, "Menu")
    with gm.expect_response("**/sessions/"):
        press(gm, "Sessions")
    expect(gm.locator("#toast")).to_contain_text("needs a connection")
    assert (gm.title(), gm.get_by_role("dialog").count()) == (title, 0)


def test_an_heir_gets_the_invite_button_without_a_reload(gm, invite, new_page):
    heir = join(new_page(DESKTOP), invite, "Pat")
    open_tool(gm, "Campaign")
    gm.locator("#dialog summary", has_text="Pat").click()
    press(gm, "Pass the campaign on")
    expect(heir.get_by_role("button", name="Invite", exact=True)).to_be_visible()
    expect(gm.locator("#invite-button")).to_have_count(0)


def test_an_entry_too_long_for_one_frame_arrives_whole(gm, phone):
    open_tool(gm, "Ask for a roll")
    gm.get_by_label("A formula").check()
    gm.get_by_label("Gail").check()
    gm.get_by_label("Formula", exact=True).fill("1000d6")
    press(gm, "Ask")
    for page in (gm, phone):
        press(page, "Roll 1000d6")
    expect(log(gm).locator(".die")).to_have_count(2000)


def test_whoever_is_chosen_to_hear_gets_a_sheets_roll_too_even_after_a_reload(
    gm, phone, invite, new_page
):
    roll_character(bob := join(new_page(DESKTOP), invite, "Bob"), "Gorp")
    hear(bob, "Pat")
    bob.reload()
    is_live(bob)
    expect(bob.locator("#hearing")).to_have_text("To Pat as Bob")
    open_move(bob, "Check").get_by_role("button", name=re.compile("^Roll under")).click()
    expect(log(bob).get_by_text("Whispered to Pat")).to_have_count(1)
    hear(bob, "The storyteller: I roll blind")
    press(bob, "Again", log(bob))
    expect(log(phone).get_by_text("Whispered to Pat")).to_have_count(2)
    say(bob, "/r d6")
    expect(log(gm)).to_contain_text("Blind")
    expect(log(gm)).not_to_contain_text("Whispered")
