import json

import pytest

from rules.errors import Refusal
from sessions.features.pictures import uploads
from sessions.features.portraits.actions import SetPicture
from sessions.models import Campaign
from sessions.writing.writer import perform
from sheets.models import Character, Picture
from sheets.pictures.process import NO_EDITS
from tests.cast import fresh, new_browser
from tests.sessions import fights
from tests.sessions.characters.test_sheet_files import PICTURE, STROKE, export, send


@pytest.fixture
def game():
    return "vsgmr"


def warband(person, name, *units):
    """Each unit has two figures."""
    made = person.do("make_character", name=name)["character"]
    for number, unit in enumerate([*units, "", ""][:3], 1):
        choices = {"name": unit, "figures": 2}
        person.do("move", character=made, move=f"unit_{number}", choices=choices)
    return Character.objects.get(pk=made)


@pytest.fixture
def reds(gail, pat, quinn):
    """In a battle of three sides, which a player who is not the owner has begun."""
    made = warband(pat, "Reds", "Pikes", "Bows")
    warband(quinn, "Blues", "Orcs")
    warband(gail, "Greens", "Elves")
    quinn.do("new_fight")
    quinn.do("begin_fight")
    return made


def test_a_warband_cannot_be_added_as_one_foe(gail, reds):
    with pytest.raises(Refusal, match="every side is a player's"):
        gail.do("add_foes", foe=reds.ref)


def test_a_turn_passes_once_each_unit_has_moved_and_the_last_side_wins(pat, quinn, reds, load_dice):
    fights.end_turn(quinn)
    load_dice(4, 5, 6, 6)
    fights.attack(pat, "Bows", "Orcs", needs="5")
    assert fights.now(pat) == (1, "Pikes")
    assert fights.attack(pat, "Pikes", "Orcs")["lines"][1]["text"] == "1 down, 0 left"
    assert fights.now(pat) == (2, "Elves")
    fights.end_turn(quinn)
    assert "Choose for <bdi>Bows" in pat.page()
    load_dice(4, 4)
    fights.attack(pat, "Pikes", "Elves")
    assert "round 2. Victory to Reds" in quinn.do("end_fight")["text"]
    quinn.do("move", move="regroup_all")
    assert quinn.table.my_character().sheet["units.1.figures"] == 2


def test_a_side_keeps_one_turn_a_round_when_it_is_reinforced_or_moved(pat, quinn, reds):
    blues = quinn.table.my_character()
    quinn.do("move", character=blues.pk, move="enlist", choices={"name": "Wolves"})
    quinn.do("join_fight", character=blues.pk)
    pat.do("shift_combatant", combatant=fights.who(pat, "Wolves").id, by=1)
    first_round = fights.now(pat)[0]
    turns = [fights.end_turn(pat)["text"].partition("'")[0] for _ in range(6)]
    assert sorted(turns[:3]) == ["Blues", "Greens", "Reds"]
    assert (turns[3:], fights.now(pat)[0]) == (turns[:3], first_round + 2)


def test_a_whole_warband_can_give_up(pat, reds):
    pikes = fights.who(pat, "Pikes").id
    pat.do("withdraw", combatant=pikes, how="surrendered", whole_side=True)
    assert {each.sheet.name for each in fights.fight(pat).able} == {"Orcs", "Elves"}


def test_nobody_attacks_with_anothers_unit(quinn, reds):
    with pytest.raises(Refusal, match="own player"):
        fights.attack(quinn, "Pikes", "Orcs")


def test_a_units_figures_start_full_and_stay_in_bounds(pat):
    reds = warband(pat, "Reds", "Pikes")
    pat.do("add_item", character=reds.pk, field="units", choices={"name": "Bows", "figures": 7})
    for by, left in ((-3, 4), (9, 7), (-9, 0)):
        pat.do("adjust", character=reds.pk, field="units.2.figures", by=by)
        assert fresh(reds).sheet["units.2.figures"] == left
    with pytest.raises(Refusal, match="0 to 100"):
        pat.do("edit", character=reds.pk, field="units.2.figures_max", value=101)


@pytest.fixture
def drawn(pat):
    """A warband whose first unit is gone, and whose last has a drawing."""
    reds = warband(pat, "Reds", "Pikes", "Bows", "Bats")
    picture = uploads.store(pat.player, PICTURE, NO_EDITS, {"strokes": [STROKE]})
    perform(pat.player, pat.campaign.pk, SetPicture(ref=f"{reds.ref}/units.3", picture=picture.pk))
    pat.do("remove_item", character=reds.pk, field="units", item="1")
    return reds


def test_units_and_their_pictures_survive_a_file(pat, stranger, drawn):
    data = export(pat, drawn.pk)
    Character.objects.all().delete()
    Picture.objects.all().delete()
    assert json.loads(data)["pictures"]["units.2"]["drawing"] == {"strokes": [STROKE]}
    assert export(stranger, send(stranger, data).json()["id"]) == data
    refused = send(stranger, data.replace(b'"units.2"', b'"units.9"'))
    assert "units.9" in refused.json()["detail"]


def test_a_units_picture_is_for_those_who_may_see_the_sheet(pat, quinn, stranger, drawn):
    address = f"/characters/{drawn.pk}/item-picture?of=units.3"
    assert address in quinn.browser.get(f"/characters/{drawn.pk}/print/").text
    assert quinn.browser.get(address)["Content-Type"] == "image/webp"
    assert stranger.browser.get(address).status_code == 404
    link = pat.do("share_character", character=drawn.pk, shared=True)["link"]
    for page in (link, f"{link}?print"):
        assert f"{link}portrait?of=units.3" in new_browser().get(page).text
    assert new_browser().get(f"{link}portrait?of=units.3")["Content-Type"] == "image/webp"


def test_a_unit_on_the_shelf_can_be_drawn(pat, stranger):
    copy = send(stranger, export(pat, warband(pat, "Reds", "Pikes").pk)).json()["id"]
    shelf = Campaign.objects.shelf_of(stranger.id)
    address = f"{shelf.get_absolute_url()}pictures/save/?of=character:{copy}/units.1"
    assert stranger.browser.post(address, PICTURE, "application/octet-stream").status_code == 200
    assert list(json.loads(export(stranger, copy))["pictures"]) == ["units.1"]
