import re

from playwright.sync_api import expect

from tests.browser import people
from tests.browser.sketching import do


def play(night):
    gm, pat, quinn = night.gm, night.pat, night.quinn
    night.step_by_step(pat, "Maud", {"Weapon": {"Staff": True}})
    people.roll_character(quinn, "Hodge")
    expect(pat.locator("#sheet")).to_contain_text("Staff")
    save = night.make(pat, "Save", {"DEX": True, "Advantage": True})
    expect(save).to_contain_text(re.compile("Success|Failure"))

    # Nobody can fall in one round: not the dragon, nor a knave with this much HP.
    for page in (pat, quinn):
        people.set_stat(page, "Maximum HP", "60")
        expect(night.make(page, "Safe haven")).to_contain_text("HP +")
    do(gm, "bring_foes", foe="dragon", count=1)
    people.press(gm, "Begin the fight")
    expect(people.log(gm)).to_contain_text(re.compile("The party goes (before|after) the foes"))
    night.fight_a_round("Attack")
    expect(people.log(pat)).to_contain_text("Maud · Attack → Dragon")
    expect(people.log(pat)).to_contain_text("Dragon · Attack")
    people.press(gm, "End the fight")

    expect(night.make(pat, "Eat and sleep")).to_contain_text("loses Rations")
    for _ in range(5):
        night.make(gm, "Award XP", {"High": True}, within="#scene")
    level = night.make(pat, "Level up")
    expect(level).to_contain_text("Level +1")
    expect(level).to_contain_text("CON +1")
