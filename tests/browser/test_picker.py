"""Choosing a game, and the look that it brings."""

from playwright.sync_api import expect

from tests.browser import people
from tests.browser.people import PHONE, press
from tests.browser.test_print import pages
from tests.library import BIG

ACCENT = "() => getComputedStyle(document.querySelector('#dialog')).getPropertyValue('--accent')"


def test_a_search_leaves_the_games_that_match_and_ticks_one_of_them(gm):
    gm.set_viewport_size(PHONE["viewport"])
    search, games = gm.get_by_label("Search the games"), gm.locator(".picker .game:visible")
    every = games.count()
    search.evaluate("(box) => box.scrollIntoView()")
    expect(gm.get_by_role("button", name="Start campaign")).to_be_in_viewport()
    search.fill("vsGMR")
    search.press("Enter")
    expect(games).to_have_count(1)
    expect(gm.get_by_role("radio", name="VSGMR")).to_be_checked()
    search.fill("xyzzy")
    expect(gm.get_by_text("No game matches")).to_be_visible()
    expect(games).to_have_count(1)
    search.fill("")
    expect(games).to_have_count(every)
    press(gm, "Start campaign")
    expect(gm.locator("#heading")).to_contain_text("VSGMR")


def test_a_character_on_the_shelf_is_of_the_game_that_was_searched_for(gm):
    gm.get_by_role("link", name="Make a character").click()
    people.is_live(gm)
    gm.get_by_label("Search the games").fill("vsgmr")
    press(gm, "Roll me one")
    expect(gm.locator("#sheet .has-more").first).to_be_visible()  # a warband's units


def test_a_big_game_brings_its_accent_to_open_pages_and_prints_on_one_page(gm, new_page, server):
    pat = people.join(new_page(PHONE), people.start_campaign(gm, game="Plain sheet"), "Pat")
    usual = pat.evaluate(ACCENT)
    people.play_game(gm, BIG)
    expect(pat.locator("body")).to_have_attribute("data-accent", "teal")
    assert pat.evaluate(ACCENT) != usual
    people.roll_character(pat, "Isa")
    pat.locator("#sheet .ticks").get_by_text("Shaken").click()
    expect(people.log(gm)).to_contain_text("Shaken")
    assert pat.locator("#sheet .ticks").bounding_box()["height"] < 5 * 44
    character = pat.locator("#sheet [data-character]").get_attribute("data-character")
    assert pages(pat, f"{server.url}/characters/{character}/print/") == {1}
