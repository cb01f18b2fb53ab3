import re

from playwright.sync_api import expect

from tests.browser import people
from tests.browser.sketching import do


def play(night):
    gm, pat, quinn = night.gm, night.pat, night.quinn
    night.step_by_step(pat, "Burr", {"Weapon": {"Spear": True}})
    people.roll_character(quinn, "Tansy")
    expect(pat.locator("#sheet")).to_contain_text("Spear")
    save = night.make(pat, "Save", {"DEX": True, "Advantage": True})
    expect(save).to_contain_text(re.compile("Pass|Fail"))

    # One round can't fell both cats, nor a mouse with this much HP.
    night.make(gm, "Treasure brought home", {"Worth in pips": 2000, "Shares": 2}, within="#scene")
    expect(night.make(pat, "Level up")).to_contain_text("Level +1")
    for page in (pat, quinn):
        people.set_stat(page, "Maximum HP", "20")
        night.make(page, "Full rest")
    do(gm, "bring_foes", foe="cat", count=2)
    people.press(gm, "Begin the fight")
    expect(people.log(gm)).to_contain_text(re.compile("Burr goes (before|after) the foes"))
    night.fight_a_round("Attack")
    expect(people.log(pat)).to_contain_text("Burr · Attack → Cat")
    expect(people.log(pat)).to_contain_text(re.compile("Cat . · Attack"))
    people.press(gm, "End the fight")

    expect(night.make(pat, "After the fight")).to_contain_text(re.compile("Holds up|Worn"))
    expect(night.make(pat, "Take damage", {"Damage": 2})).to_contain_text("HP −2")
    expect(night.make(pat, "Short rest")).to_contain_text("HP +")
    expect(night.make(pat, "Long rest")).to_contain_text("Uses −1")
    expect(night.make(gm, "Next Turn", within="#scene")).to_contain_text("Turns +1")
