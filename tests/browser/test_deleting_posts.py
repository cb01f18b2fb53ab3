"""What is left of a post in browsers, once it is deleted."""

import re

from playwright.sync_api import expect

from tests.browser import people
from tests.browser.people import log, press, say, show
from tests.browser.sketching import do


def post(page, words):
    say(page, words)
    return int(log(page).locator(".entry", has_text=words).get_attribute("data-seq"))


def start_editing(page, seq):
    press(page, "Edit or delete", page.locator(f"#entry-{seq}"))
    page.get_by_label("Your post").press_sequentially("!")
    assert has_stored(page, "555")


def has_stored(page, words):
    places = page.evaluate("[{...localStorage}, {...sessionStorage}]")
    return any(words in each[name] for each in places for name in each if ":said:" not in name)


def test_open_search_results_lose_its_words(gm, phone):
    seq = post(phone, "My number is 555 0100")
    press(gm, "Search")
    expect(gm.locator("#found")).to_contain_text("555 0100")
    do(phone, "delete_post", seq=seq)
    expect(gm.locator("#found")).to_contain_text("This post was deleted")
    assert "555 0100" not in gm.content()


def test_an_edit_that_is_under_way_goes_with_it(gm, phone):
    start_editing(phone, seq := post(phone, "My number is 555 0100"))
    do(gm, "delete_post", seq=seq)
    expect(phone.get_by_role("dialog")).to_be_hidden()
    assert not has_stored(phone, "555")


def test_a_draft_goes_at_the_next_visit_but_only_if_its_post_has(gm, phone):
    kept, gone = post(phone, "Room 555 is locked"), post(phone, "My number is 555 0100")
    for seq in (kept, gone):
        start_editing(phone, seq)
        phone.keyboard.press("Escape")
    phone.evaluate("localStorage.clear()")  # as if another tab had dropped the copies they share
    phone.goto("about:blank")
    do(gm, "delete_post", seq=gone)
    phone.goto(gm.url, wait_until="networkidle")
    assert has_stored(phone, "is locked")
    assert not has_stored(phone, "555 0100")


def test_it_is_no_longer_new(gm, phone):
    show(phone, "Sheet")
    before = post(gm, "Said before the page was loaded")
    phone.goto(f"{gm.url}?sheet=0")
    people.is_live(phone)
    after = post(gm, "Said since")
    expect(phone).to_have_title(re.compile(r"^\(2\)"))
    do(gm, "delete_post", seq=before)
    expect(phone).to_have_title(re.compile(r"^\(1\)"))
    expect(phone.locator(".new-line + .entry")).to_contain_text("Said since")
    do(gm, "delete_post", seq=after)
    expect(phone).to_have_title(re.compile("^The Jail"))
    expect(phone.locator(".new-line")).to_have_count(0)
