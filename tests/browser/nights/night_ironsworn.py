"""With no GM: the campaign's owner plays a character, and runs the foe too."""

import re

from playwright.sync_api import expect

from tests.browser import people


def play(night):
    gm, pat = night.gm, night.pat
    steps = {
        "Asset 1 of 3": {"Hound": True},
        "Bonds": {"First": "Saltmere"},
        "Opening vow": {"Vow": "Find my brother", "Troublesome": True},
    }
    night.step_by_step(pat, "Runa", steps)
    people.roll_character(gm, "Eskil")
    expect(pat.locator("#sheet")).to_contain_text("Saltmere")

    rolled = night.make(pat, "Face Danger")
    expect(rolled).to_contain_text(re.compile(r"\d \+ \d = \d against \d+ and \d+"))
    expect(rolled).to_contain_text(re.compile("Strong hit|Weak hit|Miss"))
    expect(night.make(gm, "Ask the Oracle")).to_contain_text(re.compile("Yes|No"))
    marked = night.make(pat, "Reach a Milestone", {"Find my brother": True})
    expect(marked).to_contain_text("Ticks +12")

    people.show(gm, "Scene")
    people.press(gm, "+ Card or clock")
    card = people.over(gm)
    card.get_by_label("What is it?").fill("To the coast")
    card.get_by_text("Progress track").click()
    people.press(gm, "Add the card")
    expect(pat.locator("#scene, #cards").get_by_text("To the coast").first).to_be_attached()
    expect(night.make(pat, "Undertake a Journey")).to_contain_text("To the coast")

    people.press(gm, "Set up a fight")
    people.press(gm, "Add foes")
    gm.get_by_label("What", exact=True).select_option("oathless_spear")
    gm.get_by_label("How many").fill("2")
    people.press(gm, "Add", gm.get_by_role("dialog"))
    people.press(gm, "Begin the fight")
    night.make(pat, "Enter the Fray", within="#fight")
    night.make(pat, "Turn the Tide", within="#fight")
    pat.locator("#fight [data-target]").get_by_text("Oathless spear B").click()
    expect(night.make(pat, "Strike", within="#fight")).to_contain_text("→ Oathless spear B")
    # Whether it is now Strike or Clash, it is aimed at the same one.
    aimed = pat.locator("#fight .targeted")
    expect(aimed).to_contain_text("Oathless spear B")
    night.make(gm, "Enter the Fray", within="#fight")
    people.press(gm, "Oathless spear A", gm.locator("#fight"))
    harm = gm.get_by_role("dialog").get_by_role("button", name="Harm Eskil")
    expect(night.entry_after(harm.click)).to_contain_text("Eskil: Health −")
    gm.keyboard.press("Escape")
    people.press(gm, "End the fight")

    expect(night.make(pat, "Make Camp")).to_contain_text("against")
    people.set_stat(pat, "XP", "3")
    expect(night.make(pat, "Advance", {"Augur": True})).to_contain_text("gains Augur")
