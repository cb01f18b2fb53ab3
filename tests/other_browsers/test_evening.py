"""A short evening in Firefox and in WebKit. Each leaves screenshots in its test's folder."""

import os
import shutil
from contextlib import ExitStack

import pytest

from tests.browser.auditing import SIDEWAYS
from tests.browser.people import DESKTOP, PHONE
from tests.other_browsers.drivers import Firefox, WebKit
from tests.other_browsers.page import ENTER, Page, eventually


@pytest.fixture(params=[Firefox, WebKit])
def open_browser(request, tmp_path, errors):
    kind, pages = request.param, {}
    if missing := [name for name in kind.programs if not shutil.which(name)]:
        give_up = pytest.fail if "NEEDS_EVERY_BROWSER" in os.environ else pytest.skip
        give_up(f"needs {' and '.join(missing)}: see .ci/run")

    def open_one(name, device):
        driver = running.enter_context(kind(tmp_path / name))
        driver.start(**device["viewport"])
        pages[name] = Page(driver)
        return pages[name]

    with ExitStack() as running:
        yield open_one
        for name, page in pages.items():
            page.picture().save(tmp_path / f"last-{name}.png")
            errors += [f"In {name}'s console: {error}" for error in page.driver.errors()]


def test_a_gm_and_a_guest_make_a_character_roll_and_sketch(server, open_browser, tmp_path):
    gm, pat = open_browser("gail", DESKTOP), open_browser("pat", PHONE)

    def look(moment):
        for name, page in (("gail", gm), ("pat", pat)):
            page.picture().save(tmp_path / f"{moment}-{name}.png")
            assert page.run(SIDEWAYS) == []

    invite = start_a_campaign(gm, server)
    pat.go(invite)
    look("invite")
    assert pat.run("() => innerWidth") == 360
    gm.press("Close")
    pat.fill("[name=name]", f"Pat{ENTER}")
    for page in (gm, pat):
        page.sees("#connection", "Live")
    look("joined")

    make_and_rename_a_character(pat)
    gm.sees("#log", "Gorp the Loud")
    look("sheet")

    pat.click("#sheet .stat", "STRONG")
    pat.sees(".over:popover-open")
    look("move")
    pat.press("Roll under")
    assert dice(gm, "#log .entry:last-child") == dice(pat, "#ticker")
    gm.fill("[aria-label=Message]", f"Well rolled{ENTER}")
    pat.click(".tabs [data-show-tab=log]")
    pat.sees("#log", "Well rolled")
    look("log")

    gm.click("#middle_tabs button", "Board")
    pat.click(".tabs [data-show-tab=board]")
    draw_a_line(pat, gm)
    move_a_token(pat, gm)
    look("board")


def start_a_campaign(gm, server):
    gm.go(f"{server.url}/sign-up/")
    gm.fill("[name=name]", f"Gail{ENTER}")
    gm.click("label", "Masterless Badassery")
    gm.fill("[name=name]", "The Jail on the Boat")
    gm.press("Start campaign")
    return gm.read("([link]) => link?.value", "dialog input[readonly]")


def make_and_rename_a_character(page):
    page.click(".tabs [data-show-tab=sheet]")
    page.fill("#sheet [name=name]", "Gorp")
    page.press("Roll me one")
    page.fill("#sheet [data-saves=name]", f"Gorp the Loud{ENTER}")


def dice(page, where):
    return page.read(
        "(dice) => dice.length === 2 && dice.map((die) => die.ariaLabel)", f"{where} .die"
    )


def draw_a_line(artist, watcher):
    """Through the middle of the board, which is in the middle of both screens."""

    def has_ink(page):
        x, y = page.middle_of(".stage")
        darkest, _ = page.picture().crop((x - 5, y - 5, x + 5, y + 5)).convert("L").getextrema()
        return darkest < 100

    artist.click("#board label", "Pen")
    assert not has_ink(watcher)
    x, y = artist.middle_of(".stage")
    artist.drag(*((x + step, y + step) for step in range(-90, 91, 30)))
    for page in (artist, watcher):
        eventually(lambda page=page: has_ink(page), "ink")


def move_a_token(owner, watcher):
    owner.click("#board label", "Move")
    owner.press("Tokens")
    owner.press("Place them")
    left, top = watcher.middle_of(".token", "Gorp")
    x, y = owner.middle_of(".token", "Gorp")
    owner.drag(*((x + step, y - step) for step in range(0, 91, 30)))

    def has_moved():
        x, y = watcher.middle_of(".token", "Gorp")
        return x > left + 50 and y < top - 50

    eventually(has_moved, "the token to move up and to the right")
