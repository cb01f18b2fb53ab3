import re

import pytest
from playwright.sync_api import expect

from tests import many_moves
from tests.browser import people
from tests.browser.people import log, open_move, over, press

SHARED = "".join(
    f'[[move]]\nname = "Omen {n}"\nwho = "table"\nroll = "d6"\nsection = "{"Fate" if n else ""}"\n'
    for n in range(9)
)


@pytest.fixture
def isa(gm, new_page):
    invite = people.start_campaign(gm, "The Iron Coast", "Plain sheet")
    people.play_game(gm, many_moves.game_file() + SHARED)
    page = people.join(new_page(people.PHONE), invite, "Pat")
    people.roll_character(page, "Isa")
    return page


def button(page):
    return over(page).locator(".move > button")


def test_odds_arrive_in_place_follow_the_table_and_are_never_old(gm, isa):
    held = []
    isa.route("**/preview/*", lambda route: held.append(route))
    open_move(isa, "Face danger")
    expect(button(isa)).to_have_accessible_name("Face danger")
    expect(over(isa).locator(".tiles")).to_have_text(re.compile(r"Edge\s+3\s+Heart\s+1"))
    places = [each.bounding_box() for each in (button(isa), over(isa))]
    held.pop().continue_()
    assert not held
    isa.unroute("**/preview/*")
    expect(button(isa)).to_contain_text("Face danger · 67%")
    assert [each.bounding_box() for each in (button(isa), over(isa))] == places

    people.show(gm, "Party")
    gm.locator("#side").get_by_role("link", name="Isa").first.click()
    press(gm, "Momentum up")
    expect(button(isa)).to_contain_text("Face danger · 83%")
    people.set_stat(gm, "Edge", "1")
    expect(button(isa)).to_contain_text("Face danger · 50%")
    expect(over(isa).locator(".tiles")).to_have_text(re.compile(r"Edge\s+1\s+Heart\s+1"))

    isa.route("**/preview/*", lambda route: route.abort())
    press(gm, "Momentum up")
    expect(button(isa)).to_have_accessible_name("Face danger")


def test_talk_has_no_odds_fetched_again(gm, isa):
    open_move(isa, "Face danger")
    expect(button(isa)).to_contain_text("%")
    asked = []
    isa.on("request", lambda request: asked.append(request.url))
    for text in ("Careful.", "/r d6", "Well?"):
        people.say(gm, text)
    expect(log(isa)).to_contain_text("Well?")
    assert not [url for url in asked if "/preview/" in url]


def test_offline_a_move_opens_with_no_odds_and_is_sent_later(gm, isa):
    open_move(isa, "Face danger")
    expect(button(isa)).to_contain_text("%")
    press(isa, "Close", over(isa))
    isa.context.set_offline(True)
    expect(isa.locator("#connection")).to_have_text("Offline")
    isa.get_by_role("button", name="Iron 2").tap()
    expect(button(isa)).to_have_accessible_name("Face danger")
    expect(over(isa).get_by_role("radio", name="Iron 2")).to_be_checked()
    button(isa).tap()
    isa.context.set_offline(False)
    expect(log(gm).locator(".entry").last).to_contain_text("Iron 2")


def test_a_long_rule_leaves_the_choices_and_the_button_in_view(isa):
    form = open_move(isa, "Gather news")
    expect(form.get_by_text("take a risk").first).to_be_in_viewport()
    for each in (form.locator(".tiles"), button(isa)):
        expect(each).to_be_in_viewport(ratio=0.99)


def test_sections_wait_behind_more_but_a_stat_opens_its_move(gm, isa):
    sheet = isa.locator("#sheet")
    expect(sheet.get_by_role("heading", name="Battle")).to_be_hidden()
    sheet.get_by_role("button", name="Nerve 3").tap()
    expect(over(isa).get_by_role("heading", name="Move 0")).to_be_visible()
    expect(over(isa).get_by_role("radio", name="Nerve 3")).to_be_checked()
    expect(button(isa)).to_contain_text("67%")
    press(isa, "Close", over(isa))
    sheet.get_by_label("More…").check()
    expect(sheet.get_by_role("heading", name="Battle")).to_be_visible()

    scene = gm.locator("#scene")
    expect(scene.get_by_role("button", name="Omen 0")).to_be_visible()
    expect(scene.get_by_role("button", name="Omen 8")).to_be_hidden()
    scene.get_by_label("More…").check()
    open_move(gm, "Omen 8", "#scene")
    button(gm).click()
    expect(log(isa)).to_contain_text("Omen 8")
