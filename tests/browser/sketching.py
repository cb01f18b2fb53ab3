"""Hands on the board, and eyes on its ink."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.people import press, show

INK = """([x, y]) => {
  const canvas = document.querySelector('[data-part=ink] canvas');
  if (!canvas) return false;
  const box = canvas.getBoundingClientRect(), scale = canvas.width / box.width;
  const patch = [(x - box.x - 4) * scale, (y - box.y - 4) * scale, 8 * scale, 8 * scale];
  return canvas.getContext('2d').getImageData(...patch).data.some(Boolean);
}"""
VIEW = """() => {
  const { a, e, f } = new DOMMatrix(document.querySelector('.world').style.transform);
  const { x, y } = document.querySelector('.stage').getBoundingClientRect();
  return [a, x + e, y + f];
}"""
ANSWER = """(answer) => {
  Object.assign(window, { asked: [], usual: confirm });
  window.confirm = (question) => asked.push(question) && answer;
}"""
SEND = """async ([action, all]) => {
  const headers = { 'X-CSRFToken': document.getElementById('table').dataset.csrf };
  const post = async (fields) => {
    const body = JSON.stringify({ key: `${Math.random()}`, action, ...fields });
    return (await fetch('actions/', { method: 'POST', body, headers })).text();
  };
  const answers = [];
  while (all.length) answers.push(...(await Promise.all(all.splice(0, 50).map(post))));
  return answers;
}"""


def do(page, action, *several, **fields):
    """For setting the scene: other tests cover these forms."""
    answers = page.evaluate(SEND, [action, list(several) or [fields]])
    assert [answer for answer in answers if "detail" in answer] == []


def news(page):
    """The board as the server has it."""
    return page.evaluate("async () => (await fetch('board/news/')).json()")


@contextmanager
def answering(page, is_sure):
    """Every "are you sure?" gets this answer, and is added to the list."""
    asked = []
    page.evaluate(ANSWER, is_sure)
    yield asked
    asked += page.evaluate("() => { window.confirm = window.usual; return window.asked; }")


def open_board(page):
    show(page, "Board")
    expect(page.get_by_role("radio", name="Move")).to_be_visible()
    settled(page)


def settled(page):
    expect(page.locator(".stage:not(.moving) [data-part=ink][aria-busy=false]")).to_be_attached()


def has_map(page):
    """All the tiles that it wants have come."""
    images = "[...document.querySelectorAll('.map[aria-busy=false] > img')]"
    page.wait_for_function(f"() => {images}.length && {images}.every((each) => each.complete)")


def save_map(gm, data, name, *settings):
    press(gm, "Board settings")
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    gm.get_by_label("Map", exact=True).set_input_files(file)
    for setting in settings:
        gm.get_by_role("checkbox", name=setting).check()
    press(gm, "Save")
    expect(gm.get_by_role("dialog")).to_be_hidden(timeout=60_000)
    has_map(gm)
    settled(gm)


def use(page, tool):
    page.get_by_role("radio", name=tool, exact=True).check()


def zoom(page):
    return page.evaluate(VIEW)[0]


def spot(page, x, y):
    """Where a point of the board is on this screen."""
    page.locator(".stage").scroll_into_view_if_needed()
    scale, left, top = page.evaluate(VIEW)
    return left + x * scale, top + y * scale


def middle(page):
    """The point of the board that is in the middle of the view."""
    box = page.locator(".stage").bounding_box()
    scale, left, top = page.evaluate(VIEW)
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    return (x - left) / scale, (y - top) / scale


def has_ink(page, x, y, expected=True):
    """The spot is found at each look, since a notice may come or go and move the board."""
    check = f"""([x, y, expected]) => {{
      const [scale, left, top] = ({VIEW})();
      return ({INK})([left + x * scale, top + y * scale]) === expected;
    }}"""
    page.locator(".stage").scroll_into_view_if_needed()
    page.wait_for_function(check, arg=[x, y, expected])


def token(page, name):
    return page.locator(f".token[aria-label^='{name}']")


def place_of(page, name):
    numbers = token(page, name).evaluate("e => e.style.translate.match(/-?\\d+/g)")
    return [*map(int, numbers), 0][:2]  # a browser leaves out a second zero


def stands(page, name, x, y):
    expect(token(page, name)).to_have_css("translate", f"{x}px {y}px")


def drag(page, start, end, lift=True):
    page.mouse.move(*spot(page, *start))
    page.mouse.down()
    page.mouse.move(*spot(page, *end), steps=6)
    if lift:
        page.mouse.up()


def swipe(page, *fingers):
    """Real touches. Each finger is the points of the board where it starts and ends."""
    touch = page.context.new_cdp_session(page)
    paths = [(spot(page, *start), spot(page, *end)) for start, end in fingers]
    for step in range(7):
        points = [
            {"id": n, "x": a[0] + (b[0] - a[0]) * step / 6, "y": a[1] + (b[1] - a[1]) * step / 6}
            for n, (a, b) in enumerate(paths)
        ]
        kind = "touchMove" if step else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
