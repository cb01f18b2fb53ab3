"""What people do in a browser, by the names that they see."""

import re

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1400, "height": 860}}


def press(page, name, within=None):
    (within or page).get_by_role("button", name=name, exact=True).click()


def show(page, tab):
    """Bring a pane into view, or a tab of the left one. On a desktop all three panes are."""
    is_beside = tab in ("Sheet", "Notes", "Foes", "Tables", "Party")
    if page.locator(".tabs button").first.is_visible():
        name = "sheet" if is_beside else {"Scene": "table"}.get(tab, tab.lower())
        page.locator(f".tabs [data-show-tab={name}]").click()
    elif tab in ("Scene", "Board"):
        press(page, tab, page.locator("#middle_tabs"))
    if is_beside and page.locator("#side_tabs button").count():
        press(page, tab, page.locator("#side_tabs"))
    if tab in ("Notes", "Foes", "Tables"):  # each is fetched when it is shown
        expect(page.locator(f"#{tab.lower()}:not(.htmx-request) > *").first).to_be_visible()
    return page.locator(f"#{tab.lower()}")


def over(page):
    """What is open over the page: a move's choices, or an item."""
    return page.locator(".over:popover-open").last


def open_move(page, name, within="#sheet"):
    page.locator(f"{within} .offer").get_by_role("button", name=name).first.click()
    return over(page)


def set_stat(page, label, value):
    """A rolled one is changed beneath its move, a counter on its pad, and any other in place."""
    box = page.locator("#sheet").get_by_label(label, exact=True).and_(page.locator("[data-saves]"))
    if not box.is_visible():
        name = re.escape(label.removeprefix("Maximum "))
        opener = re.compile(f"^{name} \\S+|^Change {name} by more")
        page.locator("#sheet :is(.stat, .by-more > *)").and_(
            page.get_by_role("button", name=opener)
        ).click()
    box.fill(value)
    box.press("Enter")
    page.keyboard.press("Escape")


def hear(page, who):
    page.locator("#hearing").click()
    page.locator("#hearers").get_by_label(who, exact=True).click()


def speak_as(page, name):
    page.locator("#hearing").click()
    page.get_by_label("Speak as").select_option(label=name)
    page.keyboard.press("Escape")


def is_live(page):
    expect(page.locator("#connection")).to_have_text("Live", timeout=30_000)


def join(page, invite, name):
    page.goto(invite)
    page.get_by_label("Your name").fill(name)
    press(page, "Join")
    is_live(page)
    return page


def start_campaign(page, name="The Jail on the Boat", game="Masterless Badassery"):
    """From the home page. Returns the invite link."""
    page.get_by_label("Campaign name").fill(name)
    page.get_by_role("radio", name=re.compile(f"^{re.escape(game)}")).check()
    press(page, "Start campaign")
    invite = page.get_by_label("Invite link").input_value()
    press(page, "Close")
    is_live(page)
    return invite


def play_game(gm, text):
    """Put a game file in play, through the builder."""
    gm.goto(f"{gm.url.partition('?')[0]}game/")
    gm.get_by_text("Files, and other games").click()
    file = {"name": "game.toml", "mimeType": "text/plain", "buffer": text.encode()}
    gm.get_by_label("A game file").set_input_files(file)
    with gm.expect_navigation():
        press(gm, "Open the file")
    press(gm, "Put it in play")
    is_live(gm)


def roll_character(page, name):
    show(page, "Sheet")
    page.get_by_label("Character's name").fill(name)
    press(page, "Roll me one")
    expect(page.get_by_label("Name", exact=True).first).to_have_value(name)
    page.wait_for_url("**sheet=*")


def say(page, text):
    show(page, "Log")
    page.get_by_label("Message", exact=True).fill(text)
    page.keyboard.press("Control+Enter")  # on a phone, Enter alone makes a new line


def open_tool(page, name):
    is_in_bar = name in ("Rules", "Ask for a roll") and page.locator("#middle_tabs").is_visible()
    if not is_in_bar:
        press(page, "Menu")
    press(page, name, page.locator("#middle_tabs" if is_in_bar else "#tools"))
    expect(page.get_by_role("dialog")).to_be_visible()


def log(page):
    return page.locator("#log")


def numbers(page):
    return page.evaluate("[...document.querySelectorAll('[data-seq]')].map((e) => +e.dataset.seq)")


def claim_server(page, link, name="Hana"):
    page.goto(link)
    page.get_by_label("Your name").fill(name)
    press(page, "Continue")
