import re

from playwright.sync_api import expect

from tests.browser import people
from tests.browser.sketching import do


def play(night):
    gm, pat, quinn = night.gm, night.pat, night.quinn
    choices = {"Class": {"Fighter": True}, "Bond": {"Someone": "Avon"}}
    night.step_by_step(pat, "Gregor", choices)
    people.roll_character(quinn, "Avon")
    expect(pat.locator("#sheet")).to_contain_text("Avon would be dead but for me")
    expect(pat.get_by_role("button", name="STR +2")).to_be_visible()
    people.set_stat(pat, "Strength", "18")
    expect(pat.get_by_role("button", name="STR +3")).to_be_visible()
    defy = night.make(pat, "Defy Danger", {"DEX": True})
    expect(defy).to_contain_text(re.compile("Success|Partial|Miss"))

    # Neither side can fall to a blow or two.
    do(gm, "bring_foes", foe="troll", count=1)
    people.press(gm, "Begin the fight")
    people.show(pat, "Scene")
    hack = pat.locator("#fight").get_by_role("button", name="Hack and Slash Troll")
    expect(night.entry_after(hack.click)).to_contain_text("Gregor · Hack and Slash → Troll")
    people.press(gm, "End the fight")

    expect(night.make(gm, "Make Camp", within="#scene")).to_contain_text("Rations −1")
    answers = dict.fromkeys(["A discovery", "A notable foe", "A treasure"], True)
    for _ in range(3):
        night.make(gm, "End of Session", answers, within="#scene")
    level = night.make(pat, "Level Up")
    expect(level).to_contain_text("Level +1")
    expect(level).to_contain_text("gains")
