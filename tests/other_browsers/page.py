"""A person at one of these browsers, with a real pointer and real keys."""

import json
import time
from io import BytesIO

from PIL import Image

from tests.other_browsers.drivers import DriverError

ENTER = "\ue007"
MATCHING = """(selector, text) => [...document.querySelectorAll(selector)].filter((each) =>
  each.checkVisibility() && (each.ariaLabel ?? each.innerText).includes(text))"""
# As Playwright does, wait until it can be pressed and nothing covers it.
MIDDLE = """([element]) => {
  if (!element || element.disabled) return null;
  element.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = element.getBoundingClientRect();
  const middle = [Math.round(x + width / 2), Math.round(y + height / 2)];
  return element.contains(document.elementFromPoint(...middle)) ? middle : null;
}"""


def eventually(look, what):
    deadline, failure = time.monotonic() + 20, None
    while time.monotonic() < deadline:
        try:
            if found := look():
                return found
        except DriverError as error:  # it may be between two pages
            failure = error
        time.sleep(0.05)
    raise AssertionError(f"Gave up waiting for {what}") from failure


class Page:
    """Things are found by a CSS selector, and by words in their label or their text."""

    def __init__(self, driver):
        self.driver = driver

    def go(self, url):
        self.driver.go(url)

    def run(self, function, *arguments):
        call = f"JSON.stringify(({function})(...{json.dumps(arguments)}) ?? null)"
        return json.loads(self.driver.evaluate(call))

    def read(self, function, selector, text=""):
        """Give a JavaScript function all that match, until its answer is true."""
        composed = f"(...wanted) => ({function})(({MATCHING})(...wanted))"
        return eventually(lambda: self.run(composed, selector, text), f"{selector} “{text}”")

    def sees(self, selector, text=""):
        self.read("(found) => found.length", selector, text)

    def middle_of(self, selector, text=""):
        def at_rest():
            first = self.read(MIDDLE, selector, text)
            time.sleep(0.05)
            return first == self.read(MIDDLE, selector, text) and first

        return eventually(at_rest, f"{selector} to stop moving")

    def click(self, selector, text=""):
        self.drag(self.middle_of(selector, text))

    def press(self, name):
        self.click("button", name)

    def drag(self, *points):
        first, *rest = ({"type": "pointerMove", "x": x, "y": y, "duration": 20} for x, y in points)
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self.driver.perform({"type": "pointer", "id": "mouse", "actions": [first, down, *rest, up]})

    def fill(self, selector, text):
        self.click(selector)
        self.run("() => document.activeElement.select()")
        keys = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self.driver.perform({"type": "key", "id": "keyboard", "actions": keys})

    def picture(self):
        return Image.open(BytesIO(self.driver.screenshot())).convert("RGB")
