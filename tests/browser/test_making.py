"""Changing one's mind while making a character."""

from playwright.sync_api import expect

from tests.browser import people
from tests.browser.people import press, show


def test_what_is_typed_in_a_step_outlasts_a_reload_and_rolling_the_rest(gm, new_page):
    invite = people.start_campaign(gm, game="Fate Accelerated")
    phone = people.join(new_page(people.PHONE), invite, "Pat")
    sheet = show(phone, "Sheet")
    press(phone, "Make one step by step")
    sheet.locator("form.move .primary").click()
    sheet.get_by_label("High concept").fill("Last wizard of the coast")
    phone.reload()
    people.is_live(phone)
    show(phone, "Sheet")
    press(phone, "Roll the rest for me")
    expect(sheet.locator(".steps")).to_have_count(0)
    expect(sheet.get_by_label("High concept", exact=True)).to_have_value("Last wizard of the coast")


def test_what_is_typed_in_a_step_outlasts_a_look_at_a_friends_sheet(gm, new_page):
    invite = people.start_campaign(gm, game="Fate Accelerated")
    people.roll_character(gm, "Zed")
    pat = people.join(new_page(), invite, "Pat")
    press(pat, "Make one step by step")
    pat.locator("#sheet form.move .primary").click()
    pat.get_by_label("High concept").fill("Last wizard of the coast")
    pat.locator("#party").get_by_role("link", name="Zed").click()
    pat.get_by_role("link", name="← Back to").click()
    expect(pat.locator("#sheet .steps")).to_be_visible()
    expect(pat.get_by_label("High concept")).to_have_value("Last wizard of the coast")


def test_pressing_both_buttons_offline_makes_one_character(gm, phone):
    show(phone, "Sheet")
    phone.context.set_offline(True)
    press(phone, "Make one step by step")
    press(phone, "Roll me one")
    phone.context.set_offline(False)
    expect(phone.locator("#sheet .steps")).to_be_visible(timeout=30_000)
    people.say(phone, "Back again")
    expect(people.log(gm)).to_contain_text("Back again", timeout=30_000)
    expect(people.log(gm)).to_contain_text("starts making")
    expect(people.log(gm)).not_to_contain_text("is rolled up")


CALLINGS = """name = "Callings"
field = [
  { name = "Mana", kind = "counter", maximum = "d1 + 1" },
  { name = "Class", kind = "choice", options = "Fighter, Wizard" },
  { name = "School", kind = "choice", only_if = "@Class.Wizard", option = [
    { name = "Fire" }, { name = "Ice", changes = "Mana.max gains 3" },
  ] },
]"""


def test_a_class_leads_to_its_own_choice_whose_bonus_outlasts_the_last_roll(gm, new_page):
    invite = people.start_campaign(gm, game="Plain sheet")
    people.play_game(gm, CALLINGS)
    phone = people.join(new_page(people.PHONE), invite, "Pat")
    sheet = show(phone, "Sheet")
    press(phone, "Make one step by step")
    for option in ("Wizard", "Ice"):
        sheet.locator("form.move").get_by_role("radio", name=option).check()
        press(phone, "Next")
    press(phone, "Finish")
    expect(sheet).to_contain_text("5/5")
