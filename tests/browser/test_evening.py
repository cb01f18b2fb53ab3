"""Napkin's main job, from a new server to a restart in the middle of play."""

import re

from playwright.sync_api import expect

from tests.browser import people
from tests.browser.people import PHONE, is_live, log, numbers, press, say, show
from tests.server import Server
from tests.sheets.pictures.samples import PHOTO


def test_a_remote_group_makes_characters_and_rolls_together(tmp_path, new_page):
    with Server(tmp_path) as server:
        play_the_evening(server, new_page)
    assert "Traceback" not in server.printed


def play_the_evening(server, new_page):
    host = new_page()
    people.claim_server(host, server.printed_link)
    invite = people.start_campaign(host)
    expect(host.locator("body")).to_have_css("font-family", re.compile("Atkinson"))
    ann = people.join(new_page(PHONE), invite, "Ann")
    bob = people.join(new_page(PHONE), invite, "Bob")
    everyone = [host, ann, bob]
    expect(host.locator("#people .online")).to_have_count(3)

    people.roll_character(bob, "Wizzo")
    upload_a_portrait(bob)
    make_gorp_step_by_step(ann)
    draw_a_portrait(ann)
    expect(host.locator("#party img[src$='.webp']")).to_have_count(2)

    roll_strong(ann)
    for page in everyone:
        check = log(page).locator(".entry").last
        expect(check).to_contain_text("STRONG 7, Giant sword +1, Big ol' sword +1")
        faces = [int(die.get_attribute("aria-label")) for die in check.locator(".die").all()]
        expect(check).to_contain_text(f"{sum(faces)}, ")
        expect(check.locator(".outcome")).to_have_text("Success" if sum(faces) < 9 else "Fail")

    say(bob, "Stand back, I have a plan")
    say(bob, "/r 2d6+1 # the plan")
    for page in everyone:
        expect(log(page)).to_contain_text("the plan")

    bob.context.set_offline(True)
    expect(bob.locator("#connection")).to_have_text("Offline")
    say(host, "/r d20 # while Bob sleeps")
    expect(log(ann)).to_contain_text("while Bob sleeps")
    bob.context.set_offline(False)

    server.process.kill()
    server.process.wait()
    expect(ann.locator("#connection")).to_have_text("Offline")
    say(ann, "/r 3d6 # during the restart")
    server.start()
    for page in everyone:
        is_live(page)
        for comment in ("the plan", "while Bob sleeps", "during the restart"):
            expect(log(page).get_by_text(comment, exact=True)).to_have_count(1)
    seen = numbers(bob)
    assert seen == sorted(set(seen)) == numbers(ann) == numbers(host)
    bob.reload()
    assert numbers(bob) == seen


def make_gorp_step_by_step(page):
    press(page, "Make a character")
    page.get_by_label("Character's name").fill("Gorp the Loud")
    press(page, "Make one step by step")
    press(page, "Roll four dice")
    page.get_by_role("radiogroup", name="Stats").get_by_role("radio").last.check()
    press(page, "Next")
    page.get_by_label("First talent", exact=True).fill("Giant sword")
    page.get_by_label("Second talent", exact=True).fill("Insults")
    for talent in ("First", "Second"):
        page.get_by_role("radiogroup", name=f"{talent} talent's stat").get_by_label(
            "STRONG"
        ).check()
    press(page, "Next")
    expect(page.get_by_text("Put each talent under a different stat.")).to_be_visible()
    page.get_by_role("radiogroup", name="Second talent's stat").get_by_label("BAD").check()
    press(page, "Next")
    page.get_by_label("Weakness").fill("Sneaking")
    page.get_by_label("Item 1").fill("Big ol' sword")
    press(page, "Next")
    press(page, "Roll one die")
    page.get_by_label("HITS", exact=True).fill("6")
    page.get_by_role("button", name="Take 6 HITS").click()
    expect(page.get_by_label("HITS", exact=True).first).to_have_text("6/6")


def roll_strong(page):
    people.set_stat(page, "STRONG", "7")
    page.get_by_role("button", name="STRONG 7").tap()
    page.get_by_role("checkbox", name="Giant sword").tap()
    page.get_by_role("checkbox", name="Big ol' sword").tap()
    press(page, "Roll under 9 · 72%")
    expect(page.locator("#ticker .die")).to_have_count(2)


def draw_a_portrait(page):
    press(page, "Draw or upload a portrait")
    page.wait_for_function("() => customElements.get('portrait-editor')")
    box = page.get_by_role("img", name="Drawing pad").bounding_box()
    touch = page.context.new_cdp_session(page)
    for kind, step in [("touchStart", 1), ("touchMove", 2), ("touchMove", 4)]:
        point = {"x": box["x"] + 40 * step, "y": box["y"] + 30 * step}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    save_the_portrait(page)


def upload_a_portrait(page):
    press(page, "Draw or upload a portrait")
    page.wait_for_function("() => customElements.get('portrait-editor')")
    press(page, "Upload")
    page.locator("input[type=file]").first.set_input_files(PHOTO)
    save_the_portrait(page)


def save_the_portrait(page):
    press(page, "Save portrait")
    show(page, "Sheet")
    expect(page.locator("#sheet img[src$='.webp']")).to_be_visible()
