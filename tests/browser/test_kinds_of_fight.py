import re

import pytest
from playwright.sync_api import expect

from tests.browser import people
from tests.browser.people import log, press
from tests.browser.sketching import do
from tests.sessions import skirmish

pytestmark = pytest.mark.without_animation


@pytest.fixture
def begin(gm, new_page):
    """Pat's Bramble on a phone and Quinn's Moss at a desk, against three rats."""

    def begin(kind):
        invite = people.start_campaign(gm, "Under the Old Mill", "Plain sheet")
        people.play_game(gm, skirmish.text(kind))
        pat = people.join(new_page(people.PHONE), invite, "Pat")
        quinn = people.join(new_page(color_scheme="dark"), invite, "Quinn")
        people.roll_character(pat, "Bramble")
        people.roll_character(quinn, "Moss")
        people.show(pat, "Scene")
        do(gm, "bring_foes", foe="rat", count=3)
        press(gm, "Begin the fight")
        return pat, quinn

    return begin


BLASTS = """
name = "Blasts"
field = [{ name = "Health", kind = "counter", maximum = "9" }]
monster = [{ name = "Rat", stats = "Health 9" }]
fight = { health = "Health", turns = "by sides" }
move = [{ name = "Blast", target = "enemies", changes = "target.Health loses 1" }]
"""


def attack(within):
    return within.get_by_role("button", name=re.compile("^Attack"))


def test_the_party_goes_in_any_order_and_then_the_foes(gm, begin):
    pat, quinn = begin("sides")
    fight = pat.locator("#fight")
    expect(fight).to_contain_text("The party's turn: anyone may go")
    fight.locator(".combatant", has_text="Rat C").tap()
    attack(quinn.locator("#fight")).dblclick()
    expect(fight.locator(".combatant", has_text="Moss")).to_contain_text("has gone")
    expect(attack(quinn.locator("#fight"))).to_have_count(0)
    attack(fight).tap()
    expect(log(gm)).to_contain_text("Bramble · Attack → Rat C")
    expect(fight).to_contain_text("The foes' turn")
    press(gm, "Rat B")
    press(gm, "End turn", gm.get_by_role("dialog"))
    press(gm, "Play the foes' turns")
    expect(fight).to_contain_text("round 2")
    expect(log(gm)).not_to_contain_text("Rat B · Attack")
    press(gm, "Skip Moss")
    press(pat, "End turn")
    expect(fight).to_contain_text("The foes' turn")


def test_a_redraw_moves_no_tick_or_focus_to_another_foe_or_action(gm):
    people.start_campaign(gm, "Under the Old Mill", "Plain sheet")
    people.play_game(gm, BLASTS)
    people.roll_character(gm, "Gorp")
    do(gm, "bring_foes", foe="rat", count=4)
    press(gm, "Begin the fight")
    ticks = gm.locator("#fight").get_by_role("group", name="Targets")
    ticks.get_by_label("Rat B").check()
    first = ticks.get_by_label("Rat A")
    first.uncheck()
    do(gm, "withdraw", combatant=first.input_value().rpartition(".")[2], how="fled")
    expect(first).to_have_count(0)
    expect(ticks.locator("label:has(:checked)")).to_have_text([re.compile("Rat B")])
    gm.get_by_role("button", name="End the party's turn").press("Enter")
    expect(gm.locator("#fight")).to_contain_text("The foes' turn")
    expect(gm.locator("#fight")).to_be_focused()


def test_with_no_turns_or_health_the_gm_acts_for_any_foe_and_says_when_it_is_beaten(gm, begin):
    pat, _ = begin("no health")
    attack(pat.locator("#fight")).tap()
    expect(log(gm)).to_contain_text("Bramble · Attack")
    press(gm, "Rat B")
    attack(gm.get_by_role("dialog")).last.click()
    expect(log(gm)).to_contain_text("Rat B · Attack")
    press(gm, "Rat A")
    press(gm, "Is beaten")
    expect(pat.locator(".combatant", has_text="Rat A")).to_contain_text("beaten")
    expect(attack(pat.locator("#fight"))).to_be_enabled()
