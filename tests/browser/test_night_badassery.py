"""A whole night, with the server's own dice. The storyteller's edits steer it where they must."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import people
from tests.browser.people import PHONE, log, numbers, open_tool, press, show

pytestmark = pytest.mark.without_animation


def test_a_night_of_masterless_badassery(gm, invite, phone, new_page):
    quinn = people.join(new_page(PHONE), invite, "Quinn")
    pages = {"Gail": gm, "Pat": phone, "Quinn": quinn}
    heroes = {"Gail": "Gorp", "Pat": "Pip", "Quinn": "Wizzo"}
    for name, page in pages.items():
        people.roll_character(page, heroes[name])
        edit(page, {"STRONG": "8", "Maximum ENERGY": "5", "ENERGY": "5", "XP": "99"})

    open_tool(gm, "Sessions")
    press(gm, "Start session 1")
    press(gm, "Roll storyteller order")
    order = gm.locator("#order summary bdi")
    expect(order).to_have_count(3)
    first, second, third = order.all_inner_texts()
    new_scene(pages[first], None)
    new_scene(pages[second], "A swamp full of bees")
    teller = pages[second]
    expect(teller.locator("#scene")).to_contain_text("You are the storyteller")

    set_up_a_fight(teller)
    attack_with_a_special_and_undo_it(pages[first], teller)
    press(pages[first], "End turn")
    press(teller, "End turn")
    heal(pages[third])
    press(teller, "Play the foes' turns")
    expect(log(phone)).to_contain_text("Bee B attacks")
    for bee in ("Bee A", "Bee B"):
        press(teller, f"More for {bee}")
        press(teller, "Surrender")
    expect(teller.locator("#fight")).to_contain_text("The party wins")
    press(teller, "End the fight")

    show(phone, "Sheet")
    press(phone, "Spend 100 XP", people.open_move(phone, "Spend 100 XP"))
    expect(phone.get_by_role("button", name="STRONG 9")).to_be_visible()

    press(quinn, "Pause the scene")
    press(gm, "Play on")
    open_tool(gm, "Sessions")
    press(gm, "End session 1")
    press(gm, "Read the recap")
    story = (
        "Gail, Pat, Quinn.*Scene 1.*Scene 2: A swamp.*Bee A, Bee B.*Each earns 2 XP"
        ".*Pip raises STRONG"
    )
    expect(gm.get_by_role("dialog")).to_contain_text(re.compile(story, re.S))
    with gm.expect_download() as download:
        gm.get_by_role("link", name="Save as Markdown").click()
    assert "## Scene 2: A swamp full of bees" in download.value.path().read_text()

    for page in pages.values():
        expect(log(page)).to_contain_text("Session 1 ends")
        live = seen_on(page)
        page.reload()
        assert seen_on(page) == live


def seen_on(page):
    """The last entries, and every panel but those that a reload's own comings and goings change."""
    parts = [*(f"#entry-{seq}" for seq in numbers(page)[-25:]), "#heading", "#fight", "#notices"]
    return [page.locator(part).text_content().split() for part in parts]


def edit(page, values):
    for label, value in values.items():
        people.set_stat(page, label, value)
    expect(page.locator("#sheet .head")).to_contain_text("99 XP")


def new_scene(page, title):
    show(page, "Scene")
    press(page, "New scene")
    if title:
        page.get_by_label("Where are we?").fill(title)
    press(page, "Start this scene" if title else "Roll a scene")
    expect(page.get_by_role("dialog")).to_be_hidden()


def set_up_a_fight(page):
    press(page, "Set up a fight")
    press(page, "Add foes")
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("How many").fill("2")
    dialog.get_by_label("Name", exact=True).fill("Bee")
    press(page, "Add", dialog)
    expect(page.locator("#fight")).to_contain_text("From 1000 simulated fights", timeout=30_000)
    press(page, "Begin the fight")


def attack_with_a_special_and_undo_it(page, teller):
    expect(page).to_have_title(re.compile("Your turn"))
    show(page, "Scene")
    fight = page.locator("#fight")
    expect(fight.get_by_text("unhurt")).to_have_count(2)
    fight.get_by_role("listitem").filter(has_text="Bee B").click()
    fight.get_by_role("checkbox", name="Spell ×2").check()
    fight.get_by_role("button", name=re.compile(r"Attack Bee B · \d+%")).click()
    energy = page.locator("#sheet output[aria-label=ENERGY]")
    expect(energy).to_have_text("4/5")
    show(teller, "Log")
    entry = log(teller).locator(".entry", has_text="attacks Bee B (Spell)")
    press(teller, "Undo", entry)
    expect(energy).to_have_text("5/5")
    expect(entry.first).to_contain_text("Undone.")
    expect(entry.first.locator(".die")).to_have_count(4)
    show(teller, "Scene")


def heal(page):
    show(page, "Scene")
    people.open_move(page, "Heal", "#fight")
    page.locator("#fight").get_by_role("button", name=re.compile(r"Heal .* · \d+%")).click()
    expect(log(page)).to_contain_text("gives first aid to")
