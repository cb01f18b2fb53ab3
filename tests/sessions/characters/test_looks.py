"""A game says how its sheet is laid out, and what stands in for a portrait."""

import re
from dataclasses import replace
from pathlib import Path
from typing import get_args

import pytest

from rules import games
from rules.look import Accent, Look
from sheets.display import Display
from tests.cast import fresh, new_browser
from tests.sessions.fights import begin
from tests.sessions.live_page import LivePage, Room

HOUND = "It **follows** a scent."


def shows(field, sheet):
    return field.label not in ("Spells", "Mana") or sheet["calling-text"] == "Wizard"


def dressed(field):
    if field.label == "Assets":
        return replace(field, about=lambda name: HOUND if name == "Hound" else "")
    return replace(field, low=-6) if field.label == "Momentum" else field


@pytest.fixture
def game(ship):
    ship()
    built = games.LIBRARY["9lives"]
    fields = [dressed(each) for each in built.own_fields]
    games.LIBRARY.built["9lives"] = replace(built, shows=shows, own_fields=fields)
    return "9lives"


def herbalist(person):
    return person.make(**{"calling-text": "Herbalist"})


def elsewhere(person, character):
    """Its read-only page, and its print."""
    character.link = "secret"
    character.save(update_fields=["link"])
    paper = person.browser.get(f"/characters/{character.pk}/print/")
    return [new_browser().get(character.link_path).text, paper.text]


def labels(boxes):
    return [box.field.label for box in boxes]


def test_the_top_of_a_sheet_is_as_its_game_says(pat):
    sheet = Display.of(herbalist(pat))
    assert labels(pool.now for pool in sheet.top_pools) == ["Health", "Momentum"]
    assert [(title, len(boxes)) for title, boxes in sheet.top_stats] == [
        ("Insight", 4),
        ("Prowess", 4),
        ("Resolve", 4),
    ]
    assert sheet.summary == ["Herbalist", "Armour 1", "12 gold"]
    lower = dict(sheet.lower_sections)
    assert list(lower) == ["", "Assets", "Debilities", "Aspects"]
    assert (len(lower["Debilities"].ticks), lower["Debilities"].traits) == (8, [])


def test_any_kind_of_number_can_be_a_stat_and_is_then_shown_once(pat):
    gorp = herbalist(pat)
    gorp.unsaved_game = replace(gorp.game, look=Look(stats=["gold", "sway", "mana", "spirit"]))
    sheet = Display.of(gorp)
    ((title, boxes),) = sheet.top_stats
    assert (title, labels(boxes)) == ("", ["Gold", "Sway", "Spirit"])
    pools = [*sheet.top_pools, *sheet.lower_sections[0][1].plain_pools]
    assert labels(pool.now for pool in pools) == ["Health", "Supply", "Momentum"]


def test_a_field_comes_and_goes_everywhere_as_its_game_says(gail, pat):
    gorp, room = herbalist(pat), Room(gail.campaign)
    pat.do("add_sheet", name="Mule", hireling=True)
    pages = [LivePage(pat, room), LivePage(gail, room, sheet=gorp.pk)]
    for calling in ("Herbalist", "Wizard", "Herbalist"):
        pat.do("edit", character=gorp.pk, field="calling-text", value=calling)
        room.update()
        for page in pages:
            page.check()
            assert "Mana" not in page.parts["small_sheets"]
        for html in (*(page.parts["sheet"] for page in pages), *elsewhere(pat, gorp)):
            assert {word in html for word in (">Spells", "Mana", "Magic")} == {calling == "Wizard"}


def test_what_the_game_says_of_an_item_is_shown_to_all_and_follows_its_name(pat, quinn):
    gorp, told = herbalist(pat), "<strong>follows</strong>"
    for html in (pat.page(), quinn.page(sheet=gorp.pk), *elsewhere(pat, gorp)):
        assert html.count(told) == 1
    live = LivePage(pat)
    pat.do("edit", character=gorp.pk, field="assets-list.1.name", value="Cat")
    live.update()
    live.check()
    assert told not in live.parts["sheet"]


def test_a_counter_below_zero_fills_its_other_bar_and_is_ringed_on_paper(pat):
    gorp = herbalist(pat)
    pat.do("edit", character=gorp.pk, field="momentum", value=-2)
    assert 'dir="rtl" value="2" max="6"' in pat.page()
    assert "-2/10" in pat.page()
    assert '<span>-3</span><span class="on">-2</span>' in elsewhere(pat, fresh(gorp))[1]


def test_a_sober_game_has_no_doodles_and_has_its_accent_on_every_page(gail, pat):
    gorp = herbalist(pat)
    pat.do("add_sheet", name="Mule", hireling=True)
    begin(gail, {"foe": "wolf"})
    pictures = set(re.findall(r'class="portrait[^>]*src="([^"]*)"', gail.page()))
    assert sorted(each.split("/")[1] for each in pictures) == ["emblems", *["silhouettes"] * 2]
    assert all(pat.browser.get(each).text.startswith("<svg") for each in pictures)
    for html in (pat.page(), pat.browser.get("/games/9lives/").text, *elsewhere(pat, gorp)):
        assert '<body data-accent="teal">' in html
    by_link = new_browser().get(f"{gorp.link_path}portrait")
    assert by_link.text == pat.browser.get(gorp.portrait_url).text


def contrast(*colours):
    def light(colour):
        parts = (each / 255 for each in bytes.fromhex(colour))
        linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
        return sum(c * w for c, w in zip(linear, (0.2126, 0.7152, 0.0722), strict=True)) + 0.05

    return max(map(light, colours)) / min(map(light, colours))


@pytest.mark.parametrize("accent", [each for each in get_args(Accent) if each])
def test_each_accent_carries_white_words_and_stands_out_on_either_paper(accent):
    css = Path("static/css/base.css").read_text("utf-8")
    colour = re.search(rf'"{accent}"\] {{\s*--accent: #(\w+)', css)[1]
    assert contrast(colour, "ffffff") >= 4.5
    assert all(contrast(colour, paper) >= 3 for paper in re.findall(r"--paper: #(\w+)", css))
