"""A move is made as it was chosen, and its button never names other choices."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import people
from tests.browser.people import (
    is_live,
    log,
    open_move,
    over,
    press,
    roll_character,
    say,
    show,
    start_campaign,
)
from tests.browser.sketching import do


def hero_of(page):
    return int(page.url.rpartition("=")[2])


def row(page, name):
    return page.locator("#fight .combatant", has=page.get_by_text(name, exact=True))


@pytest.fixture
def attack(gm, phone):
    """The button of Pat's, whose turn it is against three bees."""
    roll_character(phone, "Gorp")
    do(gm, "new_fight")
    do(gm, "add_foes", foe="level_1", count=3, choices={"name": "Bee"})
    do(gm, "begin_fight")
    show(phone, "Scene")
    button = phone.locator("#fight .move > button").first
    expect(button).to_contain_text("Attack Bee A")
    return button


def test_offline_a_button_names_no_foe_but_the_one_that_is_aimed_at(phone, attack):
    phone.context.set_offline(True)
    row(phone, "Bee C").tap()
    expect(attack).to_have_text("Attack")
    phone.context.set_offline(False)
    expect(attack).to_contain_text("Attack Bee C", timeout=30_000)


def test_an_aim_lasts_through_a_reload(phone, attack):
    row(phone, "Bee C").tap()
    phone.reload()
    is_live(phone)
    show(phone, "Scene")
    expect(attack).to_contain_text("Attack Bee C")
    attack.tap()
    expect(log(phone)).to_contain_text("Gorp attacks Bee C")


def test_a_choice_that_was_tapped_stays_when_another_becomes_the_usual_one(gm, phone):
    roll_character(gm, "Wazzo")
    roll_character(phone, "Pip")
    do(phone, "adjust", character=hero_of(phone), field="hits", by=-1)
    heal = open_move(phone, "Heal")
    heal.locator(".chip", has_text="Pip").tap()
    do(gm, "adjust", character=hero_of(gm), field="hits", by=-1)
    expect(heal.get_by_role("radio", name="Wazzo")).to_have_attribute("checked", "")
    expect(heal.get_by_role("radio", name="Pip")).to_be_checked()
    expect(heal.get_by_role("button", name=re.compile("^Heal Pip"))).to_be_visible()


def test_a_line_sent_from_another_tab_leaves_this_tabs_draft(gm, invite):
    other = gm.context.new_page()
    other.goto(gm.url)
    gm.get_by_label("Message", exact=True).fill("A long post")
    say(other, "brb")
    expect(log(gm)).to_contain_text("brb")
    gm.reload()
    expect(gm.get_by_label("Message", exact=True)).to_have_value("A long post")


def test_a_box_follows_the_server_unless_it_was_typed_in_wherever_the_cursor_is(gm, invite):
    do(gm, "add_card", title="One", track="clock", size=6)
    press(gm, "More for One")
    number = gm.locator(".index-card").get_attribute("id").removeprefix("card-on-")
    title, size = (over(gm).get_by_label(each) for each in ("What is it?", "Segments"))
    size.select_option("8")
    do(gm, "edit_card", card=number, title="Two", track="clock", size=4)
    expect(title).to_have_value("Two")
    expect(size).to_have_value("8")
    title.press_sequentially("x")
    title.fill("Two")
    do(gm, "edit_card", card=number, title="Three")
    expect(title).to_have_value("Three")
    title.fill("Mine")
    title.blur()
    do(gm, "edit_card", card=number, title="Four")
    expect(gm.locator(".index-card > div > h3")).to_have_text("Four")
    expect(title).to_have_value("Mine")
    do(gm, "put_card_away", card=number)
    expect(gm.locator("#unsent textarea")).to_have_value("Mine")


def test_the_usual_unit_is_ticked_when_the_one_that_was_tapped_goes(gm):
    start_campaign(gm, "The Field", "VSGMR")
    roll_character(gm, "Reds")
    units = open_move(gm, "Roll").locator("[name='choices.unit']")
    units.last.check(force=True)
    gone = units.last.input_value().rpartition(".")[2]
    do(gm, "remove_item", character=hero_of(gm), field="units", item=gone)
    expect(units).to_have_count(2)
    expect(units.first).to_be_checked()


def test_a_foes_dialog_keeps_its_edits_and_the_focus_as_its_health_is_stepped(gm, attack):
    press(gm, "More for Bee B")
    dialog = gm.get_by_role("dialog")
    if not dialog.get_by_label("GRRR", exact=True).is_visible():
        dialog.get_by_text("Numbers and secrets").click()
    dialog.get_by_label("GRRR", exact=True).fill("9")
    dialog.get_by_role("button", name="Health down").press("Enter")
    expect(dialog.get_by_label("Maximum HP")).to_have_value("10")
    expect(dialog.get_by_label("HP", exact=True)).to_have_value("9")
    expect(dialog.get_by_label("GRRR", exact=True)).to_have_value("9")
    expect(dialog.get_by_role("button", name="Health down")).to_be_focused()


def test_tapped_faces_of_real_dice_outlast_a_redraw(gm, invite):
    do(gm, "set_house_rules", choices={"real_dice": True})
    do(gm, "prefer", real_dice=True)
    say(gm, "/roll 3d6")
    faces = gm.locator("#notices input[data-count]")
    faces.fill("3")
    gm.locator("#notices [data-face='5']").click()
    do(gm, "add_card", title="Smoke")
    expect(gm.locator(".index-card")).to_be_visible()
    expect(faces).to_have_value("3 5")


OATHS = """name = "Oaths"
field = [{ name = "Oaths", kind = "list" }]
[[move]]
name = "Swear"
roll = "d6 + @Adds"
ask = [{ name = "Words", kind = "text" }, { name = "Adds", kind = "number" }]
changes = "Oaths gains @Words"
"""


def test_what_was_typed_for_one_move_is_not_there_for_the_next(gm):
    people.start_campaign(gm, game="Plain sheet")
    people.play_game(gm, OATHS)
    people.roll_character(gm, "Zed")
    form = open_move(gm, "Swear")
    form.get_by_label("Words").fill("Never again")
    form.get_by_label("Adds", exact=True).fill("2")
    form.locator(".primary").click()
    expect(people.log(gm)).to_contain_text("Never again")
    form = open_move(gm, "Swear")
    expect(form.get_by_label("Words")).to_have_value("")
    expect(form.get_by_label("Adds", exact=True)).to_have_value("0")

    gm.context.set_offline(True)
    form.get_by_label("Words").fill("A second")
    form.locator(".primary").click()
    open_move(gm, "Swear").get_by_label("Words").fill("A third")
    gm.context.set_offline(False)
    expect(people.log(gm)).to_contain_text("A second", timeout=30_000)
    expect(gm.locator("#sheet [aria-busy=true]")).to_have_count(0)
    expect(form.get_by_label("Words")).to_have_value("A third")
