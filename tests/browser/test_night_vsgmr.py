"""A battle of three warbands, run by a player, with the server's own dice."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import people
from tests.browser.people import PHONE, log, press, show

pytestmark = pytest.mark.without_animation


def test_a_night_of_vsgmr(gm, new_page):
    invite = people.start_campaign(gm, "The Kitchen Table", "VSGMR")
    pat, quinn = (people.join(new_page(PHONE), invite, name) for name in ("Pat", "Quinn"))
    people.roll_character(gm, "Greens")
    muster(pat, "Reds", "Horde", 100)
    muster(quinn, "Blues", "Lone ogre", 1)
    draw(pat, "Horde")

    show(quinn, "Scene")
    press(quinn, "Set up a battle")
    press(quinn, "Begin the battle")
    horde = gm.locator("#fight").get_by_role("listitem").filter(has_text="Horde")
    expect(horde.locator("img")).to_have_attribute("src", re.compile("webp"))
    pick_on_the_horde(gm)

    # Eighty dice all miss once in 2⁸⁰ nights.
    press(pat, "Your turn")
    pat.locator("#fight").get_by_role("listitem").filter(has_text="Lone ogre").click()
    pat.get_by_role("button", name=re.compile("Attack Lone ogre · >99%")).click()
    expect(log(quinn)).to_contain_text("Lone ogre: wiped out")
    expect(gm.locator("#fight")).to_contain_text("round 2")
    gm.locator("#fight").get_by_role("button", name="More for").first.click()
    press(gm, "The whole warband gives up")
    expect(quinn.locator("#fight")).to_contain_text("Victory to Reds")
    press(quinn, "End the battle")

    show(quinn, "Sheet")
    figures = quinn.locator("output[aria-label='Figures of Lone ogre']")
    expect(figures).to_have_text("0/1")
    press(quinn, "Get my figures back", people.open_move(quinn, "Get my figures back"))
    expect(figures).to_have_text("1/1")
    people.open_move(quinn, "Roll").get_by_role(
        "button", name=re.compile(r"Roll 1d6 at 4\+ · 50%")
    ).click()
    expect(log(pat)).to_contain_text(re.compile("Lone ogre of Blues.*[01] success", re.S))


def pick_on_the_horde(page):
    """Each unit's form comes up in turn. Three small units can't fell more than a fifth of it."""
    fight = page.locator("#fight")
    for done in range(3):
        expect(fight.get_by_text("done", exact=True)).to_have_count(done)
        fight.get_by_role("listitem").filter(has_text="Horde").click()
        fight.get_by_role("button", name="Attack Horde").click()


def muster(page, warband, unit, figures):
    show(page, "Sheet")
    page.get_by_label("Character's name").fill(warband)
    press(page, "Make one step by step")
    page.get_by_label("Unit", exact=True).fill(unit)
    page.get_by_label("Figures").fill(str(figures))
    press(page, "Next")
    expect(page.get_by_role("heading", name="A second unit")).to_be_visible()
    press(page, "Next")
    press(page, "Finish")


def draw(page, unit):
    press(page, f"Draw or upload a picture of {unit}")
    pad = page.get_by_role("img", name=f"Drawing pad for {unit}")
    pad.drag_to(pad, source_position={"x": 30, "y": 30}, target_position={"x": 150, "y": 180})
    page.get_by_role("dialog").get_by_role("button", name="Save").click()
    picture = page.locator("#sheet .thing img")
    expect(picture).to_have_attribute("src", re.compile(r"v=\w{64}"))
    expect(page.get_by_role("dialog")).to_be_hidden()
