"""Drawing and uploading a portrait, with a mouse, a finger and a stylus."""

import base64

import pytest
from playwright.sync_api import expect

from sheets.pictures.decode import MAX_BYTES
from sheets.pictures.drawing import MAX_POINTS
from tests.browser.people import press, roll_character, show
from tests.sheets.pictures.samples import FILES, colour_at, is_red, is_white, opened, sample, saved

pytestmark = pytest.mark.without_animation

ACROSS = ((0.2, 0.5), (0.8, 0.5))
DOWN = ((0.3, 0.1), (0.3, 0.9))


@pytest.fixture
def desktop(gm, invite):
    return at_the_editor(gm)


@pytest.fixture
def phone(phone):
    return at_the_editor(phone)


def at_the_editor(page):
    roll_character(page, "Gorp")
    open_editor(page)
    return page


def open_editor(page):
    press(page, "Draw or upload a portrait")
    expect(part(page, "pad")).to_be_visible()


def save(page):
    """Returns the new portrait, once the sheet shows it."""
    old = on_the_sheet(page).get_attribute("src")
    press(page, "Save portrait")
    expect(page.locator("portrait-editor")).to_be_hidden()
    expect(on_the_sheet(page)).not_to_have_attribute("src", old)
    return portrait(page)


def on_the_sheet(page):
    return page.get_by_label("Draw or upload a portrait").locator("img")


def portrait(page):
    return opened(page.request.get(on_the_sheet(page).evaluate("(image) => image.src")).body())


def part(page, name):
    return page.locator(f"portrait-editor [data-part={name}]")


def path_over(element, start, end, steps=12):
    """Places on the screen, along a line between two places given as fractions of the element."""
    box = element.bounding_box()
    return [
        {
            "x": box["x"] + box["width"] * (start[0] + (end[0] - start[0]) * step / steps),
            "y": box["y"] + box["height"] * (start[1] + (end[1] - start[1]) * step / steps),
        }
        for step in range(steps + 1)
    ]


def drag(element, start, end):
    mouse = element.page.mouse
    first, *rest = path_over(element, start, end)
    mouse.move(**first)
    mouse.down()
    for place in rest:
        mouse.move(**place)
    mouse.up()


def swipe(element, start, end):
    """Playwright can only tap, so a moving finger goes through Chromium's own protocol."""
    chromium = element.page.context.new_cdp_session(element.page)
    first, *rest = path_over(element, start, end)
    steps = [("touchStart", [first]), *(("touchMove", [place]) for place in rest), ("touchEnd", [])]
    for kind, fingers in steps:
        chromium.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})


def press_stylus(element, start, end, force):
    chromium = element.page.context.new_cdp_session(element.page)
    stylus = {"pointerType": "pen", "button": "left", "buttons": 1, "force": force}
    first, *rest = path_over(element, start, end)
    moves = [("mouseMoved", place) for place in rest]
    for kind, place in [("mousePressed", first), *moves, ("mouseReleased", rest[-1])]:
        chromium.send("Input.dispatchMouseEvent", {"type": kind, **place, **stylus})


def choose(page, file):
    press(page, "Upload")
    with page.expect_file_chooser() as chooser:
        press(page, "Choose file")
    chooser.value.set_files(file)


def made_up_file(data):
    return {"name": "picture.png", "mimeType": "image/png", "buffer": data}


def is_ink(colour):
    return max(colour) < 70


def test_a_mouse_draws_in_colour_and_erases(desktop):
    pad = part(desktop, "pad")
    desktop.get_by_label("Red", exact=True).check()
    drag(pad, *ACROSS)
    desktop.get_by_label("Eraser").check()
    drag(pad, *DOWN)
    picture = save(desktop)
    assert is_red(colour_at(picture, 0.6, 0.5))
    assert is_white(colour_at(picture, 0.3, 0.5))


def test_a_finger_draws_without_scrolling(phone):
    phone.set_viewport_size({"width": 360, "height": 420})  # So that there is room to scroll.
    pad = part(phone, "pad")
    before = pad.bounding_box()
    swipe(pad, *reversed(DOWN))
    assert pad.bounding_box() == before
    assert is_ink(colour_at(save(phone), 0.3, 0.2))


def test_a_stylus_pressed_harder_draws_wider(desktop):
    desktop.get_by_label("Thick").check()
    press_stylus(part(desktop, "pad"), (0.1, 0.3), (0.9, 0.3), force=0.1)
    press_stylus(part(desktop, "pad"), (0.1, 0.7), (0.9, 0.7), force=0.9)
    picture = save(desktop)
    assert is_ink(colour_at(picture, 0.5, 0.3))
    assert is_white(colour_at(picture, 0.5, 0.33))
    assert is_ink(colour_at(picture, 0.5, 0.73))


def test_undo_and_redo_step_through_strokes_and_clearing(desktop):
    drag(part(desktop, "pad"), *ACROSS)
    drag(part(desktop, "pad"), *DOWN)
    press(desktop, "Clear")
    for _ in range(3):
        desktop.keyboard.press("Control+z")
    expect(part(desktop, "undo")).to_be_disabled()
    part(desktop, "redo").click()
    picture = save(desktop)
    assert is_ink(colour_at(picture, 0.6, 0.5))
    assert is_white(colour_at(picture, 0.3, 0.2))


def test_a_draft_survives_a_reload(desktop):
    drag(part(desktop, "pad"), *ACROSS)
    desktop.reload()
    open_editor(desktop)
    expect(part(desktop, "status")).to_contain_text("hadn’t saved")
    before = part(desktop, "pad").bounding_box()
    drag(part(desktop, "pad"), *DOWN)
    expect(part(desktop, "status")).to_be_empty()
    assert part(desktop, "pad").bounding_box() == before
    assert is_ink(colour_at(save(desktop), 0.6, 0.5))


def test_a_saved_drawing_can_be_continued(desktop):
    press(desktop, "Stick figure")
    save(desktop)
    open_editor(desktop)
    expect(part(desktop, "undo")).to_be_disabled()  # It came from the server, not from a draft.
    drag(part(desktop, "pad"), *DOWN)
    picture = save(desktop)
    assert is_ink(colour_at(picture, 0.5, 0.6))
    assert is_ink(colour_at(picture, 0.3, 0.2))


def test_a_drawing_says_when_it_is_full_and_still_saves(desktop):
    points = [[100 + step % 800, 100, 50] for step in range(MAX_POINTS - 10)]
    character = desktop.locator("portrait-editor").get_attribute("data-character")
    desktop.evaluate(
        "([key, strokes]) => localStorage.setItem(key, JSON.stringify(strokes))",
        [
            f"napkin:portrait-draft:{character}",
            [{"colour": "#000000", "size": 8, "points": points}],
        ],
    )
    desktop.reload()
    open_editor(desktop)
    drag(part(desktop, "pad"), (0.9, 0.9), (0.9, 0.9))
    expect(part(desktop, "status")).to_contain_text("nearly full")
    drag(part(desktop, "pad"), *ACROSS)
    expect(part(desktop, "status")).to_contain_text("is full")
    assert is_ink(colour_at(save(desktop), 0.3, 0.5))


def test_a_save_that_fails_keeps_the_drawing(desktop):
    drag(part(desktop, "pad"), *ACROSS)
    desktop.context.set_offline(True)
    press(desktop, "Save portrait")
    expect(part(desktop, "error")).to_contain_text("Check your connection")
    desktop.context.set_offline(False)
    assert is_ink(colour_at(save(desktop), 0.6, 0.5))


def test_a_photo_of_paper_is_whitened_turned_and_cropped(desktop):
    choose(desktop, FILES / "ok-dim-photo-of-paper.jpg")
    desktop.get_by_label("It's a drawing on paper").check()
    expect(part(desktop, "busy")).to_be_hidden()
    drag(part(desktop, "frame"), (0.98, 0.98), (0.48, 0.48))  # By its corner, to the sun's quarter.
    press(desktop, "Rotate")
    shown = opened(part(desktop, "frame").screenshot())
    picture = save(desktop)
    assert picture.size == (200, 200)
    for version in (shown, picture):
        assert is_red(colour_at(version, 0.62, 0.38))
        assert is_white(colour_at(version, 0.1, 0.1))


def test_a_heic_is_cropped_by_finger(phone):
    choose(phone, FILES / "ok-phone.heic")
    phone.get_by_label("Crop size").fill("40")
    swipe(part(phone, "frame"), (0.5, 0.5), (-0.3, -0.3))
    assert is_red(colour_at(save(phone), 0.5, 0.5))


def test_a_tight_crop_by_keyboard_of_a_big_photo_is_sharp(desktop):
    photo = opened(sample("ok-cmyk-scan.jpg")).convert("RGB").resize((3200, 3200))
    choose(desktop, made_up_file(saved(photo, "JPEG")))
    desktop.get_by_label("Crop size").fill("25")
    for key in ["ArrowLeft", "ArrowUp"] * 15:
        part(desktop, "frame").press(key)
    picture = save(desktop)
    assert picture.size == (768, 768)
    assert is_red(colour_at(picture, 0.5, 0.5))


@pytest.mark.parametrize("gesture", ["drop", "paste"])
def test_a_picture_can_be_dropped_or_pasted(desktop, gesture):
    part(desktop, "pad").evaluate(
        """(pad, [gesture, base64]) => {
          const data = new DataTransfer();
          data.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt())], "me"));
          const Kind = gesture === "drop" ? DragEvent : ClipboardEvent;
          const details = { bubbles: true, dataTransfer: data, clipboardData: data };
          pad.dispatchEvent(new Kind(gesture, details));
        }""",
        [gesture, base64.b64encode(sample("ok-transparent.png")).decode()],
    )
    expect(part(desktop, "frame")).to_be_visible()
    assert is_red(colour_at(save(desktop), 0.19, 0.19))


@pytest.mark.causes_errors("400.*/preview/")
def test_a_bad_file_says_why_and_leaves_the_old_portrait(desktop, tmp_path):
    press(desktop, "Stick figure")
    before = save(desktop)
    open_editor(desktop)
    (tmp_path / "huge.jpg").write_bytes(bytes(MAX_BYTES + 1))
    for file, reason in [
        (FILES / "bad-cut-short.jpg", "damaged"),
        (FILES / "bad-400-megapixels.png", "100 megapixels"),
        (FILES / "bad-not-a-picture.png", "not a picture"),
        (made_up_file(b""), "empty"),
        (tmp_path / "huge.jpg", "25 MB"),
    ]:
        choose(desktop, file)
        expect(part(desktop, "error")).to_contain_text(reason)
    press(desktop, "Save portrait")
    expect(part(desktop, "error")).to_have_text("Choose a picture first.")
    desktop.reload()
    assert portrait(desktop).tobytes() == before.tobytes()


def test_saving_an_npcs_portrait_keeps_what_was_being_typed(gm, invite):
    show(gm, "Foes")
    gm.get_by_label("New NPC's name").fill("Queen Bee")
    press(gm, "Add")
    notes, face = gm.locator("#npc-about"), gm.locator("#foes img.portrait")
    notes.fill("Wants honey")
    doodle = face.get_attribute("src")
    press(gm, "Change the portrait")
    expect(part(gm, "pad")).to_be_visible()
    gm.wait_for_function("() => customElements.get('portrait-editor')")
    press(gm, "Stick figure")
    press(gm, "Save portrait")
    expect(notes).to_have_value("Wants honey")
    expect(face).not_to_have_attribute("src", doodle)
