import pytest
from playwright.sync_api import expect

from tests.browser import people
from tests.browser.people import PHONE, is_live, log, press
from tests.server import Server


def test_a_guest_sees_a_roll_within_ten_clicks_and_fields(tmp_path, new_page):
    host, guest = new_page(), new_page(PHONE)
    with Server(tmp_path) as server:
        host.goto(server.printed_link)
        steps = [
            lambda: host.get_by_label("Your name").fill("Hana"),
            lambda: press(host, "Continue"),
            lambda: press(host, "Start campaign"),
            lambda: press(host, "Copy"),
            lambda: guest.goto(host.get_by_label("Invite link").input_value()),
            lambda: guest.get_by_label("Your name").fill("Ann"),
            lambda: press(guest, "Join"),
            lambda: guest.get_by_label("Message", exact=True).fill("/r 2d6"),
            lambda: press(guest, "Send"),
        ]
        for step in steps:
            step()
        expect(log(guest).locator(".die").first).to_be_visible()
    assert len(steps) <= 10


@pytest.mark.causes_errors("404.*/updates/")
def test_one_tap_gives_a_player_on_a_new_browser_their_old_seat(gm, invite, phone, new_page):
    people.roll_character(phone, "Gorp")
    new_phone = new_page(PHONE)
    new_phone.goto(invite)
    new_phone.get_by_role("link", name="I've played here before").click()
    press(new_phone, "Pat")
    number = new_phone.get_by_role("status").locator("b").last.inner_text()
    expect(gm.locator("#notices")).to_contain_text(number)
    press(gm, "Let them in")
    is_live(new_phone)
    expect(new_phone.get_by_label("Name", exact=True)).to_have_value("Gorp")
    expect(phone.locator(".page .notice")).to_contain_text("passed your seat")


@pytest.mark.causes_errors("404.*/updates/")
def test_a_removed_player_is_sent_home_and_told_why(gm, phone):
    people.roll_character(phone, "Gorp")
    press(gm, "Campaign")
    gm.get_by_role("dialog").locator("summary", has_text="Pat").click()
    press(gm, "Remove Pat")
    expect(phone.locator(".page .notice")).to_contain_text("removed you")
    expect(phone.get_by_role("link", name="Gorp")).to_be_visible()
    press(gm, "Delete the campaign")
    expect(gm.locator(".page .notice")).to_contain_text("The campaign is deleted")
    assert gm.evaluate("Object.keys(localStorage).filter((k) => k.includes('outbox'))") == []


def test_signing_out_in_one_tab_closes_the_table_in_another(server, phone):
    tab = phone.context.new_page()
    tab.goto(f"{server.url}/sign-out/")
    press(tab, "Sign out")
    expect(phone.locator(".page .notice")).to_contain_text("signed out")


def test_the_apis_page_works_under_the_policy(server, new_page):
    page = new_page()
    page.goto(f"{server.url}/api/docs")
    page.get_by_text("/api/join").click()
    expect(page.get_by_text("Take a seat, given an invite link.")).to_be_visible()
