import re

from playwright.sync_api import expect

from tests.browser.people import log, roll_character, show
from tests.browser.sketching import do


def test_on_a_phone_any_of_twelve_foes_is_attacked_in_two_taps(gm, phone):
    roll_character(phone, "Gorp")
    show(phone, "Scene")
    do(gm, "new_fight")
    do(gm, "add_foes", foe="level_1", count=12)
    do(gm, "begin_fight")
    attack = phone.locator("#fight").get_by_role("button", name=re.compile("^Attack "))
    for control in (attack, phone.locator("#fight .chip", has_text="STRONG").first):
        expect(control).to_be_in_viewport(ratio=1)
    expect(phone.locator(".targeted")).to_be_in_viewport(ratio=1)
    phone.locator(".combatant", has_text="Monster L").tap()
    expect(attack).to_be_in_viewport(ratio=1)
    attack.tap()
    expect(log(gm)).to_contain_text("Gorp attacks Monster L")
