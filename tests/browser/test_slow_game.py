"""Several days of play by post, in which no two players are ever online together."""

import re
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from tests.browser import people
from tests.browser.people import PHONE, log, press, say, show
from tests.browser.sketching import do
from tests.config.helpers import succeeds
from tests.server import Server
from tests.sessions.desk.helpers import PICTURE

A_DAY_PASSES = """
from datetime import timedelta
from django.db.models import F
from sessions.models import Event
Event.objects.update(at=F("at") - timedelta(days=1))
"""


@contextmanager
def visit(page, address):
    page.goto(address)
    yield page
    page.goto("about:blank")


def sit_down(page):
    page.get_by_role("link", name="The Jail on the Boat").first.click()
    people.is_live(page)


def post(page, words):
    return log(page).locator(".entry", has_text=words)


def test_a_week_by_post(tmp_path, new_page):
    gm, ann, bob = new_page(), new_page(PHONE, timezone_id="Asia/Tokyo"), new_page()
    with Server(tmp_path) as server:
        people.claim_server(gm, server.printed_link)
        invite = people.start_campaign(gm)
        gm.goto("about:blank")
        for page, name, hero in ((ann, "Ann", "Gorp"), (bob, "Bob", "Wizzo")):
            people.roll_character(people.join(page, invite, name), hero)
            show(page, "Log")
            expect(page).not_to_have_title(re.compile(r"^\("))
            page.goto("about:blank")

        for page, day in ((gm, gm_sets_the_scene), (ann, ann_catches_up), (bob, bob_answers)):
            succeeds(server, "shell", "-c", A_DAY_PASSES)
            with visit(page, server.url):
                day(page)

        laptop = new_page(storage_state=ann.context.storage_state())  # Ann's other device
        with visit(laptop, server.url):
            expect(laptop.get_by_role("link", name="The Jail").first).to_contain_text("1 new")
            sit_down(laptop)
            expect(log(laptop).locator(".new-line ~ .entry").first).to_contain_text("I follow")
            expect(log(laptop).locator(".day")).to_have_count(4)
        with visit(gm, server.url):
            gm_looks_back(gm)


def gm_sets_the_scene(gm):
    sit_down(gm)
    box = gm.get_by_label("Message", exact=True)
    box.fill("**The hold is dark.**")
    box.press("Shift+Enter")
    box.press_sequentially("Something drips near @a")
    box.press("Enter")
    with gm.expect_file_chooser() as chooser:
        press(gm, "Attach a picture")
    chooser.value.set_files(PICTURE)
    expect(gm.locator("#attached")).to_contain_text("A picture goes with this post")
    gm.reload()
    expect(box).to_have_value("**The hold is dark.**\nSomething drips near @Ann ")
    people.is_live(gm)
    box.press("Enter")
    expect(post(gm, "The hold is dark").locator("strong")).to_be_visible()
    for n in range(24):
        do(gm, "say", text=f"Plank {n} creaks.")
    say(gm, "/w Ann The guard is your cousin.")
    for action, fields in [
        ("new_fight", {}),
        ("add_foes", {"foe": "level_1"}),
        ("begin_fight", {}),
    ]:
        do(gm, action, **fields)
    expect(log(gm)).to_contain_text("A fight begins")


def ann_catches_up(ann):
    expect(ann).to_have_title(re.compile(r"^\(28\) ▶ Your turn"))
    expect(ann.get_by_role("link", name="The Jail").first).to_contain_text("28 new")
    sit_down(ann)
    expect(ann.locator(".tabs")).to_contain_text("28")
    expect(ann).to_have_title(re.compile(r"^\(28\) ▶ Your turn"))
    show(ann, "Log")
    expect(log(ann).locator(".new-line")).to_be_in_viewport()
    first = post(ann, "The hold is dark")
    expect(first.locator(".post.mine .mention")).to_have_text("@Ann")
    expect(first.locator(".attached img")).not_to_have_js_property("naturalWidth", 0)
    in_tokyo = (
        "at => new Date(at).toLocaleTimeString([], {timeStyle: 'short', timeZone: 'Asia/Tokyo'})"
    )
    expect(first.locator(".when")).to_have_text(
        ann.evaluate(in_tokyo, first.get_attribute("data-time"))
    )
    press(ann, "Jump to newest ↓")
    expect(ann).to_have_title(re.compile("^▶ Your turn"))

    people.speak_as(ann, "Gorp")
    box = ann.get_by_label("Message", exact=True)
    box.fill("Hello, cuzzin.")
    box.press("Enter")
    box.press_sequentially("I have [[2d6]] coins for you, if you look the other way.")
    press(ann, "Send")
    total = post(ann, "cuzzin").locator(".total").inner_text()
    press(ann, "Edit or delete", post(ann, "cuzzin"))
    text = ann.get_by_label("Your post")
    text.fill(text.input_value().replace("cuzzin", "cousin"))
    press(ann, "Save", ann.get_by_role("dialog"))
    expect(post(ann, "Hello, cousin")).to_contain_text("(edited)")
    expect(post(ann, "Hello, cousin").locator(".total")).to_have_text(total)

    say(ann, "/ooc My number is 555 0100")
    press(ann, "Edit or delete", post(ann, "555 0100"))
    press(ann, "Delete the post")
    expect(log(ann)).to_contain_text("This post was deleted")
    assert "555 0100" not in ann.content()


def bob_answers(bob):
    expect(bob).to_have_title(re.compile(r"^\(27\) Home"))  # not Ann's whisper, or what she deleted
    sit_down(bob)
    expect(log(bob)).not_to_contain_text("The guard is your cousin")
    say(bob, "I follow.")
    expect(post(bob, "I follow")).to_be_in_viewport()


def gm_looks_back(gm):
    sit_down(gm)
    press(gm, "Search")
    gm.get_by_label("Words").fill("drips")
    expect(gm.locator("#found .entry")).to_have_count(1)
    gm.get_by_role("link", name="Show in the log").click()
    expect(log(gm).locator(".linked")).to_contain_text("The hold is dark")
    expect(log(gm).locator(".linked")).to_be_in_viewport()
    log(gm).locator(".linked .when").click()
    assert gm.get_by_label("Link to this entry").input_value().startswith(f"{gm.url}?at=")
    with gm.expect_download() as saved:
        press(gm, "Save a transcript from here on")
    text = Path(saved.value.path()).read_text()
    assert ("Hello, cousin" in text, "555 0100" in text, text.count("\n## ")) == (True, False, 3)


def test_a_backlog_is_not_lost_to_another_tab_or_to_a_link(server, invite, phone):
    (bot,) = server.bots("Bot")
    bot.campaign = bot.post("join", invite=invite)["id"]
    show(phone, "Scene")
    seqs = [bot.say(f"Post {n}.")["seq"] for n in range(150)]
    expect(phone).to_have_title(re.compile(r"^\(99\+\)"))
    phone.goto(f"{phone.url}?at={seqs[140]}")
    expect(log(phone).locator(".linked")).to_be_in_viewport()
    phone.reload()
    show(phone, "Log")
    expect(post(phone, "Post 0.")).to_be_in_viewport()
    log(phone).locator(".later").evaluate("(gap) => gap.scrollIntoView({block: 'center'})")
    press(phone, "Read back ↑")
    expect(log(phone).locator(".later")).to_have_count(0)
    expect(post(phone, "Post 90.")).to_be_in_viewport()
    press(phone, "Jump to newest ↓")

    people.is_live(phone)
    show(phone, "Scene")
    for n in range(25):
        bot.say(f"Later {n}.")
    expect(phone).to_have_title(re.compile(r"^\(25\)"))
    show(phone, "Log")
    expect(log(phone).locator(".new-line")).to_be_in_viewport()
    expect(log(phone).locator(".new-line + .entry")).to_contain_text("Later 0.")
