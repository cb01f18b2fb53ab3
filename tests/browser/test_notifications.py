"""Notifications and Discord, under a path. Only the browser's call to its push service is faked."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser import people
from tests.server import Server
from tests.services import wait_for
from tests.stand_in import Device, StandIn

# A browser without a window never allows them.
ALLOW = """
Object.defineProperty(Notification, "permission", { value: "granted" });
Notification.requestPermission = async () => "granted";
PushManager.prototype.subscribe = async () => ({ toJSON: () => (%s) });
"""
HIDE = """
Object.defineProperty(document, "hidden", { value: true });
document.dispatchEvent(new Event("visibilitychange"));
"""


@pytest.fixture(scope="module")
def service():
    with StandIn() as stand_in:
        yield stand_in


@pytest.fixture(scope="module")
def server(service, tmp_path_factory):
    outside = {"NAPKIN_DISCORD_URL": service.url, "NAPKIN_PUSH_URL": service.url}
    server = Server(tmp_path_factory.mktemp("server"), NAPKIN_OPEN_SIGNUP="true", **outside)
    server.url = server.env["NAPKIN_PUBLIC_URL"] = f"{server.url}/napkin"
    with server:
        yield server


def test_a_phone_is_told_once_its_tab_is_out_of_view(server, service, gm, invite, new_page):
    device, phone = Device(service), new_page(people.PHONE)
    phone.add_init_script(ALLOW % json.dumps({"endpoint": device.endpoint, "keys": device.keys}))
    people.join(phone, invite, "Pat")
    people.open_tool(phone, "Notifications")
    phone.get_by_label("Any post").check()
    with phone.expect_response("**/look/"):
        people.press(phone, "Turn them on")
    expect(phone.get_by_text("They are on")).to_be_visible()
    expect(phone.get_by_label("Any post")).to_be_checked()
    people.say(gm, "You see this")
    expect(people.log(phone)).to_contain_text("You see this")
    with phone.expect_response("**/look/"):
        phone.evaluate(HIDE)
    people.say(gm, "You miss this")
    (push,) = wait_for(lambda: device.pushes)
    assert push["body"] == "Gail: You miss this"
    assert push["url"].startswith(f"{server.url}/campaigns/")

    (worker,) = phone.context.service_workers
    assert worker.evaluate("registration.scope") == f"{server.url}/"
    shown = worker.evaluate(
        """(data) => new Promise((resolve) => {
          registration.showNotification = async (title, options) => resolve({ title, ...options });
          dispatchEvent(Object.assign(new PushEvent("push", { data }), { waitUntil() {} }));
        })""",
        json.dumps(push),
    )
    assert (shown["title"], shown["body"], shown["data"]) == (
        push["title"],
        push["body"],
        push["url"],
    )
    people.press(phone, "Turn them off")
    expect(phone.get_by_text("They are off")).to_be_visible()


@pytest.mark.parametrize(
    ("browser_is", "advice"),
    [
        ("Object.defineProperty(window, 'isSecureContext', { value: false })", "only over HTTPS"),
        ("delete window.PushManager; navigator.standalone = false", "Add to Home Screen"),
    ],
)
def test_where_they_cannot_work_it_says_why(phone, browser_is, advice):
    phone.evaluate(browser_is)
    people.open_tool(phone, "Notifications")
    expect(phone.get_by_text(advice)).to_be_visible()
    expect(phone.get_by_role("button", name="Turn them on")).to_be_hidden()


def test_the_owner_sets_discord_up_and_hears_when_it_is_gone(service, gm, phone):
    service.calls.clear()
    people.open_tool(gm, "Discord")
    gm.get_by_label("Webhook address").fill("general")
    people.press(gm, "Turn it on")
    expect(gm.get_by_text("That is not a webhook's address")).to_be_visible()
    gm.get_by_label("Webhook address").fill(service.webhook())
    people.press(gm, "Turn it on")
    people.press(gm, "Send a test")
    expect(gm.get_by_text("Discord took the test")).to_be_visible()
    gm.get_by_role("dialog").get_by_label("Rolls").uncheck()
    people.press(gm, "Save the choice")
    expect(people.log(phone)).to_contain_text("is now: posts, scenes, recaps")
    people.open_tool(phone, "Discord (on)")
    phone.get_by_label("Your Discord id").fill("123456789012345678")
    people.press(phone, "Save", phone.get_by_role("dialog"))
    expect(phone.get_by_role("dialog")).to_be_hidden()
    people.say(phone, "Hello")
    wait_for(lambda: "Hello" in service.texts)
    service.answer(404)
    people.say(phone, "Anyone?")
    people.press(gm, "Leave it off")
    expect(gm.get_by_role("button", name="Leave it off")).to_be_hidden()
