"""Takes the manual's pictures from a real server, and draws the home-screen icons."""

import re
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium, people
from tests.browser.people import DESKTOP, PHONE, press, say, show
from tests.browser.sketching import do, open_board, use
from tests.server import Server

ROOT = Path(__file__).parents[2]
PICTURES = ROOT / "docs" / "pictures"


def shot(page):
    page.mouse.move(0, 0)
    page.wait_for_timeout(800)  # for the dice to land
    return Image.open(BytesIO(page.screenshot())).convert("RGB")


def save(picture, path):
    picture.quantize(256, dither=Image.Dither.NONE).save(path, optimize=True)


def side_by_side(shots, gap=24):
    width = sum(each.width + gap for each in shots) + gap
    sheet, left = Image.new("RGB", (width, shots[0].height + 2 * gap), "#ddd4c4"), gap
    for each in shots:
        sheet.paste(each, (left, gap))
        left += each.width + gap
    return sheet


def attack(page):
    show(page, "Scene")
    page.locator("#fight").get_by_role("button", name=re.compile("^Attack ")).click()


def the_table(server, browser):
    host = browser.new_context(**DESKTOP).new_page()
    host.goto(server.printed_link)
    host.get_by_label("Your name").fill("GM")
    press(host, "Continue")
    invite = people.start_campaign(host)
    phone = people.join(browser.new_context(**PHONE).new_page(), invite, "Player")
    people.roll_character(host, "Gorp the Loud")
    people.roll_character(phone, "Wizzo")
    do(host, "new_scene", title="Running from bees", text="The swamp on your left looks worse.")
    press(host, "Set up a fight")
    press(host, "Add foes")
    host.get_by_label("What", exact=True).select_option("level_5")
    host.get_by_label("How many").fill("2")
    host.get_by_role("dialog").get_by_label("Name", exact=True).fill("Bee swarm")
    press(host, "Add", host.get_by_role("dialog"))
    press(host, "Begin the fight")
    say(phone, "Stand back, I have a plan and a hat")
    attack(host)
    expect(phone).to_have_title(re.compile("Your turn"))
    show(phone, "Scene")
    fight = shot(phone)
    attack(phone)
    press(host, "Play the foes' turns")
    show(phone, "Sheet")
    sheet = shot(phone)
    show(phone, "Log")
    press(phone, "Dice")
    phone.get_by_label("Message", exact=True).fill("/r 4d6kh3 vs 14")
    expect(phone.locator("#odds")).to_contain_text("to succeed")
    save(side_by_side([sheet, fight, shot(phone)]), PICTURES / "phone.png")
    do(host, "add_card", title="The swarm regroups", track="clock")
    do(phone, "add_card", title="Find the hive", text="Follow the buzzing.", track="progress")
    for title in ("The swarm regroups", "The swarm regroups", "Find the hive"):
        press(host, f"{title} up")
    attack(host)
    desk = browser.new_context(**DESKTOP, storage_state=phone.context.storage_state()).new_page()
    desk.goto(phone.url)
    people.is_live(desk)
    save(shot(desk), PICTURES / "table.png")


def the_board(server, browser):
    host = browser.new_context(**DESKTOP).new_page()
    people.claim_server(host, server.printed_link, "GM")
    press(host, "Try a demo table")
    press(host, "Invite")
    invite = host.get_by_label("Invite link").input_value()
    press(host, "Close")
    tall = {**PHONE, "viewport": {"width": 400, "height": DESKTOP["viewport"]["height"]}}
    phone = people.join(browser.new_context(**tall).new_page(), invite, "Player")
    people.roll_character(phone, "Moss")
    for page in (host, phone):
        open_board(page)
    use(host, "Fog")
    save(side_by_side([shot(host), shot(phone)]), PICTURES / "board.png")


def icons(browser):
    drawing = (ROOT / "static" / "img" / "icon.svg").read_text()
    for size in (192, 512):
        page = browser.new_page(viewport={"width": size, "height": size})
        # The margin is what Android may crop away.
        page.set_content(f"<body style='margin: 0; padding: 17%; background: #f2ecdf'>{drawing}")
        save(shot(page), ROOT / "static" / "img" / f"icon-{size}.png")


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        icons(browser)
        for take in (the_table, the_board):
            with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
                take(server, browser)
