"""What is begun on a board and not finished, or is done twice, gives nothing away."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import log, press, say
from tests.browser.sketching import do, drag, middle, news, open_board, spot, token, use

pytestmark = pytest.mark.without_animation

MARKS_ON = """async (id) => {
  const { board, marks } = await (await fetch(`board/news/?wanted=${id}`)).json();
  return [board, marks];
}"""


def news_once_all_is_sent(page):
    say(page, "All sent")
    expect(log(page)).to_contain_text("All sent")
    return news(page)


def test_a_label_or_a_line_does_not_pass_to_another_board(gm, invite):
    open_board(gm)
    do(gm, "new_board", name="The lair")
    which, words = gm.get_by_label("Which board"), gm.locator("[data-part=writing]")
    which.select_option(label="The lair")
    expect(gm.locator("#board h2")).to_have_text("The lair")
    use(gm, "Label")
    gm.mouse.click(*spot(gm, *middle(gm)))
    gm.keyboard.type("The mayor is the vampire")
    which.select_option(label="The napkin (shown)")
    expect(words).to_be_hidden()

    use(gm, "Pen")
    x, y = middle(gm)
    drag(gm, (x, y), (x + 90, y), lift=False)
    which.select_option(label="The lair")
    expect(gm.locator("#board h2")).to_have_text("The lair")
    gm.mouse.up()
    assert news_once_all_is_sent(gm)["marks"] == []
    (lair,) = (each["id"] for each in news(gm)["boards"] if each["name"] == "The lair")
    assert gm.evaluate(MARKS_ON, lair) == [lair, []]


def test_escape_calls_off_a_reveal_in_mid_drag(gm, invite):
    open_board(gm)
    use(gm, "Fog")
    press(gm, "Cover all")
    expect(gm.get_by_role("button", name="Clear all")).to_be_enabled()
    covered, (x, y) = news_once_all_is_sent(gm)["fog"], middle(gm)
    drag(gm, (x - 90, y - 90), (x + 90, y + 20), lift=False)
    gm.keyboard.press("Escape")
    gm.mouse.up()
    say(gm, "Released")
    expect(log(gm)).to_contain_text("Released")
    assert news(gm)["fog"] == covered


def test_a_double_click_on_hide_hides(gm, invite):
    open_board(gm)
    x, y = map(int, middle(gm))
    marker = {"name": "Mimic", "colour": "#f2b824"}
    do(gm, "place_marker", board=news(gm)["board"], marker=marker, x=x, y=y)
    token(gm, "Mimic").click()
    gm.locator("[data-part=hide]").dblclick(delay=100)
    assert [each["is_hidden"] for each in news_once_all_is_sent(gm)["tokens"]] == [True]
