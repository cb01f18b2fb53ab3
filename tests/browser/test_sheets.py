"""No edit is lost, whoever else is editing and whatever the network does."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE, is_live, log, press, roll_character, say, show

MORE = "More: history, print, share"


@pytest.fixture(autouse=True)
def gorp(gm, phone):
    """Pat's character, open on Pat's phone and the GM's desktop."""
    roll_character(phone, "Gorp")
    show(gm, "Party").get_by_role("link", name="Gorp").click()
    expect(name(gm)).to_have_value("Gorp")


def name(page):
    return page.get_by_label("Name", exact=True)


def notes(page):
    return page.get_by_label("Scribbles", exact=True)


def write(field, text):
    field.fill(text)
    field.blur()


def status_is(page, text):
    expect(page.locator("#saving")).to_have_text(text)


def go_offline(page):
    page.context.set_offline(True)
    expect(page.locator("#connection")).to_have_text("Offline")


def hits(page):
    return page.locator("output[aria-label=HITS]")


def test_typing_is_not_disturbed_by_rolls_or_other_edits(gm, phone):
    notes(phone).focus()
    phone.keyboard.type("\nOwes a hat")
    status_is(phone, "saved")
    phone.keyboard.type("s")
    for _ in range(6):
        phone.keyboard.press("ArrowLeft")
    say(gm, "/r 2d6")
    write(name(gm), "Gorp the Loud")
    expect(name(phone)).to_have_value("Gorp the Loud")
    phone.keyboard.type("me ")
    for page in (gm, phone):
        expect(notes(page)).to_have_value("\nOwes me a hats")
    status_is(phone, "saved")


def test_offline_edits_outlive_a_reload_and_merge_with_the_gms(gm, phone):
    full, address = int(hits(gm).inner_text().split("/")[0]), phone.url
    go_offline(phone)
    press(phone, "HITS down")
    status_is(phone, "offline, will save")
    write(name(phone), "x" * 61)
    write(name(phone), "Gorp II")
    notes(phone).fill("Typed just before the reload")
    press(gm, "HITS down")
    phone.goto("about:blank")
    phone.context.set_offline(False)
    phone.goto(address)
    for page in (gm, phone):
        expect(hits(page)).to_have_text(f"{full - 2}/{full}")
        expect(name(page)).to_have_value("Gorp II")
        expect(notes(page)).to_have_value("Typed just before the reload")
    status_is(phone, "saved")


@pytest.mark.parametrize(("choice", "kept"), [("Keep mine", "Mine"), ("Keep that", "Theirs")])
def test_a_clash_shows_both_values_until_one_is_chosen(gm, phone, choice, kept):
    address = phone.url
    go_offline(phone)
    write(name(phone), "Min")
    write(name(phone), "Mine")
    write(name(gm), "Theirs")
    status_is(gm, "saved")
    for _ in range(2):
        phone.goto("about:blank")
        phone.context.set_offline(False)
        phone.goto(address)
        expect(phone.locator(".clash q")).to_have_text("Theirs")
        expect(name(phone)).to_have_value("Mine")
    press(phone, choice)
    status_is(phone, "saved")
    phone.reload()
    is_live(phone)
    for page in (gm, phone):
        expect(name(page)).to_have_value(kept)
        expect(page.locator(".clash")).to_have_count(0)


def test_a_second_device_follows_and_clashes_like_anyone_else(gm, phone, new_page):
    tablet = new_page(PHONE, storage_state={"cookies": phone.context.cookies()})
    tablet.goto(phone.url)
    write(phone.get_by_label("Private notes"), "I am the spy")
    expect(tablet.get_by_label("Private notes")).to_have_value("I am the spy")
    name(tablet).fill("Half typed")
    write(name(phone), "Done first")
    expect(tablet.locator("#party")).to_contain_text("Done first")
    expect(name(tablet)).to_have_value("Half typed")
    name(tablet).blur()
    expect(tablet.locator(".clash q")).to_have_text("Done first")
    assert "the spy" not in gm.content()


def test_an_offline_edit_catches_up_with_a_character_who_has_moved(gm, phone, server):
    character = phone.url.partition("sheet=")[2]
    go_offline(phone)
    write(notes(phone), "Written on the bus")
    press(gm, MORE)
    press(gm, "Take to their shelf")
    expect(log(gm)).to_contain_text("out of the campaign")
    phone.context.set_offline(False)
    expect(phone.locator("#unsent textarea")).to_have_value("Written on the bus")
    phone.goto(f"{server.url}/characters/{character}/")
    status_is(phone, "saved")
    expect(phone.locator("#unsent")).to_be_hidden()
    press(phone, MORE)
    press(phone, "Bring")
    expect(notes(gm)).to_have_value("Written on the bus")


def test_history_the_bin_and_files_work_from_the_page(phone):
    write(name(phone), "Oops")
    status_is(phone, "saved")
    press(phone, MORE)
    with phone.expect_download() as saved:
        phone.get_by_role("link", name="Save as a file").click()
    press(phone, "History")
    press(phone, "Put back Name")
    expect(phone.locator("#dialog")).to_contain_text("Oops → Gorp")
    press(phone, "Close")
    press(phone, MORE)
    press(phone, "Put in the bin")
    press(phone, "Restore")
    expect(name(phone)).to_have_value("Gorp")
    phone.get_by_role("link", name="Home").click()
    phone.get_by_role("link", name="Import a file").click()
    phone.get_by_label("Sheet file").set_input_files(saved.value.path())
    press(phone, "Import")
    expect(name(phone)).to_have_value("Oops")
