from playwright.sync_api import expect

from tests.browser import people

# Its blows are too weak to fell anyone, whatever the dice.
BOOK = """
# Bog Imp
30 HP, 8 STR, 14 DEX, 8 WIL, twig (d1) or mud (d1, _blast_)
- Fears bells.

# Mist
It has no body.
"""


def play(night):
    gm, pat, quinn = night.gm, night.pat, night.quinn
    night.step_by_step(pat, "Wenlan")
    people.roll_character(quinn, "Sybil")
    expect(night.make(quinn, "Save", {"WIL": True})).to_contain_text("WIL")
    night.make(gm, "Reaction", within="#scene")

    foes = people.show(gm, "Foes")
    people.press(gm, "Paste from a book")
    foes.get_by_label("Monsters").fill(BOOK)
    people.press(gm, "Read them")
    expect(foes).to_contain_text("mud (Damage d1, Blast)")
    expect(foes).to_contain_text("No line of stats")
    people.press(gm, "Keep 1 foe")
    people.press(gm, "Add Bog Imp to the fight")
    people.press(gm, "Begin the fight")
    expect(people.log(gm)).to_contain_text("Act first")

    # Whoever failed their DEX save goes after the imp, so both sides strike in the first round.
    people.show(pat, "Scene")
    struck = people.log(gm).get_by_text("Bog Imp · Attack")
    hit = people.log(gm).get_by_text("Wenlan · Attack")
    for _ in range(4):
        if not (struck.count() and hit.count()):
            take_a_turn(night)
    expect(hit.first).to_be_visible()
    people.press(gm, "End the fight")

    night.make(quinn, "Rest")
    people.show(pat, "Sheet")
    pat.get_by_label("Add to Scars").fill("Walloped (Row 3, mending)")
    pat.keyboard.press("Enter")
    expect(pat.locator("#sheet")).to_contain_text("Mend a scar")
    expect(night.make(pat, "Mend a scar")).to_contain_text("Maximum HP +")


def take_a_turn(night):
    turns = [
        night.gm.get_by_role("button", name="Play the foes' turns"),
        *(p.locator("#fight button.preview", has_text="Attack") for p in (night.pat, night.quinn)),
    ]
    night.until(lambda: any(each.is_visible() for each in turns))
    night.entry_after(next(each for each in turns if each.is_visible()).click)
