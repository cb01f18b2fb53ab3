"""Bad networks. Nobody may miss a roll, or see one twice."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import people
from tests.browser.people import PHONE, is_live, log, numbers, say
from tests.server import Server

CONNECTION = """import(new URL('connection.js', document.querySelector('[src$="/main.js"]').src))"""
BACKLOG = """({ send }) => {
  for (let n = 0; n < 125; n++) send({ action: 'say', text: `Line ${n}.` }, 'form:none');
}"""


class Line:
    """A phone's network, which can swallow what goes either way without closing anything."""

    def __init__(self, page):
        self.page, self.up, self.down, self.sent = page, True, True, []
        page.route_web_socket("**/ws/**", self.connect)
        for path in ("**/updates/*", "**/actions/"):
            page.route(path, lambda r: r.continue_() if self.up and self.down else r.abort())

    def connect(self, browser):
        server = browser.connect_to_server()
        browser.on_message(lambda frame: self.up and (self.sent.append(frame), server.send(frame)))
        server.on_message(lambda frame: self.down and browser.send(frame))


@pytest.fixture
def line(new_page, invite):
    line = Line(new_page(PHONE))
    line.page.clock.install()
    people.join(line.page, invite, "Pat")
    return line


def shows_once(page, comment):
    expect(log(page).get_by_text(comment, exact=True)).to_have_count(1)


def test_a_silent_socket_is_noticed_and_the_missed_rolls_arrive_in_order(gm, line):
    line.up = line.down = False
    for comment in ("one", "two", "three"):
        say(gm, f"/r d6 # {comment}")
    shows_once(gm, "three")
    line.page.clock.fast_forward(30_000)
    expect(line.page.locator("#connection")).to_have_text("Offline")
    line.up = line.down = True
    line.page.clock.fast_forward(11_000)
    is_live(line.page)
    shows_once(line.page, "three")
    assert numbers(line.page) == numbers(gm)


def test_an_action_that_never_left_is_sent_after_a_reload(gm, line):
    line.up = False
    say(line.page, "/r d6 # held up")
    line.page.goto("about:blank")
    line.up = True
    line.page.go_back()
    shows_once(gm, "held up")
    shows_once(line.page, "held up")


def test_a_roll_whose_answer_was_lost_is_resent_but_not_rolled_again(gm, line):
    line.down = False
    say(line.page, "/r 9d1000 # once")
    shows_once(gm, "once")
    line.page.reload()
    line.down = True
    line.page.evaluate("dispatchEvent(new Event('online'))")
    is_live(line.page)
    say(line.page, "and after it")
    for page in (gm, line.page):
        expect(log(page)).to_contain_text("and after it")
        shows_once(page, "once")
    first, second, *_ = (each for each in line.sent if '"action"' in each)
    assert first == second


def test_play_goes_on_by_polling_where_sockets_are_blocked(gm, phone):
    phone.route_web_socket("**/ws/**", lambda socket: socket.close())
    phone.reload()
    expect(phone.locator("#connection")).to_have_text("Live (slow)")
    people.roll_character(phone, "Gorp")
    say(phone, "/r d6 # by post")
    shows_once(gm, "by post")
    say(gm, "/r d6 # by poll")
    shows_once(phone, "by poll")
    assert numbers(phone) == numbers(gm)
    expect(gm.locator("#people .online")).to_have_count(2)


def test_what_is_done_before_the_scripts_arrive_is_not_lost(gm, invite):
    people.roll_character(gm, "Gorp")
    held = []
    gm.route("**/table/main.js", lambda route: held.append(route))
    gm.reload(wait_until="commit")
    gm.get_by_label("Scribbles").fill("Hates bees")
    people.say(gm, "/r d6 # too soon")
    while not held:
        gm.wait_for_timeout(20)
    held[0].continue_()
    expect(people.log(gm).get_by_text("too soon", exact=True)).to_have_count(1)
    expect(gm.get_by_label("Scribbles")).to_have_attribute("data-saved", "Hates bees")


@pytest.mark.parametrize("has_sockets", [True, False])
def test_a_backlog_over_the_limit_arrives_whole_and_in_order(tmp_path, new_page, has_sockets):
    with Server(tmp_path, NAPKIN_ACTIONS_PER_MINUTE="120") as server:
        people.claim_server(page := new_page(), server.printed_link)
        people.start_campaign(page)
        if not has_sockets:
            page.route_web_socket("**/ws/**", lambda socket: socket.close())
            page.reload()
        connection = page.evaluate_handle(CONNECTION)
        page.context.set_offline(True)
        connection.evaluate(BACKLOG)
        page.context.set_offline(False)
        expect(page.locator("#toast")).to_contain_text("has been sent", timeout=60_000)
        expect(log(page)).to_contain_text("Line 124.")
        shown = [int(n) for n in re.findall(r"Line (\d+)", log(page).text_content())]
        assert shown[-100:] == list(range(25, 125))
