"""Thumbs on a small phone with a poor connection."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.people import is_live, log, press, show


@pytest.fixture
def demo(gm, new_page):
    press(gm, "Try a demo table")
    is_live(gm)
    small = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
    page = new_page(small, storage_state=gm.context.storage_state())
    page.goto(gm.url)
    is_live(page)
    return page


def attack_button(page):
    return page.locator("#fight").get_by_role("button", name=re.compile("^Attack "))


def test_taps_while_offline_are_seen_to_be_taken_and_roll_once(demo):
    expect(attack_button(demo)).to_be_in_viewport(ratio=1)
    demo.context.set_offline(True)
    expect(demo.locator("#connection")).to_have_text("Offline")
    for _ in range(3):
        attack_button(demo).click()
    expect(attack_button(demo)).to_have_attribute("aria-busy", "true")
    expect(demo.locator("#toast")).to_contain_text("will be sent as soon as you are back")
    show(demo, "Sheet")
    demo.get_by_role("button", name="HITS down").click(click_count=3)

    demo.context.set_offline(False)
    expect(log(demo).locator(".is-edit")).to_have_count(3)
    expect(log(demo).locator(".entry", has_text="attacks")).to_have_count(1)
    expect(demo.locator("[aria-busy=true], #toast:popover-open")).to_have_count(0)
    expect(demo.get_by_label("Name", exact=True)).to_have_value("Wizzo")


def test_the_end_of_a_double_click_does_not_play_the_next_heros_turn(demo):
    attack_button(demo).click()
    expect(demo.locator("#fight [aria-current]")).to_contain_text("Wizzo")
    attack_button(demo).dispatch_event("click", {"detail": 2})
    press(demo, "End turn")
    expect(log(demo)).to_contain_text("Wizzo's turn ends")
    expect(log(demo)).not_to_contain_text("Wizzo attacks")


def test_a_big_wound_takes_two_taps_and_one_line(demo):
    show(demo, "Sheet")
    hits = demo.locator("#sheet output[aria-label=HITS]")
    most = int(hits.inner_text().partition("/")[2])
    press(demo, "Change HITS by more")
    demo.get_by_role("button", name="Pause the scene").tap()  # only closes it
    press(demo, "Change HITS by more")
    press(demo, "−4")
    expect(hits).to_have_text(f"{most - 4}/{most}")
    expect(log(demo).locator(".is-edit")).to_have_count(1)
    expect(demo.locator(":popover-open, .paused")).to_have_count(0)


def test_a_second_tap_on_a_slow_page_starts_no_second_campaign(gm):
    gm.get_by_label("Campaign name").fill("Once")
    twice = """(button) => {
      const sent = [];
      addEventListener("submit", (event) => {
        sent.push(!event.defaultPrevented);
        event.preventDefault();
      });
      button.click();
      button.click();
      return sent;
    }"""
    assert gm.get_by_role("button", name="Start campaign").evaluate(twice) == [True, False]


def test_the_menu_closes_for_a_dialog_where_popovers_come_from_a_script(demo):
    # As in Safari 16.
    demo.add_init_script(
        "for (const name of ['popover', 'showPopover', 'hidePopover', 'togglePopover'])"
        " delete HTMLElement.prototype[name];"
    )
    demo.reload()
    is_live(demo)
    demo.wait_for_function("() => HTMLElement.prototype.showPopover")
    demo.evaluate("document.getElementById('tools').showPopover()")
    press(demo, "Sessions", demo.locator("#tools"))
    expect(demo.get_by_role("dialog")).to_be_visible()
    expect(demo.locator("#tools")).to_be_hidden()


def test_the_end_of_a_double_click_does_not_land_on_a_counter(demo):
    attack_button(demo).click()
    demo.locator("#sheet [aria-label='HITS down']").dispatch_event("click", {"detail": 2})
    press(demo, "End turn")
    expect(log(demo)).to_contain_text("Wizzo's turn ends")
    expect(log(demo).locator(".is-edit")).to_have_count(0)
