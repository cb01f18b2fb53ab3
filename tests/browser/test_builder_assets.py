"""A Datasworn file, from the builder to a phone's sheet."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser import people
from tests.browser.nights.night import Night

FILE = Path(__file__).parents[1] / "sessions" / "lanterns.json"


def test_a_player_picks_and_reads_an_asset_that_the_owner_brought(gm, new_page):
    invite = people.start_campaign(gm, "The marsh", "Ironsworn")
    gm.goto(f"{gm.url.partition('?')[0]}game/")
    gm.get_by_text("Files, and other games").click()
    gm.get_by_role("link", name="Add assets from a Datasworn file").click()
    gm.get_by_label("A Datasworn file").set_input_files(FILE)
    people.press(gm, "Read the file")
    gm.get_by_label("CC BY-NC-SA 4.0").uncheck()
    people.press(gm, "Add the ticked assets")
    expect(gm.get_by_text("Added 1 asset to Assets")).to_be_visible()
    people.press(gm, "Put it in play")
    people.is_live(gm)

    pat = people.join(new_page(people.PHONE), invite, "Pat")
    Night(gm, pat, pat).step_by_step(pat, "Runa", {"Asset 1 of 3": {"Heron": True}})
    pat.locator("#sheet").get_by_role("button", name="Heron").first.click()
    expect(people.over(pat)).to_contain_text("Patient: Add +1 to Resupply by fishing.")
