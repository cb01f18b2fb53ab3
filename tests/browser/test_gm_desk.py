"""A GM on a desktop runs the desk for Pat, on a phone, and Quinn, in another time zone."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import people
from tests.browser.people import log, open_tool, press, roll_character, say, show
from tests.browser.sketching import do
from tests.sessions.desk.helpers import PICTURE

pytestmark = pytest.mark.without_animation


@pytest.fixture
def quinn(new_page, invite):
    page = new_page(timezone_id="Asia/Tokyo", locale="en-GB")
    return people.join(page, invite, "Quinn")


def dialog(page):
    return page.locator("#dialog")


def close(page):
    press(page, "Close", dialog(page))


def pick(page, name):
    page.locator("#notes").get_by_role("button", name=name).click()


def unfold(page, text):
    page.locator("summary", has_text=text).click()


def overhear(page):
    """All the text and addresses that reach this browser from now on."""
    frames, responses = [], []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))
    # Not "requestfinished", which may come after the page shows the answer.
    page.on("response", lambda response: responses.append(response))
    page.reload()
    people.is_live(page)
    ours = lambda: [each for each in responses if "/campaigns/" in each.url]  # noqa: E731
    return lambda: " ".join([*frames, *(f"{each.url} {each.body()}" for each in ours())])


def test_notes_handouts_the_journal_and_lines(gm, phone, quinn):
    heard = overhear(quinn)
    show(gm, "Notes")
    press(gm, "New note")
    gm.get_by_label("Title").fill("The smuggler's letter")
    gm.get_by_label("Text").fill("Meet me at **midnight**. ![x](https://example.com/x.png)")
    gm.get_by_label("Add a picture").set_input_files(PICTURE)
    gm.wait_for_function("() => document.getElementById('note-text').value.includes('picture:')")
    gm.get_by_role("radio", name="Chosen").check()
    gm.locator("#notes").get_by_role("checkbox", name="Pat").check()
    gm.reload()
    show(gm, "Notes")
    press(gm, "New note")
    expect(gm.get_by_label("Title")).to_have_value("The smuggler's letter")
    press(gm, "Save", gm.locator("#notes"))
    expect(gm.locator("#notes").locator("strong")).to_have_text("midnight")
    press(gm, "Back to the list")
    gm.get_by_label("Words to find").fill("dawn")
    expect(gm.locator("#notes")).to_contain_text("Nothing found")
    gm.get_by_label("Words to find").fill("MIDNIGHT")
    pick(gm, "The smuggler's letter")

    show(phone, "Notes")
    press(phone, "Journal")
    press(phone, "New entry")
    phone.get_by_label("Title").fill("Day one")
    phone.get_by_label("Text").fill("We were framed")
    press(gm, "Show now")
    handout = phone.locator("#handout")
    expect(handout.locator("strong")).to_have_text("midnight")
    expect(handout.locator("img")).not_to_have_js_property("naturalWidth", 0)
    press(phone, "Close", handout)
    expect(phone.get_by_label("Text")).to_have_value("We were framed")
    press(phone, "Save", phone.locator("#notes"))
    expect(phone.locator("#notes").get_by_role("heading")).to_have_text("Day one")
    press(phone, "Back to the list")
    press(phone, "New entry")
    expect(phone.get_by_label("Title")).to_have_value("")

    open_tool(phone, "Lines and veils")
    phone.get_by_label("Topic").fill("Spiders")
    press(phone, "Add a line")
    expect(quinn.locator("#tools")).to_contain_text("veils (1)")
    show(quinn, "Notes")
    press(quinn, "Journal")
    pick(quinn, "Day one")
    expect(quinn.locator("#notes")).to_contain_text("We were framed")
    assert "framed" in heard()
    assert not any(secret in heard() for secret in ("smuggler", "midnight", ".webp"))


def test_the_party_npcs_a_prepared_fight_and_the_next_session(gm, phone, quinn):
    roll_character(phone, "Gorp")
    show(gm, "Foes")
    gm.get_by_label("New NPC's name").fill("Queen Bee")
    gm.get_by_label("Start from").select_option("level_3")
    press(gm, "Add")
    gm.get_by_label("Maximum HP").fill("17")
    press(gm, "Save", gm.locator("#foes"))
    expect(gm.locator("#foes")).to_contain_text("17 HP")
    press(gm, "Fights")
    gm.get_by_label("New fight's name").fill("The hive")
    press(gm, "Add")
    press(gm, "Add foes")
    expect(gm.locator("#foes")).to_contain_text("Gorp falls", timeout=30_000)
    press(gm, "Back to the list")
    roll_character(quinn, "Wizzo")
    assert "Queen Bee" not in phone.content()
    press(gm, "Start")
    show(phone, "Scene")
    expect(phone.locator(".combatants > li")).to_contain_text(["Gorp", "Wizzo", "Queen Bee"])

    show(gm, "Party")
    unfold(gm, "Damage, heal or reward")
    gm.get_by_label("How much").fill("4")
    gm.get_by_label("Of what").select_option("xp")
    press(gm, "+ Give")
    expect(log(phone)).to_contain_text("Gorp 0 → 4, Wizzo 0 → 4")
    expect(gm.locator("#party .member")).to_contain_text(["XP 4", "XP 4"])
    people.speak_as(gm, "Queen Bee")
    say(gm, "Bzz")
    expect(log(quinn)).to_contain_text("Queen Bee (Gail) Bzz")

    open_tool(gm, "Sessions")
    unfold(gm, "Plan the next session")
    local = gm.evaluate("new Date('2100-03-01T18:00Z').toLocaleString('sv').slice(0, 16)")
    gm.get_by_label("When").fill(local.replace(" ", "T"))
    press(gm, "Set the time")
    expect(quinn.locator("#tools time")).to_contain_text("2 March at 03:00")
    open_tool(phone, "Sessions")
    with phone.expect_download() as download:
        phone.get_by_role("link", name="Add to calendar").tap()
    assert "DTSTART:21000301T180000Z" in Path(download.value.path()).read_text()


def test_a_blow_at_some_of_the_party_leaves_out_one_who_joins_meanwhile(gm, phone, quinn):
    roll_character(gm, "Nib")
    roll_character(phone, "Gorp")
    show(gm, "Party")
    unfold(gm, "Damage, heal or reward")
    whom = gm.get_by_role("group", name="Whom")
    whom.get_by_label("Nib").uncheck()
    roll_character(quinn, "Wizzo")
    expect(whom).to_contain_text("Wizzo")
    expect(whom.locator("label:has(:checked)")).to_have_text(["Gorp"])


def test_roles_passing_on_and_archiving(gm, phone, quinn):
    open_tool(gm, "Campaign")
    unfold(gm, "Pat")
    press(gm, "Spectator")
    expect(phone.get_by_text("You are watching.")).to_be_visible()
    expect(phone.get_by_label("Message", exact=True)).to_be_hidden()
    press(phone, "Pause the scene")
    expect(quinn.locator(".paused")).to_be_visible()
    unfold(gm, "Quinn")
    press(gm, "Co-GM")
    expect(quinn.get_by_role("button", name="Ask for a roll")).to_be_visible()
    expect(gm.locator("summary", has_text="Quinn")).to_contain_text("Co-GM")
    unfold(gm, "Quinn")
    press(gm, "Pass the campaign on")
    expect(gm.get_by_role("button", name="Leave the campaign")).to_be_visible()
    open_tool(quinn, "Campaign")
    press(quinn, "Archive")
    expect(phone.get_by_text("It can be read, but not changed.")).to_be_visible()
    expect(quinn.locator("#scene").get_by_role("button")).to_have_count(0)


def test_a_campaign_moves_by_file_and_a_player_follows_it(gm, phone, new_page, tmp_path):
    roll_character(phone, "Gorp")
    say(phone, "/selfroll d6 # only Pat")
    say(phone, "/r 2d6 # for all")
    expect(log(gm)).to_contain_text("for all")
    open_tool(gm, "Campaign")
    press(gm, "Export")
    expect(dialog(gm)).to_contain_text("Other people's whispers")
    with gm.expect_download() as download:
        gm.get_by_role("link", name="Download the file").click()
    download.value.save_as(file := tmp_path / "jail.napkin")
    close(gm)
    gm.get_by_role("link", name="Home").click()
    gm.get_by_role("link", name="Import a campaign").click()
    gm.get_by_label("Campaign file").set_input_files(file)
    press(gm, "Import")
    moved = new_page(people.PHONE)
    moved.goto(gm.get_by_label("Link for Pat").input_value())
    close(gm)
    press(moved, "Claim the seat")
    expect(moved.get_by_label("Name", exact=True)).to_have_value("Gorp")
    expect(log(moved)).to_contain_text("for all")
    expect(log(moved)).not_to_contain_text("only Pat")

    phone.get_by_role("link", name="Home").tap()
    phone.get_by_role("link", name="Account").tap()
    phone.get_by_role("link", name="Delete my account").tap()
    with phone.expect_download() as download:
        phone.get_by_role("link", name="Download your data").tap()
    assert download.value.suggested_filename == "my-napkin-data.zip"
    phone.get_by_label("Type your name").fill("Pat")
    press(phone, "Delete my account for good")
    expect(phone.get_by_text("Your account is deleted.")).to_be_visible()


def test_a_saved_change_to_an_npc_does_not_come_back_as_a_draft(gm, invite):
    do(gm, "new_npc", name="Jailer")
    show(gm, "Foes").get_by_text("Jailer").first.click()
    gm.locator(".npc-fields input[type=number]").first.fill("7")
    press(gm, "Save")
    show(gm, "Foes").get_by_text("Jailer").first.click()
    expect(gm.locator(".npc-fields input[type=number]").first).to_have_value("7")
    expect(gm.locator("[data-restored]")).to_be_hidden()
