import re
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium, people

expect.set_options(timeout=10_000)
# The browser's own word that a test has cut the line, left the page or stopped the server.
NO_CONNECTION = re.compile(
    "net::ERR_(INTERNET_DISCONNECTED|CONNECTION_|SOCKET_|EMPTY_|FAILED)|Failed to fetch"
    "|closed before receiving a handshake"
)


# Not for the whole session: Playwright's event loop would trip Django's check for async code.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


@pytest.fixture
def new_page(request, browser, errors):
    """Opens a browser with cookies of its own. An error in any of its tabs fails the test."""
    contexts = []

    def note(message):
        if message.type == "error" and not NO_CONNECTION.search(message.text):
            errors.append(f"In the console: {message.text} ({message.location['url']})")

    def open_page(device=people.DESKTOP, **options):
        if request.node.get_closest_marker("without_animation"):
            options["reduced_motion"] = "reduce"
        contexts.append(context := browser.new_context(**device, **options))
        context.set_default_timeout(15_000)
        context.on("dialog", lambda dialog: dialog.accept())
        context.on("weberror", lambda error: errors.append(error.error.stack))
        context.on("console", note)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def gm(server, new_page):
    """A desktop browser at the home page, signed in as someone who may start campaigns."""
    page = new_page()
    page.goto(f"{server.url}/sign-up/")
    page.get_by_label("Your name").fill("Gail")
    people.press(page, "Continue")
    return page


@pytest.fixture
def invite(gm):
    """The GM is now at a new table."""
    return people.start_campaign(gm)


@pytest.fixture
def phone(new_page, invite):
    """A guest called Pat, at that table on a phone."""
    return people.join(new_page(people.PHONE), invite, "Pat")


@pytest.fixture
def trio(gm, new_page):
    """The GM, Pat's Bramble on a phone and Quinn's Moss at a desk, in a game with slots."""
    invite = people.start_campaign(gm, "Under the Old Mill", "Plain sheet")
    people.play_game(gm, (Path(__file__).parent / "packed.toml").read_text())
    pat = people.join(new_page(people.PHONE), invite, "Pat")
    quinn = people.join(new_page(), invite, "Quinn")
    people.roll_character(pat, "Bramble")
    people.roll_character(quinn, "Moss")
    return gm, pat, quinn
