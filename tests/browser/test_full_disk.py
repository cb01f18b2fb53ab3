import pytest
from playwright.sync_api import expect

from tests.browser import people
from tests.browser.people import PHONE, log, say
from tests.faults.small_disk import OnASmallDisk


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with OnASmallDisk(tmp_path_factory.mktemp("small"), NAPKIN_OPEN_SIGNUP="true") as running:
        yield running


@pytest.mark.parametrize("has_sockets", [True, False])
@pytest.mark.causes_errors("Could not store")
def test_what_could_not_be_stored_is_kept_and_sent_in_order(server, invite, new_page, has_sockets):
    phone = people.join(new_page(PHONE), invite, "Pat")
    if not has_sockets:
        phone.route_web_socket("**/ws/**", lambda socket: socket.close())
        phone.reload()
    with server.full():
        say(phone, "first")
        expect(phone.locator("#toast")).to_contain_text("its disk is full")
        say(phone, "second")
    expect(log(phone).locator("[data-seq]")).to_contain_text(["sits down", "first", "second"])
    expect(log(phone).locator("[data-seq]")).to_have_count(3)


@pytest.mark.causes_errors("413")
def test_an_action_too_big_to_send_is_refused_and_holds_up_no_other(phone):
    # Each is six bytes of JSON. A million letters would take the browser seconds to lay out.
    phone.get_by_label("Message").evaluate(r"box => { box.value = '\x01'.repeat(2 ** 20 / 6 + 1) }")
    phone.get_by_label("Message").press("Control+Enter")
    expect(phone.get_by_text("too big to send")).to_be_visible()
    say(phone, "still here")
    expect(log(phone)).to_contain_text("still here")
