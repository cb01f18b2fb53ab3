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
