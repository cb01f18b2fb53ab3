"""A group plays twice from the host's laptop, at a new address each time."""

import signal

from playwright.sync_api import expect

from tests.browser import people
from tests.browser.people import PHONE, log, press, say
from tests.server import Server
from tests.tunnels.programs import Programs, addresses


def shared_invite(host):
    link = host.get_by_label("Invite link")
    expect(host.get_by_role("dialog")).to_contain_text("can get in from anywhere")
    expect(host.get_by_role("img", name="QR code")).to_be_visible()
    return link.input_value()


def has_everything(page, name, secret):
    people.is_live(page)
    people.show(page, "Sheet")
    expect(page.get_by_label("Name", exact=True).first).to_have_value(name)
    people.show(page, "Log")
    expect(log(page)).to_contain_text(secret)


def test_two_evenings_at_two_addresses_lose_nothing(tmp_path, new_page):
    programs, host = Programs(tmp_path), new_page()
    ann, bob = new_page(PHONE, ignore_https_errors=True), new_page(ignore_https_errors=True)
    with Server(tmp_path, PATH=programs.path) as server:
        people.claim_server(host, server.printed_link)
        assert people.start_campaign(host).startswith(server.url)
        press(host, "Invite")
        host.get_by_text("Get Cloudflare").click()
        expect(host.get_by_label("Command for Cloudflare")).to_be_visible()
        programs.install("cloudflared")
        press(host, "I have installed it")
        host.get_by_role("button", name="Share through Cloudflare").dblclick()
        replaced = shared_invite(host)
        with host.expect_response("**/sharing/?seen=*"):
            pass
        press(host, "Replace the links")
        expect(host.get_by_label("Invite link")).not_to_have_value(replaced)
        first = shared_invite(host)
        press(host, "Close")
        for page, name, hero in ((ann, "Ann", "Gorp"), (bob, "Bob", "Wizzo")):
            people.roll_character(people.join(page, first, name), hero)
            say(page, f"/selfroll d20 # for {name} alone")
            expect(log(page)).to_contain_text(f"for {name} alone")
        say(ann, "/r 2d6 # the first evening")
        expect(log(host)).to_contain_text("the first evening")
        assert {cookie["secure"] for cookie in ann.context.cookies()} == {True}
        for page in (ann, bob):
            page.goto("about:blank")
        table = host.url
        host.goto("about:blank")
        server.stop(signal.SIGINT)
        assert (len(programs.started), programs.running) == (1, [])

        server.options = ["--share"]
        server.start()
        host.goto(table)  # still signed in
        people.is_live(host)
        programs.running[0].kill()  # and it has to be started again
        expect(host.locator("#notices")).to_contain_text("The address has changed")
        press(host, "Show it")
        second = shared_invite(host)
        assert second.startswith(addresses(server, 3)[-1])
        expect(host.locator("#notices")).not_to_contain_text("The address has changed")
        press(host, "A personal link for each player")
        for_bob = host.get_by_label("Personal link for Bob").input_value()
        press(host, "Close")

        ann.goto(second)
        press(ann, "Ann")
        press(host, "Let them in")
        has_everything(ann, "Gorp", "for Ann alone")
        bob.goto(for_bob)
        press(bob, "Sign in as Bob")
        has_everything(bob, "Wizzo", "for Bob alone")
        say(bob, "/r d6 # the second evening")
        for page in (host, ann):
            expect(log(page)).to_contain_text("the first evening")
            expect(log(page)).to_contain_text("the second evening")
            expect(log(page)).not_to_contain_text("for Bob alone")

        for page in (ann, bob):
            page.goto("about:blank")
        press(host, "Invite")
        press(host, "Stop sharing")
        expect(host.get_by_role("dialog")).to_contain_text("works only on this computer")
        assert programs.running == []
