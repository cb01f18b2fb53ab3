"""After a restore, the log's numbers and campaigns' ids are given out a second time."""

from playwright.sync_api import expect

from tests.browser import people
from tests.browser.people import log, press, say, show
from tests.server import Server


def test_a_phone_that_slept_through_a_restore_reloads_and_undoes_nothing(tmp_path, new_page):
    with Server(tmp_path) as server:
        gm = new_page()
        people.claim_server(gm, server.printed_link)
        phone = people.join(new_page(people.PHONE), people.start_campaign(gm), "Pat")
        people.roll_character(phone, "Gorp")
        assert server.run("backup", "before.zip").returncode == 0
        press(phone, "HITS down")
        expect(log(gm).locator(".is-edit")).to_have_count(1)
        phone.context.set_offline(True)
        people.show(phone, "Log")
        press(phone, "Undo", log(phone))
        say(phone, "Said while offline")

        server.stop()
        assert server.run("restore", "--replace", "before.zip").returncode == 0
        server.start()
        expect(log(gm).locator(".is-edit")).to_have_count(0, timeout=30_000)
        show(gm, "Party").get_by_role("link", name="Gorp").click()
        gm.get_by_role("button", name="ENERGY down").click(click_count=2)
        expect(log(gm).locator(".is-edit")).to_have_count(2)

        phone.context.set_offline(False)
        expect(phone.locator("#unsent")).to_contain_text("gone back to a backup", timeout=30_000)
        expect(phone.locator("#unsent textarea:visible")).to_have_value("Said while offline")
        people.is_live(phone)
        assert people.numbers(phone) == people.numbers(gm)
        expect(log(gm)).not_to_contain_text("undoes")
