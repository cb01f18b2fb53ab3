"""The character is made up, in the form that Kettlewright exports."""

import json
import re
from io import BytesIO
from pathlib import Path

import pytest

from rules import games
from rules.errors import Refusal
from sheets import files
from sheets.models import Character

FILE = Path(__file__).with_name("kettlewright.json")
CAIRN = games.LIBRARY["cairn"]


def read(*game, **changes):
    data = json.dumps(json.loads(FILE.read_bytes()) | changes).encode()
    return CAIRN.sheet(files.read(data, *game).values)


def test_with_no_game_named_it_goes_to_the_library_game_that_fits():
    assert files.read(FILE.read_bytes()).game_id == CAIRN.id
    sheet = read()
    assert (sheet.name, sheet["background-text"], sheet["gold"]) == ("Maëlle", "Eel catcher", 14)
    scores = [(sheet[each], sheet.maximum(each)) for each in ("hp", "str", "dex", "wil")]
    assert (scores, sheet["deprived-tick"]) == ([(2, 5), (11, 11), (9, 13), (7, 8)], True)


def test_tags_fill_columns_and_choose_the_list():
    spear, lid, rations, fatigue = read().items("inventory-list")
    assert (spear["damage-die"], spear["bulky-tick"]) == ("8", True)
    assert (lid["name"], lid["armor"]) == ("Pot lid (bonus defense)", 1)
    assert (rations["item-uses"], fatigue["name"]) == (2, "Fatigue")
    (bell,) = read().items("pockets-list")
    assert (bell["name"], bell["item-uses"], bell["item-uses_max"]) == ("Fog bell", 1, 3)


def test_what_has_no_field_is_kept_in_the_notes():
    assert read(armor="3", luck=4)["notes"].split("\n\n") == [
        "Armor: 3",
        "Bonds: Owes the ferryman a song.",
        "Panicked",
        "Scars: A notched ear.",
        "Traits: Tall and quiet.",
        "Luck: 4",
        "Eel spear: Smells of the marsh.",
        "Goat (slots 4): Spare bow (d6, bulky)",
    ]


def test_the_games_standing_rules_apply():
    assert read(items=[{"name": "Rock", "tags": None}] * 10)["hp"] == 0


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_can_have_been_saved_on_windows(encoding):
    data = FILE.read_text("utf-8").replace("\n", "\r\n").encode(encoding)
    assert files.read(data) == files.read(FILE.read_bytes())


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"hp": "lots"}, "HP"),
        ({"items": [{"tags": []}]}, "name"),
        ({"strength": None, "strength_max": None}, "strength"),
        ({"notes": "a" * 200_000}, "200 KB"),
    ],
)
def test_a_broken_file_is_refused_with_the_cause(changes, words):
    with pytest.raises(Refusal, match=words):
        read(**changes)


def test_a_game_with_no_such_fields_says_so():
    with pytest.raises(Refusal, match="no field called: hp, strength"):
        read("badassery")


@pytest.mark.parametrize("game", ["cairn"])
@pytest.mark.parametrize("is_at_table", [True, False])
def test_it_is_shown_first_and_saved_only_when_sent_back(gail, pat, is_at_table):
    address = "/characters/import/" + f"?campaign={gail.campaign.pk}" * is_at_table
    page = pat.browser.post(address, {"file": BytesIO(FILE.read_bytes())}).text
    assert "Eel spear (Damage d8, Bulky)" in page
    assert not Character.objects.exists()
    pat.browser.post(address, {"seen": re.search('name="seen" value="(.*?)"', page)[1]})
    character = Character.objects.get()
    assert (character.sheet.name, character.sheet["dex"]) == ("Maëlle", 9)
    assert character.game.id == CAIRN.id
    assert files.read(pat.browser.get(f"/characters/{character.pk}/file/").content).origin == ""


def test_an_item_keeps_its_full_uses_and_leaves_no_bookkeeping_in_the_notes():
    torch = {"name": "Torch", "tags": ["uses"], "uses": 1, "max_uses": 3}
    sheet = read(items=[torch | {"slot": 1, "armor_active": False, "description": "-"}])
    (item,) = sheet.items("inventory-list")
    assert (item["item-uses"], item["item-uses_max"], "Torch" in sheet["notes"]) == (1, 3, False)
