"""Gail is the GM, Pat is on a touch screen, and Quinn is at a desk."""

import pytest
from playwright.sync_api import expect

from tests.browser import people
from tests.browser.people import press
from tests.browser.sketching import (
    answering,
    do,
    drag,
    has_ink,
    middle,
    news,
    open_board,
    place_of,
    settled,
    spot,
    stands,
    swipe,
    token,
    use,
    zoom,
)
from tests.sheets.pictures.samples import FILES

PICTURE = FILES / "ok-dim-photo-of-paper.jpg"
ANOTHER = FILES / "ok-cmyk-scan.jpg"


@pytest.fixture
def quinn(new_page, invite):
    return people.join(new_page(), invite, "Quinn")


def tick(gm, *settings):
    press(gm, "Board settings")
    for name in settings:
        gm.get_by_role("checkbox", name=name).first.click()
    press(gm, "Save")
    expect(gm.get_by_role("dialog")).to_be_hidden()


def choose_picture(gm, picture):
    press(gm, "Board settings")
    gm.get_by_label("Map", exact=True).set_input_files(picture)


def test_everyone_sketches_together_and_nothing_is_lost(gm, phone, quinn):
    loaded = phone.evaluate("performance.getEntriesByType('resource').map((r) => r.name)")
    assert not [name for name in loaded if "/board/" in name or "css/board" in name]
    for page in (phone, gm, quinn):
        open_board(page)
        use(page, "Pen")
    entries = people.numbers(gm)

    swipe(phone, ((-200, -200), (200, -200)))
    drag(gm, (-200, -100), (200, -100))
    for page in (gm, phone, quinn):
        has_ink(page, 0, -200)
        has_ink(page, 0, -100)

    # A player's eraser passes over what others drew.
    use(phone, "Erase")
    swipe(phone, ((0, -250), (0, -50)))
    has_ink(quinn, 0, -200, False)
    has_ink(quinn, 0, -100)
    press(phone, "Undo", phone.locator("#board"))
    has_ink(quinn, 0, -200)

    use(phone, "Label")
    phone.touchscreen.tap(*spot(phone, 0, 180))
    expect(phone.get_by_label("The label's words")).to_be_focused()
    phone.keyboard.type("<b>Bees</b>\n")
    expect(gm.get_by_role("list", name="Labels")).to_have_text("<b>Bees</b>")
    use(phone, "Ping")
    phone.touchscreen.tap(*spot(phone, 100, 100))
    expect(gm.locator(".ping")).to_have_text("Pat")
    use(gm, "Ruler")
    drag(gm, (-150, -200), (150, 200))
    expect(phone.locator(".ruler")).to_have_text("5 squares")

    # Each side draws while Quinn is cut off.
    quinn.context.set_offline(True)
    expect(quinn.locator("#connection")).to_have_text("Offline")
    drag(quinn, (-200, 0), (200, 0))
    has_ink(quinn, 0, 0)
    use(gm, "Pen")
    drag(gm, (-200, 100), (200, 100))
    has_ink(phone, 0, 100)
    quinn.context.set_offline(False)
    has_ink(quinn, 0, 100)
    has_ink(gm, 0, 0)

    # Two fingers zoom, even with the pen in hand, and leave no line.
    use(phone, "Pen")
    before = zoom(phone)
    swipe(phone, ((-50, 50), (-100, 50)), ((50, 50), (100, 50)))
    settled(phone)
    assert zoom(phone) == pytest.approx(2 * before, rel=0.05)
    has_ink(phone, -75, 50, False)
    use(phone, "Move")
    left = spot(phone, 0, 0)[0]
    swipe(phone, ((0, 50), (100, 50)))
    settled(phone)
    assert spot(phone, 0, 0)[0] == pytest.approx(left + 100 * zoom(phone), abs=2)
    assert phone.evaluate("[scrollX, scrollY, visualViewport.scale]") == [0, 0, 1]

    quinn.reload()
    expect(quinn.get_by_role("radio", name="Move")).to_be_visible()
    settled(quinn)
    for y in (-200, -100, 0, 100):
        has_ink(quinn, 0, y)
    assert people.numbers(gm) == entries


def test_tokens_follow_the_fight_and_the_gm_keeps_secrets(gm, phone, quinn):
    heard = []
    quinn.on("websocket", lambda ws: ws.on("framereceived", lambda frame: heard.append(frame)))
    quinn.reload()
    people.roll_character(phone, "Gorp")
    do(gm, "new_fight")
    for name in ("Bee", "Wasp"):
        do(gm, "add_foes", foe="level_1", choices={"name": name})
    do(gm, "add_foes", foe="level_1", hidden=True, choices={"name": "Lurker"})
    do(gm, "begin_fight")
    for page in (gm, phone, quinn):
        open_board(page)
    tick(gm, "Grid")
    press(gm, "Tokens")
    press(gm, "Place them")
    expect(gm.locator(".token")).to_have_count(4)
    expect(quinn.locator(".token")).to_have_count(3)
    expect(quinn.locator(".token[aria-current=true]")).to_have_count(1)

    expect(token(phone, "Gorp")).to_be_visible()
    swipe(phone, (place_of(phone, "Gorp"), (-140, -160)))
    stands(quinn, "Gorp", -150, -150)
    token(phone, "Gorp").press("ArrowRight")
    stands(gm, "Gorp", -50, -150)

    # Others see a drag before it is dropped, unless the token is hidden from them.
    lurker = token(gm, "Lurker").get_attribute("data-target")
    drag(gm, place_of(gm, "Lurker"), (250, 150))
    drag(gm, place_of(gm, "Bee"), (250, -150), lift=False)
    expect(token(quinn, "Bee")).to_contain_class("carried")
    gm.mouse.up()
    stands(quinn, "Bee", 250, -150)
    assert "gesture" in "".join(heard)
    assert lurker not in "".join(heard) + quinn.content()

    while (up := gm.locator(".combatant[aria-current]")).locator("b").inner_text() != "Gorp":
        turn = up.get_attribute("id")
        do(gm, "end_turn", combatant=turn.removeprefix("combatant-"))
        expect(up).not_to_have_id(turn)
    expect(token(phone, "Gorp")).to_have_attribute("aria-current", "true")
    for foe in ("Wasp", "Bee"):
        token(phone, foe).tap()
        expect(token(phone, foe)).to_contain_class("targeted")
        expect(phone.locator(".combatant.targeted")).to_contain_text(foe)

    token(gm, "Wasp").click()
    press(gm, "Hide", gm.locator("#board"))
    expect(token(quinn, "Wasp")).to_have_count(0)
    tick(gm, "Lock it")
    expect(phone.get_by_role("radio", name="Pen")).to_be_disabled()

    press(gm, "Board settings")
    gm.get_by_label("Another board").fill("The lair")
    press(gm, "Add", gm.get_by_role("dialog"))
    expect(gm.get_by_text("The players can’t see this board")).to_be_visible()
    press(gm, "Board settings")
    gm.get_by_label("Map", exact=True).set_input_files(PICTURE)
    press(gm, "Save")
    expect(gm.get_by_alt_text("The map")).to_be_visible()
    expect(quinn.locator("#board h2")).to_have_text("The napkin")
    tick(gm, "Show it to the players")
    expect(quinn.locator("#board h2")).to_have_text("The lair")
    expect(phone.get_by_alt_text("The map")).to_be_visible()
    expect(phone.locator(".token")).to_have_count(0)


def test_an_open_board_asks_nothing_after_a_roll_or_a_stroke(gm, quinn):
    for page in (gm, quinn):
        open_board(page)
        use(page, "Pen")
    drag(gm, (-200, -100), (200, -100))
    has_ink(quinn, 0, -100)
    asked = []
    quinn.on("request", lambda request: asked.append(request.url))
    people.say(gm, "/r 2d6 # in passing")
    expect(people.log(quinn)).to_contain_text("in passing")
    drag(gm, (-200, 100), (200, 100))
    has_ink(quinn, 0, 100)
    assert not [url for url in asked if "/board/" in url]


def test_a_chosen_picture_changes_nothing_until_it_is_saved(gm, phone):
    for page in (gm, phone):
        open_board(page)
    fetched, before = [], news(gm)
    phone.on("request", lambda request: fetched.append(request.url))
    gm.on("request", lambda request: request.method == "POST" and fetched.append(request.url))
    choose_picture(gm, PICTURE)
    gm.wait_for_timeout(1000)  # time enough to send it
    press(gm, "Close")
    assert news(gm) == before

    choose_picture(gm, PICTURE)
    gm.get_by_role("checkbox", name="Show it").uncheck()
    gm.get_by_role("button", name="Save", exact=True).dblclick()
    expect(gm.get_by_alt_text("The map")).to_be_visible()
    expect(gm.get_by_role("dialog")).to_be_hidden()
    expect(phone.get_by_text("No board is being shown")).to_be_visible()
    assert not [url for url in fetched if ".webp" in url]
    assert len([url for url in fetched if "/upload/" in url]) == 1


@pytest.mark.causes_errors("status of 4.*/upload/")
def test_a_picture_that_fails_saves_nothing_and_can_be_tried_again(gm, invite):
    open_board(gm)
    before, dialog = news(gm), gm.get_by_role("dialog")
    choose_picture(gm, FILES / "bad-not-a-picture.png")
    gm.get_by_label("Board's name").fill("The docks")
    press(gm, "Save")
    expect(dialog.locator(".error:not(:empty)")).to_contain_text("picture")
    assert news(gm) == before

    gm.get_by_label("Map", exact=True).set_input_files(PICTURE)
    gm.context.set_offline(True)
    press(gm, "Save")
    expect(dialog).to_contain_text("didn’t get through")
    gm.context.set_offline(False)
    press(gm, "Save")
    expect(gm.get_by_alt_text("The map")).to_be_visible()
    expect(gm.locator("#board h2")).to_have_text("The docks")


def test_the_gm_is_asked_before_anything_on_a_board_goes_for_good(gm, invite):
    open_board(gm)
    use(gm, "Pen")
    drag(gm, (100, 100), (200, 100))
    choose_picture(gm, PICTURE)
    press(gm, "Save")
    expect(gm.get_by_alt_text("The map")).to_be_visible()
    before = news(gm)

    choose_picture(gm, ANOTHER)
    gm.get_by_text("Wipe or delete").click()
    buttons = ("Save", "Remove the map", "Wipe all lines and labels", "Delete this board")
    with answering(gm, False) as asked:
        for button in buttons:
            press(gm, button)
    assert [question.split()[0] for question in asked] == ["Replace", "Remove", "Wipe", "Delete"]
    assert news(gm) == before

    old = before["boards"][0]["map"]["address"]
    press(gm, "Save")
    expect(gm.get_by_alt_text("The map")).not_to_have_attribute("src", old)
    press(gm, "Board settings")
    gm.get_by_text("Wipe or delete").click()
    press(gm, "Wipe all lines and labels")
    expect(gm.get_by_role("dialog")).to_be_hidden()
    assert (len(before["marks"]), news(gm)["marks"]) == (1, [])


def test_tokens_land_where_the_viewer_is_looking(phone):
    people.roll_character(phone, "Gorp")
    open_board(phone)
    for _ in range(3):
        swipe(phone, (middle(phone), [n - 300 for n in middle(phone)]))
        settled(phone)
    assert min(middle(phone)) > 700
    press(phone, "Tokens")
    press(phone, "Place them")
    expect(token(phone, "Gorp")).to_be_in_viewport()
    assert place_of(phone, "Gorp") == pytest.approx(middle(phone), abs=55)


def test_a_log_entry_does_not_resize_a_phones_board(gm, phone):
    open_board(phone)
    before = phone.locator(".stage").bounding_box()
    for text in ("/r 2d6 # short", "Long and wordy. " * 30):
        people.say(gm, text)
        expect(phone.locator("#ticker")).to_contain_text(text[-5:].strip())
        assert phone.locator(".stage").bounding_box() == before


def test_a_line_stays_straight_whatever_moves_the_board_meanwhile(gm, phone):
    open_board(phone)
    use(phone, "Pen")
    left, y = spot(phone, -250, 0)
    phone.mouse.move(left, y)
    phone.mouse.down()
    phone.mouse.move(left + 60, y, steps=5)
    people.say(gm, "/r 2d6 # meanwhile")
    expect(phone.locator("#ticker")).to_contain_text("meanwhile")
    phone.mouse.move(left + 120, y, steps=5)
    press(gm, "Pause the scene")
    expect(phone.locator("#notices .paused")).to_be_visible()
    phone.mouse.move(left + 180, y, steps=5)
    phone.mouse.up()
    open_board(gm)
    has_ink(gm, -200, 0)
    (line,) = news(gm)["marks"]
    assert {y for _, y, _ in line["shape"]["points"]} == {0}
    assert spot(phone, -250, 0) == pytest.approx((left, y), abs=1)


def test_the_gm_is_told_why_a_hidden_foes_token_stays_unseen(gm, phone):
    people.roll_character(phone, "Gorp")
    do(gm, "new_fight")
    do(gm, "add_foes", foe="level_1", choices={"name": "Bee"})
    do(gm, "add_foes", foe="level_1", hidden=True, choices={"name": "Lurker"})
    do(gm, "begin_fight")
    open_board(gm)
    press(gm, "Tokens")
    gm.get_by_label("Hidden from the players").check()
    press(gm, "Place them")
    why = gm.get_by_text("The players can’t see this token")
    token(gm, "Lurker").click()
    press(gm, "Show", gm.locator("#board"))
    expect(why).to_be_visible()
    token(gm, "Bee").click()
    expect(why).to_be_hidden()


def test_a_reload_keeps_the_gm_on_their_private_board(gm, invite):
    open_board(gm)
    do(gm, "new_board", name="The lair")
    for name in ("The lair", "The napkin (shown)"):
        gm.get_by_label("Which board").select_option(label=name)
        expect(gm.locator("#board h2")).to_have_text(name.removesuffix(" (shown)"))
        gm.reload()
        expect(gm.get_by_label("Which board").locator(":checked")).to_have_text(name)


def test_the_list_names_the_board_that_is_drawn_on_until_the_other_has_come(gm, invite):
    open_board(gm)
    do(gm, "new_board", name="The lair")
    which = gm.get_by_label("Which board")
    expect(which.locator("option")).to_have_count(2)
    gm.context.set_offline(True)
    which.select_option(label="The lair")
    expect(which.locator(":checked")).to_have_text("The napkin (shown)")
    gm.context.set_offline(False)
    expect(which.locator(":checked")).to_have_text("The lair")
