from playwright.sync_api import expect

from tests.browser import people


def play(night):
    gm, pat, quinn = night.gm, night.pat, night.quinn
    night.step_by_step(pat, "Finch", {"Playbook": {"Burglar": True}})
    people.roll_character(quinn, "Marl")
    night.make(pat, "Choose load", {"Light": True})
    expect(night.make(gm, "Engagement", within="#scene")).to_contain_text("Engagement")

    act = night.make(pat, "Act", {"Prowl": True, "Desperate": True, "Marl": True})
    expect(act).to_contain_text("Marl: Stress +1")
    expect(act).to_contain_text("Prowess XP +1")
    night.make(pat, "Suffer harm", {"Injury": "Twisted ankle"})
    expect(pat.locator("#sheet")).to_contain_text("Twisted ankle")
    night.make(pat, "Resist")
    expect(night.make(quinn, "Lead a group action")).to_contain_text("The group:")

    night.make(gm, "Payoff", within="#scene")
    night.make(gm, "Heat", within="#scene")
    expect(pat.get_by_label("Heat", exact=True).first).to_have_text("2/9")
    night.make(gm, "Begin downtime", within="#scene")
    expect(night.make(pat, "Recover")).to_contain_text("Activities −1")
    for _ in range(2):
        triggers = {"Playbook trigger": 2, "Beliefs or roots": 2}
        night.make(pat, "End of session", triggers)
    expect(night.make(pat, "Advance: an ability", {"Mule": True})).to_contain_text("gains Mule")
