"""A night of USR, with the server's own dice. Absurd numbers leave them nothing to decide."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import people
from tests.browser.people import PHONE, log, press, show
from tests.browser.sketching import do

pytestmark = pytest.mark.without_animation


def test_a_night_of_usr(gm, new_page):
    invite = people.start_campaign(gm, "Night Drive", "USR")
    pat, quinn = (people.join(new_page(PHONE), invite, name) for name in ("Pat", "Quinn"))
    unfold(gm, "Settings")
    unfold(gm, "Published settings")
    gm.get_by_role("checkbox", name="It Came From VHS!").check()
    press(gm, "Save")
    make_pip(pat)
    people.roll_character(quinn, "Rook")
    for page in (pat, quinn):
        show(page, "Scene")

    fight_minions(gm, pat)
    chase(gm, pat, quinn)

    press(gm, "Fight it out")
    expect(quinn.locator("#fight")).to_contain_text("Thug B")
    expect(quinn.locator("#track")).to_have_count(0)
    press(gm, "End the fight")
    unfold(gm, "Award XP", "#scene")
    press(gm, "Award XP", people.over(gm))
    expect(pat.locator("#sheet .head")).to_contain_text("Level 1 · 2 XP")


def unfold(page, name, within="#tabletop"):
    page.locator(f"{within} :is(summary, .offer > .chip):visible", has_text=name).first.click()


def make_pip(page):
    show(page, "Sheet")
    page.get_by_label("Character's name").fill("Pip")
    press(page, "Make one step by step")
    page.get_by_role("button", name="with 18 Hit Points").click()
    expect(page.locator("#sheet option[value=Demolitions]").first).to_be_attached()
    page.get_by_label("Specialism 1").fill("Stunt driving")
    press(page, "Next")
    page.get_by_label("Weapon", exact=True).fill("Magnum")
    page.get_by_role("button", name="so 4 Narrative Points").click()
    press(page, "Action d10")
    expect(page.get_by_role("button", name="Roll d10 · 70%")).to_be_visible()
    page.keyboard.press("Escape")


def fight_minions(gm, pat):
    press(gm, "Set up a fight")
    press(gm, "Add foes")
    dialog = gm.get_by_role("dialog")
    dialog.get_by_label("What").select_option("goblin")
    dialog.get_by_label("How many").fill("2")
    dialog.get_by_role("checkbox", name="Minion").check()
    unfold(gm, "Other numbers", "#dialog")
    dialog.get_by_label("Combat Bonus").fill("-20")
    press(gm, "Add", dialog)
    expect(gm.locator("#fight")).to_contain_text("From 1000 simulated fights", timeout=30_000)
    press(gm, "Begin the fight")
    expect(pat.locator("#fight")).to_contain_text("Power I minion")

    up = gm.locator("#fight [aria-current] b")
    while (name := up.inner_text()) != "Pip":
        gm.locator("#fight").get_by_role("button", name=re.compile("End turn|Skip")).click()
        expect(up).not_to_have_text(name)
    pat.locator("#fight").get_by_role("button", name=re.compile(r"Attack Goblin . · 100%")).click()
    show(pat, "Log")
    press(pat, "Reroll the attack for a Narrative Point", log(pat))
    expect(log(gm)).to_contain_text(re.compile("Rerolled.*Pip spends a Narrative Point", re.S))
    expect(log(gm).get_by_role("button", name="Reroll the attack")).to_have_count(0)
    expect(pat.locator("#sheet output[aria-label='Narrative Points']")).to_have_text("3/4")
    expect(gm.locator("#fight").get_by_text("out of the fight")).to_have_count(1)
    press(gm, "End the fight")
    show(pat, "Scene")


def chase(gm, pat, quinn):
    unfold(gm, "Add a vehicle")
    gm.get_by_label("Vehicle's name").fill("The Van")
    press(gm, "Add a vehicle", people.over(gm))
    unfold(gm, "Start a chase")
    gm.get_by_label("Heroes' vehicle").select_option(label="The Van")
    gm.get_by_label("Rivals' vehicle").select_option(label="On foot")
    gm.get_by_label("How many rivals").fill("2")
    gm.get_by_label("Terrain").fill("30")
    press(gm, "Start a chase", people.over(gm))
    expect(quinn.locator("#tabletop")).to_contain_text("Neither driver can make 30")
    unfold(gm, "Terrain, drivers and marks")
    gm.get_by_label("Terrain", exact=True).fill("7")
    press(gm, "Save")
    expect(quinn.locator("#tabletop")).to_contain_text("100% chance of a catch")

    unfold(quinn, "Support")
    press(quinn, "Support", people.over(quinn))
    expect(pat.locator("#side-heroes")).to_contain_text("with +1 support")
    for mark in (2, 3):
        pat.locator("#tabletop").get_by_role("checkbox", name="Just succeed").check()
        pat.get_by_role("button", name=re.compile("Drive.*with no roll")).click()
        for page in (gm, pat, quinn):
            expect(page.get_by_role("img", name=f"The Van is on mark {mark}.")).to_be_visible()
        expect(pat.locator("#tabletop [name$=sure]:checked")).to_have_count(0)
    expect(quinn.locator("#tabletop")).to_contain_text("The Van catches Thug A")


def test_a_terrain_that_was_changed_offline_takes_no_round_back(gm, new_page):
    invite = people.start_campaign(gm, game="USR")
    pat = people.join(new_page(PHONE), invite, "Pat")
    people.roll_character(pat, "Pip")
    show(pat, "Scene")
    do(gm, "move", move="start_chase", choices={"terrain": 30, "kind": "race"})
    unfold(gm, "Terrain, drivers and marks")
    gm.context.set_offline(True)
    gm.get_by_label("Terrain", exact=True).fill("6")
    people.over(gm).locator(".primary").click()
    pat.locator("#tabletop").get_by_role("checkbox", name="Just succeed").check()
    pat.get_by_role("button", name=re.compile("with no roll")).first.click()
    expect(pat.get_by_role("img", name="Pip is on mark 2.")).to_be_visible()
    gm.context.set_offline(False)
    expect(log(gm)).to_contain_text("Terrain 30 → 6", timeout=30_000)
    expect(log(gm)).not_to_contain_text("mark 2 → 1")
