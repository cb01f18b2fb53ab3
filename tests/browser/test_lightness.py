import json

from playwright.sync_api import expect

from tests.browser import people
from tests.browser.people import PHONE, log, press
from tests.browser.sketching import do

OPEN_A_SOCKET = """() => new Promise((resolve) => {
  const socket = new WebSocket(`ws://${location.host}/ws${location.pathname}`);
  socket.onmessage = () => resolve(socket.extensions);
})"""


def most_restyled(page, act, text):
    """The most elements that Chromium restyled at once, until this text was in the log."""
    page.context.browser.start_tracing(page=page, categories=["devtools.timeline"])
    act()
    expect(log(page)).to_contain_text(text)
    events = json.loads(page.context.browser.stop_tracing())["traceEvents"]
    return max(e["args"].get("elementCount", 0) for e in events if e["name"] == "UpdateLayoutTree")


def test_the_table_page_is_light_and_cached_for_good(invite, new_page):
    page, files = new_page(PHONE), {}
    page.on("response", lambda each: files.update({each.url: each}))
    people.join(page, invite, "Pat")
    code = [each.headers for url, each in files.items() if url.endswith((".js", ".mjs", ".css"))]
    assert 20_000 < sum(int(headers["content-length"]) for headers in code) <= 65_000
    assert len(code) <= 12  # a browser asks for six at a time
    assert all("immutable" in headers["cache-control"] for headers in code)


def test_the_invite_page_fetches_the_tables_files_ahead(invite, new_page):
    page = new_page(PHONE)
    page.goto(invite, wait_until="networkidle")
    people.join(page, invite, "Pat")
    files = page.evaluate("performance.getEntriesByType('resource').map((e) => e.toJSON())")
    code = [each for each in files if each["name"].endswith((".js", ".css"))]
    assert any("/js/table/" in each["name"] for each in code)
    assert [each["name"] for each in code if each["transferSize"]] == []


def test_the_page_names_every_module_so_that_none_waits_for_another(phone):
    fetched = phone.evaluate("performance.getEntriesByType('resource').map((e) => e.name)")
    tags = phone.locator("script, link[rel=modulepreload]")
    named = tags.evaluate_all("(all) => all.map((e) => e.src || e.href)")
    assert {each for each in fetched if each.endswith(".js")} == set(named)


def test_a_new_page_is_sent_only_the_panels_that_have_changed_since(gm, phone):
    people.roll_character(phone, "Gorp")
    held, frames = [], []
    phone.route("**/table/main.js", lambda route: held.append(route))
    phone.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))
    phone.reload(wait_until="commit")
    while not held:
        phone.wait_for_timeout(20)
    do(gm, "new_scene", title="Running from bees")
    held[0].continue_()
    expect(phone.locator("#scene")).to_contain_text("Running from bees")
    assert 'hx-target="#scene"' in frames[0]
    assert 'hx-target="#sheet"' not in frames[0]


def test_the_page_and_its_panels_travel_compressed(phone):
    assert phone.reload().headers["content-encoding"] == "gzip"
    assert "permessage-deflate" in phone.evaluate(OPEN_A_SOCKET)


def test_a_long_evening_does_not_grow_the_page(server, invite, phone):
    (bot,) = server.bots("Bot")
    bot.campaign = bot.post("join", invite=invite)["id"]
    with bot.socket(max_queue=None) as socket:
        for n in range(130):
            socket.send(f'{{"key": "{n}", "action": "say", "text": "/r d6 # roll {n}."}}')
            while f"&quot;key&quot;: &quot;{n}&quot;" not in socket.recv(10):
                pass
    expect(log(phone)).to_contain_text("roll 129.", timeout=30_000)
    expect(log(phone).locator(".entry")).to_have_count(100)
    assert most_restyled(phone, lambda: bot.say("/r d6 # one more"), "one more") < 100
    phone.locator("#scroller").evaluate("(scroller) => scroller.scrollTo(0, 0)")
    expect(log(phone)).to_contain_text("roll 0.")


def test_it_can_be_added_to_a_home_screen(phone):
    manifest = phone.context.new_cdp_session(phone).send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert '"display": "standalone"' in manifest["data"]


def test_the_chat_box_stays_above_the_keyboard(phone):
    press(phone, "Dice")
    phone.set_viewport_size({"width": 360, "height": 340})
    expect(phone.get_by_label("Message", exact=True)).to_be_in_viewport(ratio=1)
