"""A night of Da Game, with the server's own dice. Bought stats make each result sure."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import people
from tests.browser.people import PHONE, log, press, show

pytestmark = pytest.mark.without_animation


def test_a_night_of_da_game(gm, new_page):
    invite = people.start_campaign(gm, "The Stuck Door", "Da Game")
    pat, quinn, rae = (people.join(new_page(PHONE), invite, n) for n in ("Pat", "Quinn", "Rae"))
    buy_a_fighter(quinn)
    for page, name in ((pat, "Pip"), (rae, "Twig"), (gm, "Dozy")):
        people.roll_character(page, name)

    force_the_door(pat, quinn, rae)
    expect(log(gm)).to_contain_text(re.compile("Pip, Ox, Twig together: Ox rolls.*Success", re.S))
    expect(gm.locator("#notices")).not_to_contain_text("calls for help")

    fight_a_rat(gm, quinn)
    press(gm, "Level up the party")
    show(quinn, "Sheet")
    expect(quinn.locator("#sheet .head")).to_contain_text("Level 2 Dwarf Fighter")
    expect(quinn.locator("#sheet output[aria-label=HP]")).to_have_text("12/12")


def buy_a_fighter(page):
    show(page, "Sheet")
    page.get_by_label("Character's name").fill("Ox")
    press(page, "Make one step by step")
    page.get_by_role("radio", name="Dwarf").check()
    press(page, "Next")
    page.get_by_role("radio", name="Buy them").check()
    press(page, "Next")
    for stat in ("Guts", "Poise", "Cool", "Smarts", "Soul", "Brawn"):
        page.get_by_label(stat, exact=True).fill("16" if stat == "Brawn" else "1")
    page.get_by_role("button", name=re.compile("Take these Brawn 17")).click()
    press(page, "Finish")
    expect(page.get_by_role("button", name="Brawn 17 Unbelievable")).to_be_visible()


def force_the_door(caller, *helpers):
    """The Referee's own character never answers, and holds nobody up."""
    teamwork = people.open_move(caller, "Teamwork")
    teamwork.get_by_role("button", name="Call for help").click()
    for page in reversed(helpers):
        expect(page.locator("#notices")).to_contain_text("Pip calls for help (Challenging 14)")
        press(page, "Answer")
    expect(caller.locator("#notices")).to_contain_text("so far: Ox, Twig. No word from Dozy")
    caller.get_by_role("button", name=re.compile(r"Roll 17d6\+\d+ now · 100%")).click()


def fight_a_rat(referee, fighter):
    """With no Poise the rat goes last, and Ox's 18 dice do at least its 12 HP through its one."""
    press(referee, "Set up a fight")
    for name in ("Pip", "Twig", "Dozy"):
        press(referee, f"More for {name}")
        press(referee, "Remove")
    press(referee, "Add foes")
    dialog = referee.get_by_role("dialog")
    dialog.get_by_label("Name", exact=True).fill("Rat")
    dialog.get_by_text("Other numbers").click()
    for stat, value in {"Guts": "1", "Poise": "0"}.items():
        dialog.get_by_label(stat).fill(value)
    press(referee, "Add", dialog)
    expect(referee.locator("#fight")).to_contain_text("From 1000 simulated", timeout=30_000)
    press(referee, "Begin the fight")

    press(fighter, "Your turn")
    expect(fighter.get_by_role("radio", name="Melee 18d6")).to_be_checked()
    fighter.get_by_role("button", name=re.compile("Attack Rat · 100%")).click()
    expect(log(referee)).to_contain_text("Rat is knocked out")
    expect(referee.locator("#fight")).to_contain_text("The party wins")
    press(referee, "End the fight")
