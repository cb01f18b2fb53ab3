import re

import pytest
from playwright.sync_api import expect

from tests.browser import people
from tests.browser.people import log, numbers, open_tool, press, say, show
from tests.browser.sketching import do


def last_entry(page):
    return log(page).locator(".entry").last


def test_a_phone_rolls_saves_and_repeats_with_no_typing(gm, phone):
    for key in ("Dice", "d6", "d6", "d20", "+1", "+1"):
        press(phone, key)
    expect(phone.get_by_label("Message", exact=True)).to_have_value("/r 2d6+1d20+2")
    expect(phone.locator("#odds")).to_contain_text("5 to 34, 19.5 on average")
    press(phone, "Save this roll")
    press(phone, "Send")
    press(phone, "2d6+1d20+2")
    expect(log(phone).locator(".total")).to_have_count(2)
    press(phone, "Again", last_entry(phone))
    expect(log(gm).locator(".total")).to_have_count(3)
    assert (
        log(gm).locator(".total").all_inner_texts()
        == log(phone).locator(".total").all_inner_texts()
    )


def test_the_chat_box_keeps_what_was_typed(gm, invite):
    box = gm.get_by_label("Message", exact=True)
    say(gm, "😀 [[2d6zz]]")
    expect(gm.get_by_role("alert").filter(has_text="“zz” means nothing")).to_be_visible()
    assert box.evaluate("(b) => b.value.slice(b.selectionStart, b.selectionEnd)") == "zz"
    say(gm, "first")
    box.fill("half a tho")
    box.press("ArrowUp")
    expect(box).to_have_value("first")
    box.press("ArrowDown")
    expect(box).to_have_value("half a tho")


def test_enter_that_confirms_japanese_input_sends_nothing(gm, invite):
    box, keyboard = gm.get_by_label("Message", exact=True), gm.context.new_cdp_session(gm)
    box.focus()
    keyboard.send(
        "Input.imeSetComposition", {"text": "こん", "selectionStart": 2, "selectionEnd": 2}
    )
    box.press("Enter")
    expect(box).to_have_value("こん")
    say(gm, "done")
    expect(log(gm).locator(".entry")).to_have_text([re.compile("done")])


def test_the_log_stays_put_while_others_roll(gm, phone):
    for n in range(14):
        say(gm, f"/r 2d6 # roll {n}")
    expect(log(phone)).to_contain_text("roll 13")
    scroll = "s.onscroll = () => s.scrollTop === 50 && done(); s.scrollTop = 50"
    phone.locator("#scroller").evaluate(f"(s) => new Promise((done) => {{ {scroll} }})")
    say(gm, "/r d20 # the newest")
    expect(log(phone)).to_contain_text("the newest")
    assert phone.locator("#scroller").evaluate("(s) => s.scrollTop") == 50
    phone.get_by_role("button", name="Jump to newest").click()
    expect(last_entry(phone)).to_be_in_viewport()
    assert numbers(phone) == numbers(gm)


def test_the_switch_hides_sheet_rolls_until_the_gm_reveals_them(gm, phone):
    people.roll_character(phone, "Gorp")
    people.hear(phone, "The storyteller: I roll blind")
    phone.reload()
    expect(phone.locator("#hearing")).to_contain_text("blind")
    people.open_move(phone, "Check").get_by_role("button", name="Roll under").click()
    expect(last_entry(phone)).to_contain_text("Pat rolled.")
    expect(last_entry(phone).locator(".die")).to_have_count(0)
    press(gm, "Reveal")
    expect(last_entry(phone)).to_contain_text("Revealed by Gail")
    expect(last_entry(phone).locator(".die")).to_have_count(2)


@pytest.mark.causes_errors("404.*/updates/", "WebSocket.*403")
def test_a_whisper_to_someone_who_has_left_is_not_said_aloud(gm, phone):
    people.hear(gm, "Pat")
    say(gm, "psst")
    expect(last_entry(phone)).to_contain_text("Whispered to Pat")
    open_tool(phone, "Campaign")
    press(phone, "Leave the campaign")
    expect(log(gm)).to_contain_text("Pat leaves")
    say(gm, "the butler did it")
    expect(gm.get_by_text("That player is not at this table.")).to_be_visible()
    # Chromium may never answer if it is closed on the way there.
    phone.wait_for_url(lambda url: "/campaigns/" not in url)


def test_a_requested_check_is_rolled_with_real_dice(gm, phone):
    people.roll_character(phone, "Gorp")
    open_tool(gm, "House rules")
    gm.get_by_role("checkbox", name="Real dice").check()
    press(gm, "Save", gm.get_by_role("dialog"))
    show(phone, "Log")
    press(phone, "Dice")
    press(phone, "I roll real dice")
    open_tool(gm, "Ask for a roll")
    gm.get_by_label("What for").fill("Sneak past the bees")
    press(gm, "Ask")
    expect(phone).to_have_title(re.compile("A roll is waiting"))
    notices = phone.locator("#notices")
    notices.get_by_role("radio", name="BAD").check()
    notices.get_by_role("button", name="Roll under").click()
    expect(notices).to_contain_text("Roll 2d6 for Gorp")
    phone.reload()
    for key in ("1", "1", "Enter"):
        press(phone, key, notices)
    for page in (gm, phone):
        expect(last_entry(page)).to_contain_text(re.compile("bees.*BAD.*2, under.*Real dice", re.S))


def test_the_gm_pastes_a_table_rolls_on_it_and_finds_the_result(gm, phone):
    tables = show(gm, "Tables")
    tables.get_by_text("New tables").click()
    tables.get_by_label("Name").fill("Road")
    tables.get_by_label("Entries").fill("1-2 Angry bees\n2-4 More bees")
    press(gm, "Save table")
    expect(tables).to_contain_text("Lines 1 and 2 both cover 2")
    tables.get_by_label("Entries").fill("1-2 Angry bees\n3-4 More bees")
    press(gm, "Save table")
    tables.get_by_role("listitem").filter(has_text="Road").get_by_text("Roll openly").click()
    expect(last_entry(phone)).to_contain_text("bees")
    show(phone, "Log")
    press(phone, "Search")
    phone.get_by_label("Words").fill("BEES")
    expect(phone.get_by_role("region", name="Results").locator(".entry")).to_have_count(1)


def test_a_chapter_is_looked_over_saved_and_opened_to_the_players(gm, phone):
    chapter = "## Weather\n2-6 **Rain** of [[Beasts]]\n7-12 **Hail** of [[Beasts]]\n"
    chapter += "## Beasts\n1 d4 frogs\n2 d4 eels\n## Prices\n1. Rope\n2. Lamp\n"
    tables = show(gm, "Tables")
    tables.get_by_text("New tables").click()
    file = {"name": "wilds.md", "mimeType": "text/markdown", "buffer": chapter.encode()}
    tables.get_by_label("Or open a file").set_input_files(file)
    tables.get_by_text("2d6, 2 rows").click()
    expect(tables.get_by_role("row", name="2–6")).to_contain_text("42%")
    tables.get_by_label("Save Prices").uncheck()
    press(gm, "Save the ticked tables")
    expect(tables.get_by_role("button", name="Edit")).to_have_count(2)

    press(gm, "Edit Weather")
    tables.get_by_text("Correct how it is read").click()
    tables.get_by_label("Dice", exact=True).fill("d4+d8")
    expect(tables.get_by_role("row", name="2–6")).to_contain_text("44%")
    press(gm, "Save table")
    press(gm, "Edit Weather")
    press(gm, "Open it to the players")
    expect(tables).to_contain_text("The players can read")

    say(phone, "/t weather")
    expect(last_entry(phone)).to_contain_text(re.compile("(Rain|Hail) of d4"))
    expect(last_entry(phone).locator("strong")).to_be_visible()
    last_entry(phone).get_by_role("button", name="Roll d4").click()
    expect(last_entry(gm)).to_contain_text(re.compile("1d4.*Weather", re.S))


def test_a_repeated_roll_is_one_entry(gm, phone):
    say(phone, "6#4d6 drop lowest")
    expect(last_entry(gm).locator(".total")).to_have_count(6)


def test_a_whispered_roll_is_made_again_for_the_same_two(gm, phone):
    people.hear(gm, "Pat")
    say(gm, "/r 1d20")
    show(phone, "Log")
    expect(last_entry(phone)).to_contain_text("Whispered to Pat")
    press(phone, "Again", last_entry(phone))
    expect(last_entry(gm)).to_contain_text("Whispered to Gail")


def test_each_line_that_is_refused_after_a_while_offline_is_kept(phone):
    show(phone, "Log")
    phone.context.set_offline(True)
    for words in ("one", "two", "three"):
        say(phone, f"/w Nobody {words}")
    phone.context.set_offline(False)
    expect(phone.locator("#unsent textarea")).to_have_count(2, timeout=30_000)
    kept = phone.locator("#message, #unsent textarea").evaluate_all("all => all.map(t => t.value)")
    assert sorted(kept) == ["/w Nobody one", "/w Nobody three", "/w Nobody two"]


def test_headings_among_search_results_do_not_overlap(gm, phone):
    for _ in range(4):
        do(gm, "start_session")
        do(gm, "end_session")
    show(phone, "Log")
    press(phone, "Search")
    expect(phone.locator("#found .is-heading")).to_have_count(8)
    spills = "all => all.filter(each => each.scrollHeight > each.clientHeight + 1).length"
    assert phone.locator("#found > *").evaluate_all(spills) == 0
