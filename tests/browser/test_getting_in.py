import re

import pytest
from playwright.sync_api import expect

from tests.browser import people
from tests.browser.people import PHONE, is_live, log, open_tool, press, show
from tests.server import Bot, Server
from tests.sessions.desk.helpers import PICTURE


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


def write_note(page, title):
    show(page, "Notes")
    press(page, "New note")
    page.get_by_label("Title").fill(title)
    page.get_by_label("Add a picture").set_input_files(PICTURE)
    expect(page.get_by_label("Text", exact=True)).to_have_value(re.compile("picture:"))
    press(page, "Save")
    expect(page.get_by_role("heading", name=title)).to_be_visible()


def come_back(page, invite, owner):
    page.goto(invite)
    page.get_by_role("link", name="I've played here before").click()
    press(page, "Pat")
    number = page.get_by_role("status").locator("b").last.inner_text()
    expect(owner.locator("#notices")).to_contain_text(number)
    press(owner, "Let them in")
    is_live(page)
    return page


def test_one_tap_from_the_host_gives_a_new_browser_its_whole_account(tmp_path, new_page):
    host = new_page()
    with Server(tmp_path) as server:
        people.claim_server(host, server.printed_link)
        invite = people.start_campaign(host)
        write_note(people.join(new_page(PHONE), invite, "Pat"), "My plan")
        new_phone = come_back(new_page(PHONE), invite, host)
        show(new_phone, "Notes")
        expect(new_phone.locator("#notes")).to_contain_text("My plan")
        host.goto(f"{server.url}/players/")
        expect(host.locator("li")).to_have_count(1)


@pytest.mark.causes_errors("404.*/updates/", "WebSocket.*403")
def test_another_owner_gives_the_seat_and_the_old_account_the_rest(gm, invite, phone, new_page):
    people.roll_character(phone, "Gorp")
    write_note(phone, "My plan")
    new_phone = come_back(new_page(PHONE), invite, gm)
    expect(new_phone.get_by_label("Name", exact=True)).to_have_value("Gorp")
    show(new_phone, "Notes")
    expect(new_phone.locator("#notes")).not_to_contain_text("My plan")
    phone.get_by_role("link", name="1 note from").click()
    phone.get_by_role("link", name="My plan").click()
    expect(phone.locator(".prose img")).not_to_have_js_property("naturalWidth", 0)
    phone.get_by_role("link", name="Account").click()
    press(phone, "Sign in another device")
    new_phone.goto(phone.get_by_label("Sign-in link").input_value())
    press(new_phone, "Sign in as Pat")
    new_phone.get_by_role("link", name="The Jail on the Boat").first.click()
    show(new_phone, "Notes")
    expect(new_phone.locator("#notes")).to_contain_text("My plan")


def test_the_account_page_shows_its_answers_and_survives_reload_and_back(server, phone):
    phone.goto(f"{server.url}/account/")
    phone.get_by_label("Username").fill("pat-on-a-phone")
    phone.get_by_label("New password").fill("seven red goblins")
    press(phone, "Save password")
    expect(phone.get_by_text("Your password is saved.")).to_be_in_viewport()
    press(phone, "Make a token")
    token = phone.get_by_label("API token").input_value()
    expect(phone).to_have_url(f"{server.url}/account/#api")
    assert phone.reload().request.method == "GET"
    Bot(server, token).post("characters", game="usr")
    press(phone, "Sign in another device")
    expect(phone.get_by_label("Sign-in link")).to_be_visible()
    expect(phone).to_have_url(f"{server.url}/account/")
    phone.get_by_role("link", name="Napkin").click()
    phone.go_back()
    expect(phone.get_by_role("heading", name="Your account")).to_be_visible()


@pytest.mark.causes_errors("404.*/updates/", "WebSocket.*403")
def test_a_removed_player_is_sent_home_and_told_why(gm, phone):
    people.roll_character(phone, "Gorp")
    open_tool(gm, "Campaign")
    gm.get_by_role("dialog").locator("summary", has_text="Pat").click()
    press(gm, "Remove Pat")
    expect(phone.locator(".page .notice")).to_contain_text("removed you")
    expect(phone.get_by_role("link", name="Gorp")).to_be_visible()
    press(gm, "Delete the campaign")
    expect(gm.locator(".page .notice")).to_contain_text("The campaign is deleted")
    assert gm.evaluate("Object.keys(localStorage).filter((k) => k.includes('outbox'))") == []


@pytest.mark.causes_errors("WebSocket.*403")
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
