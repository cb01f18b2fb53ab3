"""Prints the figures in docs/board.md. Not a test, so it runs only when it is named:

scripts/test -s tests/browser/measure_board.py
"""

import json
import random
import time
from math import cos, sin
from statistics import median, quantiles

import pytest
from playwright.sync_api import expect

from tests import dungeon
from tests.browser import people
from tests.browser.sketching import do, has_map, news, open_board, save_map, settled, use

# One input a frame, made in the page, so that the driver's own delays are not counted.
FRAMES = """async (what) => {
  const wet = document.querySelector('[data-part=wet]');
  const { x, y, width, height } = wet.getBoundingClientRect();
  const gaps = [];
  let last = await new Promise(requestAnimationFrame);
  for (let n = 0; n < 120; n++) {
    const at = { bubbles: true, pointerId: 1, pointerType: 'mouse' };
    at.clientX = x + width / 2 + 120 * Math.sin(n / 20);
    at.clientY = y + height / 2 + 100 * Math.sin(n / 13);
    const wheel = { ...at, ctrlKey: true, deltaY: n < 60 ? -4 : 4 };
    if (what === 'zoom') wet.dispatchEvent(new WheelEvent('wheel', wheel));
    else if (what !== 'rest') wet.dispatchEvent(new PointerEvent('pointermove', at));
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
  }
  return gaps;
}"""
DRAW_ALL = """(lines) => new Promise((done) => {
  const socket = new WebSocket(`ws://${location.host}/ws${location.pathname}`);
  socket.onopen = () => JSON.parse(lines).forEach((line) => {
    socket.send(JSON.stringify({ key: `line-${line.name}`, action: 'add_mark', ...line }));
  });
  socket.onmessage = ({ data }) => data.includes('line-1999') && done(socket.close());
})"""

# From sending a reveal until a player's page has its new fog and all the tiles that it shows.
WATCH = """() => {
  const tiles = () => [...document.querySelectorAll('.map > img')];
  const before = tiles()[0].src;
  window.revealed = new Promise((done) => {
    const timer = setInterval(() => {
      if (tiles().every(({ src }) => src !== before) && tiles().every(({ complete }) => complete)) {
        done(Date.now(), clearInterval(timer));
      }
    }, 5);
  });
}"""


def scribble(dice):
    x, y, heading, points = dice.uniform(100, 1900), dice.uniform(100, 1900), 0, []
    for _ in range(40):
        heading += dice.uniform(-0.6, 0.7)
        x, y = x + 7 * cos(heading), y + 7 * sin(heading)
        points.append([round(x), round(y), 50])
    return {"colour": dice.choice(["#26231f", "#2a62c0", "#2f8a4f"]), "size": 7, "points": points}


def fill(gm):
    dice = random.Random(1)
    do(gm, "first_board")
    board = gm.evaluate("fetch('board/news/').then((r) => r.json())")["board"]
    lines = [{"board": board, "name": str(n), "shape": scribble(dice)} for n in range(2000)]
    gm.evaluate(DRAW_ALL, json.dumps(lines))
    do(gm, "make_character", name="Gorp", at_random=True)
    do(gm, "new_fight")
    do(gm, "add_foes", *({"foe": "level_1", "count": n} for n in (50, 50, 50, 49)))
    do(gm, "begin_fight")
    expect(gm.locator(".combatant")).to_have_count(200, timeout=60_000)
    refs = gm.locator(".combatant").evaluate_all("(all) => all.map((e) => e.dataset.target)")
    do(gm, "place_tokens", board=board, refs=refs, x=1000, y=1000)


def lay_map(gm):
    """8,180 pixels square, with fog beyond a ragged edge and in thirty patches within it."""
    dice, board = random.Random(2), news(gm)["board"]
    save_map(gm, dungeon.file(pixels=409, height=20), "map.jpg", "Cover it all with fog", "Grid")
    do(gm, "change_fog", board=board, shape=dungeon.corners((50, 50, 1950, 1950)), is_covered=False)
    for _ in range(30):
        x, y = dice.randrange(0, 2000, 100), dice.choice([0, 100, 1900, 2000])
        line = [[x + dice.randint(-99, 99), y + dice.randint(-99, 99)] for _ in range(9)]
        do(gm, "change_fog", board=board, shape={"line": line, "reach": 20}, is_covered=True)


def work_done(page):
    """Seconds of processor time so far, in all of Chromium's processes."""
    processes = page.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    return sum(each["cpuTime"] for each in processes["processInfo"])


def measure(name, page):
    people.is_live(page)
    start = time.monotonic()
    open_board(page)
    if page.locator(".dots.covered").count():
        has_map(page)
    print(f"\n{name}: open and painted in {time.monotonic() - start:.1f} s")
    expect(page.locator(".token")).to_have_count(200)
    for what, tool in {"rest": "Move", "pan": "Move", "zoom": "Move", "draw": "Pen"}.items():
        use(page, tool)
        page.locator(".stage").hover(position={"x": 5, "y": 60})
        page.mouse.down()
        before, gaps = work_done(page), page.evaluate(FRAMES, what)
        work = (work_done(page) - before) * 1000 / len(gaps)
        page.mouse.up()
        settled(page)
        slow = quantiles(gaps, n=20)[-1]
        print(f"  {what}: median {median(gaps):.0f} ms, 95% {slow:.0f} ms, work {work:.1f} ms")


@pytest.mark.timeout(600)
@pytest.mark.parametrize("has_a_map", [False, True])
def test_a_full_board(gm, invite, new_page, has_a_map):
    fill(gm)
    assert len(news(gm)["marks"]) == 2000
    if has_a_map:
        open_board(gm)
        lay_map(gm)
        people.show(gm, "Scene")
        gm.reload()
    measure("Desktop", gm)
    gm.close()
    measure("Phone", people.join(new_page(people.PHONE, device_scale_factor=2), invite, "Pat"))


@pytest.mark.timeout(600)
def test_a_large_map(gm, invite, new_page):
    pat = people.join(new_page(people.PHONE, device_scale_factor=2), invite, "Pat")
    open_board(gm)
    data, start = dungeon.file(pixels=409, height=20), time.monotonic()
    save_map(gm, data, "map.jpg", "Cover it all with fog")
    print(f"\nSent and prepared in {time.monotonic() - start:.0f} s")
    board = news(gm)["board"]
    do(gm, "change_fog", board=board, shape=dungeon.corners((0, 0, 2000, 300)), is_covered=False)
    players = [pat, *(people.join(new_page(), invite, name) for name in ("Quinn", "Ros"))]
    for page in players:
        open_board(page)
        has_map(page)
    waits = []
    for left in range(0, 2000, 200):
        for page in players:
            page.evaluate(WATCH)
        room, start = dungeon.corners((left + 10, 300, left + 190, 700)), time.time()
        do(gm, "change_fog", board=board, shape=room, is_covered=False)
        waits.append(max(page.evaluate("revealed") for page in players) - 1000 * start)
    print(f"A reveal, on three screens: median {median(waits):.0f} ms, slowest {max(waits):.0f}")
