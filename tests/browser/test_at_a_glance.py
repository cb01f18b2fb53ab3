"""What people must be able to see without looking for it."""

import pytest
from playwright.sync_api import expect

from tests.browser import people
from tests.browser.auditing import NEXT_FRAME
from tests.browser.people import log, press, show
from tests.browser.sketching import do

pytestmark = pytest.mark.without_animation

BITES = """
name = "Bites"
field = [{ name = "Health", kind = "counter", maximum = "4" }]
monster = [{ name = "Rat", stats = "Health 9" }]
fight = { health = "Health", down_as = "eaten" }
[[move]]
name = "Bite"
target = "enemy"
roll = "d6"
outcome = [{ name = "Hit", changes = "target.Health loses 2" }]
"""
IS_ON_TOP = """(element) => {
  const { x, y, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(x + 5, y + height / 2));
}"""


def test_a_phone_says_what_the_foes_did_and_the_party_who_is_down(gm, new_page):
    invite = people.start_campaign(gm, game="Plain sheet")
    people.play_game(gm, BITES)
    pat = people.join(new_page(people.PHONE), invite, "Pat")
    people.roll_character(pat, "Bramble")
    show(pat, "Scene")
    do(gm, "bring_foes", foe="rat", count=2)
    press(gm, "Begin the fight")
    press(pat, "End turn")
    press(gm, "Play the foes' turns")
    expect(pat.locator("#ticker .working:visible")).to_contain_text(["Bramble: Health −2"] * 2)
    expect(pat.locator("#party .member")).to_contain_text("eaten")
    expect(gm.locator("#ticker")).to_be_hidden()


def test_on_a_phone_your_turn_s_tab_leads_to_your_move_with_your_target_above_it(gm, new_page):
    invite = people.start_campaign(gm, game="Fate Accelerated")
    pat = people.join(new_page(people.PHONE), invite, "Pat")
    people.roll_character(pat, "Wren")
    show(pat, "Scene")
    do(gm, "bring_foes", foe="thug", count=8)
    press(gm, "Begin the fight")
    expect(pat.locator("#calling")).to_have_text("Your turn")
    pat.locator("#party").evaluate("(party) => party.scrollIntoView()")
    show(pat, "Scene")
    expect(pat.locator("#fight-moves > .move button.primary")).to_be_in_viewport(ratio=0.9)
    expect(pat.locator("#fight .targeted")).to_be_in_viewport(ratio=0.9)
    pat.set_viewport_size({"width": 360, "height": 1100})
    expect(pat.locator(".combatant", has_text="Thug D")).to_be_in_viewport()


def test_a_steps_button_does_not_hide_why_it_was_refused(gm, new_page):
    invite = people.start_campaign(gm, game="Cairn")
    short = people.PHONE | {"viewport": {"width": 360, "height": 600}}
    pat = people.join(new_page(short), invite, "Pat")
    sheet = show(pat, "Sheet")
    press(pat, "Make one step by step")
    press(pat, "Roll", sheet)
    sheet.get_by_role("checkbox", name="STR").check()
    press(pat, "Next", sheet)
    expect(error := sheet.get_by_text("Pick two to swap")).to_be_visible()
    assert error.evaluate(IS_ON_TOP)


def test_the_log_follows_after_its_window_is_made_smaller(gm, invite):
    do(gm, "say", *({"text": "Some words " * (n + 1)} for n in range(30)))
    expect(log(gm).locator(".is-say")).to_have_count(30)
    for width, height in ((1280, 720), (1000, 600)):
        gm.evaluate(NEXT_FRAME)
        gm.set_viewport_size({"width": width, "height": height})
    gm.evaluate(NEXT_FRAME)
    do(gm, "say", text="The newest")
    expect(log(gm).get_by_text("The newest")).to_be_in_viewport()


def test_a_step_opens_at_its_top_and_a_long_question_shows_its_button(gm, new_page):
    invite = people.start_campaign(gm, game="Forged in the Dark")
    pat = people.join(new_page(people.PHONE), invite, "Pat")
    sheet = show(pat, "Sheet")
    press(pat, "Make one step by step")
    step = sheet.locator(".steps [aria-current]")
    for _ in range(2):
        title = step.text_content()
        sheet.evaluate("(sheet) => sheet.scrollTo(0, 9999)")
        sheet.locator("form.move > button").click()
        expect(step).not_to_have_text(title)
        expect(sheet.locator(".steps")).to_be_in_viewport()
    press(pat, "Roll the rest for me")
    expect(step).to_have_count(0)
    player = pat.locator("#table").get_attribute("data-player")
    do(gm, "request_roll", players=[player], move="move_act")
    expect(pat.locator(".waiting")).to_contain_text("asks for an open roll · Act")
    expect(pat.locator(".waiting .move > button")).to_be_in_viewport()
