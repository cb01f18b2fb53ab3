import httpx
import pytest
from playwright.sync_api import expect

from tests.browser import people
from tests.browser.people import press
from tests.server import Server


def test_one_browser_stays_signed_in_to_two_servers_on_one_host(server, phone, tmp_path):
    table = phone.url
    with Server(tmp_path) as other:
        people.claim_server(phone, other.printed_link)
        phone.goto(f"{other.url}/account/")
        # A notice waits in a cookie for its own server's next page.
        form = phone.locator("form[action^='/account/name/']")
        fields = form.evaluate("(form) => Object.fromEntries(new FormData(form))")
        phone.request.post(f"{other.url}/account/name/", form=fields, max_redirects=0)
        phone.goto(f"{server.url}/account/")
        expect(phone.get_by_label("Your name")).to_have_value("Pat")
        phone.goto(f"{other.url}/account/")
        expect(phone.get_by_text("You are now Hana.")).to_be_visible()
        phone.goto(f"{other.url}/sign-out/")
        press(phone, "Sign out")
    phone.goto(table)
    people.is_live(phone)


def test_a_table_without_a_socket_plays_on_after_a_sign_in_renews_the_token(server, phone):
    phone.route_web_socket("**/ws/**", lambda socket: socket.close())
    phone.reload()
    (token,) = (each for each in phone.context.cookies() if "csrf" in each["name"])
    phone.context.add_cookies([token | {"value": "x" * 32}])
    people.say(phone, "Still here")
    expect(people.log(phone).locator("[data-seq]", has_text="Still here")).to_be_visible()


def test_a_request_with_a_key_that_has_ended_does_not_delete_its_successor(server, phone):
    (old,) = (each for each in phone.context.cookies() if "session" in each["name"])
    account = phone.context.new_page()
    account.goto(f"{server.url}/account/")
    with account.expect_navigation():
        press(account, "Sign out my other devices")
    late = httpx.get(f"{phone.url}updates/", cookies={old["name"]: old["value"]})
    assert late.is_redirect
    assert old["name"] not in late.headers.get("Set-Cookie", "")
    people.say(phone, "Still here")
    expect(people.log(phone).locator("[data-seq]", has_text="Still here")).to_be_visible()


@pytest.mark.parametrize("has_socket", [True, False])
def test_a_tab_does_not_act_for_the_next_person_at_its_browser(
    gm, invite, phone, new_page, has_socket
):
    quinn = people.join(new_page(), invite, "Quinn")
    if not has_socket:
        phone.route_web_socket("**/ws/**", lambda socket: socket.close())
        phone.reload()
    phone.context.set_offline(True)
    people.say(phone, "/w gm I steal from Quinn")
    phone.context.add_cookies(quinn.context.cookies())
    phone.context.set_offline(False)
    theirs = quinn.locator("#table").get_attribute("data-player")
    expect(phone.locator("#table")).to_have_attribute("data-player", theirs, timeout=30_000)
    people.say(phone, "Hello")
    expect(people.log(gm)).to_contain_text("Hello")
    expect(people.log(gm)).not_to_contain_text("I steal")
