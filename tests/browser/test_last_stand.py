"""The rarer turns of a fight: a defence chosen by hand, a death, a spare, and winning the game."""

import pytest
from playwright.sync_api import expect

from tests.browser import people
from tests.browser.people import log, press, say, show
from tests.browser.sketching import do
from tests.browser.test_night_badassery import edit

pytestmark = pytest.mark.without_animation


def test_a_hero_defends_falls_and_is_outdone_by_a_spare(gm, phone):
    people.roll_character(phone, "Pip")
    do(phone, "make_character", name="Sam", at_random=True)
    people.open_move(phone, "Usual defence")
    phone.get_by_role("checkbox", name="Let me choose each time").check()
    press(phone, "Save", phone.locator("#sheet"))
    expect(people.over(phone)).to_have_count(0)
    do(gm, "new_fight")
    do(gm, "add_foes", foe="level_1", choices={"name": "Bee"})
    do(gm, "begin_fight")

    press(gm, "Skip Pip")
    press(gm, "Play the foes' turns")
    expect(gm.locator("#notices")).to_contain_text("Waiting for Pat")
    phone.reload()
    phone.locator("#notices").get_by_role("button", name="Roll under").click()
    expect(log(gm)).to_contain_text("Bee attacks Pip")
    people.speak_as(gm, "Bee")
    say(gm, "Bzzz")
    expect(log(phone)).to_contain_text("Bee (Gail) Bzzz")

    do(phone, "adjust", character=phone.url.rpartition("=")[2], field="hits", by=-99)
    press(phone, "Switch to Sam")
    expect(gm.locator("#fight [aria-current]")).to_contain_text("Sam")
    show(phone, "Sheet")
    expect(phone.get_by_label("Name", exact=True)).to_have_value("Sam")
    edit(phone, {"STRONG": "9", "BAD": "9", "CRAP": "9", "XP": "199"})
    press(phone, "Win the game", people.open_move(phone, "Win the game"))
    expect(log(gm)).to_contain_text("Sam has won")
