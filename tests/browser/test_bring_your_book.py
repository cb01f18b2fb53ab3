from playwright.sync_api import expect

from tests.browser import people
from tests.browser.people import press
from tests.sessions.desk.test_pasting import BOOK
from tests.sheets.test_kettlewright import FILE


def test_a_gm_corrects_a_paste_keeps_it_with_a_double_tap_and_undoes_it(gm):
    people.start_campaign(gm, "Game night", "Cairn")
    foes = people.show(gm, "Foes")
    press(gm, "Paste from a book")
    foes.get_by_label("Monsters").fill(BOOK)
    press(gm, "Read them")
    expect(foes).to_contain_text("No line of stats")
    press(gm, "Change the text")
    expect(foes.get_by_label("Monsters")).to_have_value(BOOK.lstrip())
    foes.get_by_label("Monsters").fill(BOOK.replace("It has no body.", "1 HP, 1 STR, 9 DEX, 9 WIL"))
    press(gm, "Read them")
    gm.get_by_role("button", name="Keep 3 foes").dblclick()
    expect(foes.locator(".tile")).to_have_count(3)
    press(gm, "Undo", people.log(gm).locator(".entry", has_text="3 foes are kept"))
    expect(people.log(gm)).to_contain_text("Undone")
    expect(people.show(gm, "Foes").locator(".tile")).to_have_count(0)


def test_a_player_sees_how_a_kettlewright_file_was_read_and_then_plays_it(gm, new_page):
    pat = people.join(new_page(people.PHONE), people.start_campaign(gm, "Night", "Cairn"), "Pat")
    people.show(pat, "Sheet")
    pat.get_by_role("link", name="Import a file").click()
    pat.get_by_label("Sheet file").set_input_files(FILE)
    press(pat, "Import")
    expect(pat.get_by_role("main")).to_contain_text("DEX 9 of 13")
    press(pat, "Import")
    expect(pat.get_by_label("Name", exact=True)).to_have_value("Maëlle")
    expect(pat.locator("#sheet")).to_contain_text("Eel spear")
