"""Prints the phone's figures in docs/speed.md. Not a test, so it runs only when it is named:

scripts/test -s tests/browser/measure_phone.py
"""

import re
from collections import defaultdict
from statistics import median

from playwright.sync_api import expect

from tests.browser.people import PHONE, is_live, over, press, show
from tests.browser.sketching import do

SLOWER = 4  # the processor
LINE = {"offline": False, "latency": 400, "downloadThroughput": 50_000, "uploadThroughput": 50_000}
LOADS, TAPS = 3, 5

# Each moment is taken in the page, once its frame is drawn, so the driver's delays are not counted.
WATCH = """
window.drawn = async (isSo) => {
  do await new Promise(requestAnimationFrame); while (!isSo());
  await new Promise((done) => setTimeout(done));
  return performance.now();
};
window.live = drawn(() => document.querySelector('#connection[data-state=live]'));
"""
LOADED = """async () => {
  const usable = await live;
  await document.fonts.ready;
  const files = ['navigation', 'resource'].flatMap((type) => performance.getEntriesByType(type));
  return {
    'Shown, s': performance.getEntriesByName('first-contentful-paint')[0].startTime / 1000,
    'Usable, s': usable / 1000,
    'Fonts and pictures, s': Math.max(...files.map((file) => file.responseEnd)) / 1000,
    Requests: files.filter((file) => file.transferSize).length,
    kB: files.reduce((sum, file) => sum + file.transferSize, 0) / 1000,
  };
}"""
# From the lifting of the finger until anything but the press itself looks different in `where`.
AWAIT_TAP = """(where) => {
  const look = (each) => {
    const { backgroundImage, boxShadow } = getComputedStyle(each);
    return [each.checkVisibility(), each.value, backgroundImage, boxShadow];
  };
  const looks = () => String([...document.querySelectorAll(where)].map(look));
  const before = looks();
  window.shown = new Promise((done) => addEventListener('pointerup', async ({ timeStamp }) => {
    done((await drawn(() => looks() !== before)) - timeStamp);
  }, { once: true }));
}"""


def lay_table(gm):
    """Three heroes and three foes, each with a picture, and a full page of the log."""
    press(gm, "Try a demo table")
    is_live(gm)
    lines = ("We creep along the deck, past barrel {}.", "/r 2d6+1 # sneaking past barrel {}")
    do(gm, "say", *({"text": line.format(n)} for n in range(30) for line in lines))


def slow_phone(new_page, cookies):
    page = new_page(PHONE, storage_state=cookies, device_scale_factor=2)
    page.add_init_script(WATCH)
    tools = page.context.new_cdp_session(page)
    tools.send("Network.enable")
    tools.send("Network.emulateNetworkConditions", LINE)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
    return page


def load(page, url):
    page.goto("about:blank")
    page.goto(url, timeout=60_000)
    return page.evaluate(LOADED)


def taps(page, turn):
    """Each tap's name, its button, and where its effect or its waiting state is to be seen."""
    for tab, pane in {"log": "log", "table": "table", "sheet": "sheet"}.items():
        button = page.locator(f".tabs [data-show-tab={tab}]")
        yield f"The tab of the {pane}", button, f"[data-pane={pane}]"
    step = page.get_by_role("button", name="HITS up" if turn % 2 else "HITS down")
    yield "A step of a counter", step, "#sheet [name=by], #sheet output"
    yield "Opening a move", page.locator("#sheet .stat").first, "#sheet .over"
    yield "Rolling it", over(page).locator(".move > button").last, "#sheet .over"
    show(page, "Log")
    page.get_by_label("Message", exact=True).fill(f"/r 2d6+1 # turn {turn}")
    yield "Send", page.get_by_role("button", name="Send", exact=True), "#message"
    yield "The menu", page.get_by_role("button", name="Menu"), "#tools"
    sessions = page.locator("#tools").get_by_role("button", name="Sessions")
    yield "Opening a dialog", sessions, "#dialog, #tools button"
    expect(page.locator("#dialog-title")).to_be_visible()
    yield "Closing it", page.locator("#dialog .close button"), "#dialog"
    show(page, "Scene")
    attack = page.locator("#fight").get_by_role("button", name=re.compile("^Attack "))
    yield "An attack", attack, "#fight button"
    do(page, "undo", seq=int(page.locator("#log .entry").last.get_attribute("data-seq")))


def time_tap(page, button, where):
    button.scroll_into_view_if_needed()
    page.evaluate(AWAIT_TAP, where)
    button.tap()
    delay = page.evaluate("shown")
    page.wait_for_timeout(1000)  # for the answer, which the next tap should not meet
    return delay


def test_opening_the_table(gm, new_page):
    lay_table(gm)
    url, cookies, loads = gm.url, gm.context.storage_state(), defaultdict(list)
    gm.close()
    for _ in range(LOADS):
        page = slow_phone(new_page, cookies)
        for name in ("Cold", "Again"):
            loads[name].append(load(page, url))
        page.close()
    for name, each in loads.items():
        print(f"\n{name}:", *(f"{key} {median(n[key] for n in each):.1f};" for key in each[0]))


def test_taps(gm, new_page):
    lay_table(gm)
    url, delays = gm.url, defaultdict(list)
    page = slow_phone(new_page, gm.context.storage_state())
    gm.close()
    load(page, url)
    for turn in range(TAPS):
        for name, button, where in taps(page, turn):
            delays[name].append(time_tap(page, button, where))
    print()
    for name, each in delays.items():
        print(f"{name}: median {median(each):.0f} ms, slowest {max(each):.0f} ms")
