import re

from playwright.sync_api import expect

from tests.browser import people
from tests.browser.sketching import do


def play(night):
    gm, pat, quinn = night.gm, night.pat, night.quinn
    stunt = "Deft: +2 to Quickly overcome knots"
    steps = {"Aspects": {"High concept": "Sky pirate"}, "A stunt": {"Stunt": stunt}}
    night.step_by_step(pat, "Wren", steps)
    expect(pat.locator("#sheet")).to_contain_text(stunt)
    people.roll_character(quinn, "Kofi")
    expect(night.make(gm, "Before a scene", within="#scene")).to_contain_text("GM fate points +1")

    sure = {"Difficulty": -4, "Stunt": True, "Aspect": "Loose rigging"}
    expect(night.make(pat, "Create an advantage", sure)).to_contain_text("Wren: Free invokes +2")
    expect(night.make(quinn, "Accept a compel")).to_contain_text("Kofi: Fate points +1")

    do(gm, "bring_foes", foe="duellist", count=1)
    people.press(gm, "Begin the fight")
    people.show(pat, "Scene")
    expect(pat.locator(".combatant:not(.npc)", has_text="Wren")).to_contain_text("Free invokes 2")
    for _ in range(3):  # no dice can take anyone out in one round
        night.entry_after(next_turn(night).click)
    for attack in ("Wren · Attack → Duellist", "Kofi · Attack → Duellist", "Duellist · Attack →"):
        expect(people.log(gm)).to_contain_text(attack)
    expect(night.make(quinn, "Concede")).to_contain_text("Kofi: Fate points +")
    expect(gm.locator(".combatant:not(.npc)", has_text="Kofi")).to_contain_text("out")

    cleared = night.make(gm, "Before a scene", {"They have rested": True}, within="#scene")
    expect(cleared).to_contain_text("Wren loses Loose rigging")
    raised = night.make(pat, "Significant milestone", {"Sneaky": True})
    expect(raised).to_contain_text("Wren: Sneaky +1")


def next_turn(night):
    """The button of whoever is up."""
    up = night.gm.locator(".combatant[aria-current]")
    page = {"Wren": night.pat, "Kofi": night.quinn}.get(up.locator("b").inner_text())
    if page is None:
        return night.gm.get_by_role("button", name="Play the foes' turns")
    return page.locator("#fight").get_by_role("button", name=re.compile("^Attack Duellist"))
