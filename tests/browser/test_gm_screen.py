"""The GM runs an evening with notes, foes and the fight beside the scene or the board."""

import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser import people
from tests.browser.people import hear, log, over, press, say, show
from tests.browser.sketching import do, open_board

pytestmark = pytest.mark.without_animation

NOTE = "The sacks hide 2d6+100 gold. Roll on [[Reaction]]. In the cellar: 2 root goblins."


def card(page, title):
    return page.locator(".index-card").filter(has=page.get_by_role("heading", name=title))


def titles(page):
    return page.locator(".index-card > .row h3")


def add_card(page, title, *ticked):
    press(page, "+ Card or clock")
    page.keyboard.type(title)
    for label in ticked:
        over(page).get_by_label(label, exact=True).check()
    press(page, "Add the card")
    expect(card(page, title)).to_be_visible()


def test_a_note_rolls_and_starts_a_fight_and_all_stay_in_view_with_the_board(trio):
    gm, pat, quinn = trio
    gm.set_viewport_size({"width": 1366, "height": 768})
    notes = show(gm, "Notes")
    press(gm, "New note")
    notes.get_by_label("Title").fill("The mill")
    notes.get_by_label("Text", exact=True).fill(NOTE)
    press(gm, "Save", notes)
    open_board(gm)
    hear(gm, "Only me")
    press(gm, "2d6+100")
    expect(log(gm)).to_contain_text("Only Gail sees this")
    hear(gm, "Everyone")
    press(gm, "Reaction")
    expect(log(pat)).to_contain_text("and then some")
    expect(log(pat)).not_to_contain_text("2d6+100")
    press(gm, "2 root goblins")
    press(gm, "Begin the fight")
    for each in (notes.get_by_text("The sacks"), gm.locator(".stage"), gm.locator("#round")):
        expect(each).to_be_in_viewport()

    pat.get_by_role("button", name="Your turn").click()
    pat.locator("#fight").get_by_role("button", name=re.compile("^Attack Root goblin")).tap()
    open_board(quinn)
    quinn.locator("#side #fight").get_by_role("button", name=re.compile("^Attack ")).click()
    press(gm, "Play the foes' turns")
    expect(show(gm, "Party")).to_contain_text("4/5")
    press(gm, "Add Root goblin to the fight", show(gm, "Foes"))
    expect(pat.locator("#fight")).to_contain_text("Root goblin C")
    press(gm, "Roll openly", show(gm, "Tables"))
    expect(log(quinn).get_by_text("and then some")).to_have_count(2)
    expect(show(gm, "Notes")).to_contain_text("The sacks")
    expect(gm.get_by_role("dialog")).to_have_count(0)

    press(gm, "More for Root goblin C")
    gm.get_by_text("Numbers and secrets").click()
    gm.get_by_role("dialog").get_by_label("Armor", exact=True).fill("3")
    gm.keyboard.press("Enter")
    expect(log(gm)).to_contain_text("Root goblin C: Armor 0 → 3.")


def test_a_gm_who_also_plays_switches_to_their_sheet(trio):
    gm, _, _ = trio
    expect(gm.locator("#side_tabs [aria-current=true]")).to_have_text("Notes")
    people.roll_character(gm, "Ash")
    show(gm, "Party").get_by_role("link", name="Moss").click()
    expect(gm.get_by_label("Name", exact=True)).to_have_value("Moss")
    gm.get_by_role("link", name="Back to Ash").click()
    expect(gm.get_by_label("Name", exact=True)).to_have_value("Ash")
    show(gm, "Foes")
    expect(show(gm, "Sheet").get_by_label("Name", exact=True)).to_be_visible()


def test_the_screen_passes_with_the_telling(gm, phone, invite, new_page):
    quinn = people.join(new_page(), invite, "Quinn")
    gm.get_by_role("button", name="Party").wait_for()
    show(gm, "Tables")
    do(gm, "pass_campaign", player=int(quinn.locator("#table").get_attribute("data-player")))
    expect(show(quinn, "Party")).to_be_visible()
    expect(gm.locator("#middle #party")).to_be_visible()
    expect(gm.locator("#tables")).to_contain_text("has not opened any tables")


def test_cards_are_added_ticked_moved_kept_shown_and_put_away(trio):
    gm, pat, quinn = trio
    show(pat, "Scene")
    add_card(pat, "The miller wakes", "Clock")
    add_card(quinn, "Find the ledger", "Progress track", "Keep past the scene")
    add_card(gm, "The cellar floods", "Boxes", "Secret")
    press(gm, "The cellar floods up")
    press(quinn, "More for The miller wakes")
    over(quinn).get_by_label("More about it").fill("He sleeps *lightly*")
    for page in (pat, gm):
        press(page, "The miller wakes up")
    expect(card(quinn, "The miller wakes")).to_contain_text("2 of 6")
    press(quinn, "Save", over(quinn))
    expect(card(pat, "The miller wakes").locator("em")).to_have_text("lightly")
    press(gm, "Undo", log(gm).locator(".entry", has_text="2 of 6"))
    expect(card(pat, "The miller wakes")).to_contain_text("1 of 6")
    assert "floods" not in pat.content() + quinn.content()

    press(gm, "Show", card(gm, "The cellar floods"))
    press(pat, "More for The cellar floods")
    press(pat, "← Earlier")
    expect(titles(quinn)).to_have_text(["The miller wakes", "The cellar floods", "Find the ledger"])
    press(pat, "Put away")
    do(gm, "new_scene", title="Outside")
    expect(titles(quinn)).to_have_text(["Find the ledger"])
    press(pat, "Cards put away")
    press(pat, "Bring back The cellar floods")
    expect(card(quinn, "The cellar floods")).to_contain_text("1 of 6")


def test_a_scene_takes_markdown_and_a_picture_that_is_drawn_or_uploaded(trio, tmp_path):
    gm, pat, _ = trio
    Image.new("RGB", (1200, 400), "green").save(wide := tmp_path / "wide.png")
    press(gm, "New scene")
    gm.get_by_label("Where are we?").fill("The grinding floor")
    gm.get_by_label("What is going on?").fill("Something is **grinding**.")
    press(gm, "Start this scene")
    show(pat, "Scene")
    expect(pat.locator("#scene strong")).to_have_text("grinding")
    picture, shapes = pat.get_by_alt_text("The scene's picture"), []
    for file in (None, wide):
        before = picture.get_attribute("src") if file else ""
        press(gm, "Picture", gm.locator("#scene"))
        gm.wait_for_function("() => customElements.get('portrait-editor')")
        if file:
            press(gm, "Upload")
            gm.locator("portrait-editor input[type=file]").first.set_input_files(file)
            expect(gm.get_by_role("img", name="Your picture")).to_be_visible()
        else:
            pad = gm.get_by_role("img", name="Drawing pad")
            pad.drag_to(pad, source_position={"x": 30, "y": 30})
        press(gm, "Save picture")
        expect(gm.get_by_role("dialog")).to_be_hidden()
        expect(picture).not_to_have_attribute("src", before)
        shapes.append(
            picture.evaluate("async (e) => (await e.decode(), e.naturalWidth / e.naturalHeight)")
        )
    assert shapes == [1, 3]


def test_one_control_says_who_hears_and_as_whom_and_entries_have_faces(trio):
    gm, pat, quinn = trio
    expect(pat.locator("#hearing")).to_have_text("To everyone as Pat")
    people.speak_as(pat, "Bramble")
    hear(pat, "The GM and me")
    expect(pat.locator("#hearing")).to_have_text("To the GM as Bramble")
    say(pat, "I pocket the key")
    entry = log(gm).locator(".entry.secret", has_text="I pocket the key")
    portrait = pat.locator("#sheet .head img").get_attribute("src")
    expect(entry.locator(".speaker")).to_have_attribute("src", portrait)
    hear(pat, "Everyone")
    say(pat, "Nothing here")
    expect(log(quinn)).to_contain_text("Bramble (Pat) Nothing here")
    assert "pocket" not in quinn.content()


def test_what_is_being_written_on_a_card_overwrites_nothing_and_is_never_lost(trio):
    gm, _, quinn = trio
    add_card(gm, "Smoke")
    press(quinn, "More for Smoke")
    text = card(quinn, "Smoke").get_by_label("More about it")
    text.fill("Thick")
    number = card(gm, "Smoke").get_attribute("id").removeprefix("card-on-")
    do(gm, "edit_card", card=number, text="Thin")
    expect(card(quinn, "Smoke").locator(".prose")).to_have_text("Thin")
    press(quinn, "Save", over(quinn))
    expect(quinn.locator("#unsent textarea")).to_have_value("Thin")
    text.fill("Thick and green")
    do(gm, "new_scene", title="Outside")
    expect(quinn.locator("#unsent textarea")).to_have_count(2)
    kept = quinn.locator("#unsent textarea").evaluate_all("(all) => all.map((e) => e.value)")
    assert sorted(kept) == ["Thick and green", "Thin"]


def test_words_for_a_card_outlast_a_reload_unless_they_were_saved(gm, invite):
    add_card(gm, "Smoke")
    press(gm, "More for Smoke")
    over(gm).get_by_label("More about it").fill("Thick")
    press(gm, "Save", over(gm))
    expect(card(gm, "Smoke").locator(".prose")).to_have_text("Thick")
    press(gm, "+ Card or clock")
    over(gm).get_by_label("More about it").fill("A bell rings below")
    gm.reload()
    expect(gm.locator("#unsent textarea")).to_have_value("A bell rings below")


@pytest.mark.parametrize("is_offline", [True, False])
def test_words_on_a_card_outlast_anothers_though_the_cursor_has_left_them(trio, is_offline):
    gm, _, quinn = trio
    add_card(gm, "Smoke")
    press(quinn, "More for Smoke")
    quinn.context.set_offline(is_offline)
    text = card(quinn, "Smoke").get_by_label("More about it")
    text.fill("Thick")
    press(quinn, "Save", over(quinn)) if is_offline else text.blur()
    number = card(gm, "Smoke").get_attribute("id").removeprefix("card-on-")
    do(gm, "edit_card", card=number, text="Thin")
    quinn.context.set_offline(False)
    expect(card(quinn, "Smoke").locator(".prose")).to_have_text("Thin")
    expect(quinn.locator("#unsent textarea")).to_have_count(int(is_offline))
    expect(text).to_have_value("Thick")
