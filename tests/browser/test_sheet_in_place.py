"""A sheet is read, changed and rolled from where it is shown."""

import re

import pytest
from playwright.sync_api import expect

from rules.games import GAMES
from tests.browser import people
from tests.browser.people import PHONE, log, open_move, over, press, set_stat, show
from tests.browser.sketching import do
from tests.browser.test_forms import come_back, go_offline


def things(page, within="#sheet"):
    return page.locator(f"{within} .thing")


def add(page, text, within="#sheet"):
    page.locator(within).get_by_label("Add to Pack").first.fill(text)
    page.keyboard.press("Enter")


def open_thing(page, name, within="#sheet"):
    things(page, within).locator(".face", has_text=name).click()
    return over(page)


def faces(page, within="#sheet"):
    return things(page, within).locator("> .face")


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_who_health_and_stats_are_on_a_phones_first_screen(gm, new_page, game):
    phone = people.join(new_page(PHONE), people.start_campaign(gm, game=game.title), "Pat")
    people.roll_character(phone, "Bartholomew Fitzwilliam the Younger")
    sheet = phone.locator("#sheet")
    for each in (
        sheet.locator(".head"),
        sheet.locator(".pool").first,
        *sheet.locator("button.stat").all()[: len(game.look.stats) or None],
    ):
        expect(each).to_be_in_viewport(ratio=0.99)


def test_a_roll_takes_two_taps_and_a_stray_one_does_nothing(trio):
    gm, pat, _ = trio
    entries = log(gm).locator(".entry").count()
    for name in ("Cast", "DEX 14", "Rope", "Change HP by more"):
        pat.locator("#sheet").get_by_role("button", name=name, exact=True).tap()
        expect(over(pat)).to_be_visible()
        pat.touchscreen.tap(180, 30)
        expect(over(pat)).to_have_count(0)
    pat.locator("#sheet").get_by_text("Deprived").tap(force=True)
    pat.get_by_role("button", name="WIL 8").tap()
    expect(over(pat).locator(".heading")).to_have_text(["Stat", "Also"])
    over(pat).get_by_role("button", name=re.compile("^Save · 40%")).tap()
    expect(log(gm).locator(".entry").last).to_contain_text("WIL 8")
    expect(log(gm).locator(".entry")).to_have_count(entries + 1)
    expect(over(pat)).to_have_count(0)
    expect(pat.get_by_role("button", name="Track")).to_be_hidden()
    pat.get_by_label("More…").check()
    expect(open_move(pat, "Track")).to_contain_text("1d6")


def test_every_value_is_changed_where_it_is_shown_and_others_see_it(trio):
    _, pat, quinn = trio
    quinn.locator("#party").get_by_role("link", name="Bramble").click()
    theirs = quinn.locator("#sheet")
    expect(theirs).to_contain_text(re.compile("Vice\\s+None yet"))
    set_stat(pat, "DEX", "16")
    set_stat(pat, "Maximum HP", "7")
    pat.get_by_role("button", name="STR 11").tap()
    press(pat, "STR down")
    expect(over(pat).get_by_role("button", name="Save · 50%")).to_be_visible()
    press(pat, "Close", over(pat))
    pat.get_by_label("Vice").fill("Vain")
    pat.get_by_label("Deprived").check()
    seen = "5/7.*STR\\s+10/11.*DEX\\s+16.*Vice\\s+Vain.*Deprived\\s+Yes"
    expect(theirs).to_contain_text(re.compile(seen, re.S))
    expect(theirs.locator("[data-saves], .offer, .pool button")).to_have_count(0)


def test_things_are_typed_renamed_moved_used_dropped_and_given(trio):
    gm, pat, quinn = trio
    add(pat, "Chainmail (2 Armor, bulky)")
    add(pat, "Torch (2 uses)")
    expect(faces(pat)).to_have_text(["Rope", "Chainmail Armor 2 · Bulky", "Torch ●●"])
    expect(pat.locator("#sheet")).to_contain_text(re.compile("Armor\\s+2.*4 of 10 slots", re.S))

    open_thing(pat, "Torch").get_by_label("Item", exact=True).fill("Lamp")
    for _ in range(2):
        press(pat, "↑ Up")
    expect(faces(pat)).to_have_text(["Lamp ●●", "Rope", re.compile("Chainmail")])
    press(pat, "Use", over(pat))
    expect(log(gm)).to_contain_text("Bramble uses Lamp: 1 left.")
    press(pat, "Drop", open_thing(pat, "Rope"))

    press(pat, "Give…", open_thing(pat, "Chainmail"))
    expect(over(pat).locator("[name=to]:visible")).to_have_text(["Moss", "Stash"])
    press(pat, "Moss", over(pat))
    expect(faces(quinn)).to_have_text(["Rope", "Chainmail Armor 2 · Bulky"])
    expect(faces(pat)).to_have_text(["Lamp ●○"])
    press(gm, "Undo", log(gm).locator(".entry", has_text="Bramble gives Chainmail to Moss"))
    expect(faces(pat)).to_have_count(2)
    expect(faces(quinn)).to_have_count(1)


def test_a_half_typed_thing_waits_on_its_own_sheet_while_another_is_open(trio):
    gm = trio[0]
    line = gm.locator("#sheet").get_by_label("Add to Pack").first

    def open_sheet(name):
        show(gm, "Party").locator("[data-open-sheet]", has_text=name).first.click()
        expect(gm.locator("#sheet").get_by_label("Name", exact=True).first).to_have_value(name)

    open_sheet("Bramble")
    line.fill("Lant")
    open_sheet("Moss")
    expect(line).to_have_value("")
    open_sheet("Bramble")
    expect(line).to_have_value("Lant")
    line.press("Enter")
    expect(faces(gm)).to_have_text(["Rope", "Lant"])
    expect(line).to_have_value("")


def test_of_two_who_grab_one_thing_at_once_one_gets_it_and_the_other_is_told(trio):
    gm, pat, quinn = trio
    add(gm, "Gold idol", "#small_sheets")
    show(pat, "Scene")
    for page in (pat, quinn):
        open_thing(page, "Gold idol", "#small_sheets")
        go_offline(page)  # so that neither hears of the other before pressing
        press(page, "Take", over(page))
    for page in (pat, quinn):
        page.context.set_offline(False)
    for page in (pat, quinn):
        come_back(page)
    expect(things(gm, "#small_sheets")).to_have_count(0)
    expect(log(gm).get_by_text("takes Gold idol from Stash")).to_have_count(1)
    loser, winner = sorted((pat, quinn), key=lambda page: things(page).count())
    expect(faces(winner)).to_have_text(["Rope", "Gold idol"])
    expect(faces(loser)).to_have_text(["Rope"])
    expect(loser.locator("#toast")).to_have_text("Gold idol has just gone to someone else.")


def test_offline_the_sheet_shows_what_is_pending(trio):
    _, pat, _ = trio
    go_offline(pat)
    set_stat(pat, "DEX", "9")
    press(pat, "HP down")
    add(pat, "Candle")
    press(pat, "Drop", open_thing(pat, "Rope"))
    expect(pat.locator("#sheet .arriving")).to_have_text("Candle")
    expect(pat.locator("#sheet .leaving")).to_contain_text("Rope")
    for _ in range(2):
        expect(pat.get_by_role("button", name="DEX 9")).to_be_attached()
        expect(pat.locator("#sheet output[aria-label=HP]")).to_have_text("4/5")
        come_back(pat)
    expect(faces(pat)).to_have_text(["Candle"])
    expect(things(pat)).to_have_count(1)


def test_a_ship_is_everyones_and_a_dog_is_one_players(trio):
    gm, pat, quinn = trio
    show(pat, "Scene")
    for name, kind in (("The Heron", "Shared sheet"), ("Dog", "Hireling or pet")):
        press(pat, "+ Shared sheet or hireling")
        pat.get_by_label("What is it called?").fill(name)
        over(pat).get_by_role("button", name=kind).click()
    press(quinn, "More for The Heron")
    over(quinn).get_by_label("Slots").fill("6")
    over(quinn).get_by_label("Add to Numbers").fill("Hull 5/8")
    quinn.keyboard.press("Enter")
    press(pat, "Amount of Hull down")
    ship = gm.get_by_role("region", name="The Heron", exact=True)
    expect(ship).to_contain_text(re.compile("Hull.*4/8.*0 of 6 slots", re.S))

    theirs, own = (page.get_by_role("region", name="Dog", exact=True) for page in (quinn, pat))
    expect(theirs).to_contain_text("Pat runs it")
    expect(theirs.get_by_role("button")).to_have_count(0)
    press(pat, "HP down", own)
    expect(theirs).to_contain_text("4/5")
    open_move(pat, "Dig", "#small_sheets").get_by_role("button", name="Dig").click()
    expect(log(quinn).locator(".entry").last).to_contain_text("Dog")
    do(gm, "new_fight", foe="root_goblin")
    press(pat, "Bring in Dog")
    expect(quinn.locator("#fight")).to_contain_text("Dog")


def test_on_the_shelf_a_sheet_works_just_the_same(gm):
    gm.get_by_role("link", name="Make a character").click()
    people.is_live(gm)
    people.roll_character(gm, "Gorp")
    gm.locator("#sheet").get_by_label("Add to Gear").fill("Candle (3 uses)")
    gm.keyboard.press("Enter")
    press(gm, "Use", open_thing(gm, "Candle"))
    expect(faces(gm).last).to_have_text("Candle ●●○")
    set_stat(gm, "BAD", "7")
    press(gm, "BAD 7")
    expect(over(gm).get_by_role("button", name="Roll under 7")).to_be_visible()
