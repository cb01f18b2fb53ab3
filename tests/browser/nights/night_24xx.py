from playwright.sync_api import expect

from tests.browser import people


def play(night):
    gm, pat, quinn = night.gm, night.pat, night.quinn
    steps = {
        "Specialty": {"Muscle": True},
        "How you fight": {"Shooting": True, "Firearm": True},
        "Origin": {"Human": True},
    }
    night.step_by_step(pat, "Bex", steps)
    people.roll_character(quinn, "Teo")
    expect(night.make(pat, "Buy", {"Battle armor": True})).to_contain_text("Bex: Credits −2")
    night.make(pat, "Look for a job")
    night.make(gm, "Bad luck", within="#scene")

    expect(night.make(pat, "Roll", {"Shooting": True})).to_contain_text("Shooting")
    helped = night.make(pat, "Roll with an ally", {"Hindered": True, "d12": True})
    expect(helped).to_contain_text("Ally Teo")
    expect(night.make(pat, "Take a hit", {"Firearm": True})).to_contain_text("Defense")
    expect(night.make(pat, "Take a hit")).to_contain_text("Injured")

    expect(night.make(pat, "Repair")).to_contain_text("Firearm: Broken")
    night.make(pat, "Recover", {"A fresh wound": True})
    expect(pat.locator("#sheet")).not_to_contain_text("A fresh wound")
    paid = night.make(pat, "After a job", {"Or learn": "Cooking"})
    expect(paid).to_contain_text("gains Cooking")
    expect(paid).to_contain_text("Bex: Credits +")
