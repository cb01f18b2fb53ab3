"""A sheet on paper, in every game."""

import re

import pytest
from playwright.sync_api import expect

from rules.games import GAMES, LIBRARY
from tests.browser import people
from tests.browser.sketching import do

pytestmark = pytest.mark.without_animation

PARAGRAPH = "We met a wizard, who was no help at all. " * 5 + "\n"
# Each with the fewest and the most pages that it may take.
NOTES = [(PARAGRAPH, 1, 1), (PARAGRAPH * 20, 1, 2), (PARAGRAPH * 97, 3, 4), ("Rope\n" * 200, 2, 3)]
POINTS = "(e) => parseFloat(getComputedStyle(e).fontSize) * 0.75"


def pages(page, address):
    """How many it takes, on each size of paper."""
    page.goto(address)
    expect(page.locator("#paper")).to_have_attribute("style", re.compile("--zoom"))
    return {len(re.findall(rb"/Type /Page\b", page.pdf(format=size))) for size in ("A4", "Letter")}


@pytest.mark.parametrize("game", GAMES)
def test_long_notes_stay_readable_and_run_on_to_other_pages(gm, server, game):
    people.start_campaign(gm, game=GAMES[game].title)
    do(gm, "make_character", name="Gorp", at_random=True)
    gm.reload()
    people.show(gm, "Sheet")
    character = gm.locator("#sheet [data-character]").first.get_attribute("data-character")
    paper, address = gm.context.new_page(), f"{server.url}/characters/{character}/print/"
    more = game in LIBRARY  # the biggest sheets take a second page
    for text, fewest, most in NOTES:
        gm.get_by_label("Scribbles").fill(text)
        gm.get_by_label("Scribbles").blur()
        expect(gm.locator("#saving")).to_have_text("saved")
        assert all(fewest <= count <= most + more for count in pages(paper, address))
        assert paper.locator(".writing p").last.text_content() == text
        assert paper.locator(".writing p").last.evaluate(POINTS) >= 9
    blank = paper.get_by_role("link", name="Blank sheet").evaluate("(link) => link.href")
    assert max(pages(paper, blank)) <= 1 + more
