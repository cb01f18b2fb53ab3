"""Whatever legal play can store, a file can carry."""

import json

import pytest

from rules.errors import Refusal
from sessions.features.characters import sheet_files
from tests.cast import fresh
from tests.sessions.characters.test_editions import change
from tests.sessions.fights import begin, fight
from tests.sessions.transfer.test_file import exported, imported, round_trip


@pytest.mark.parametrize("game", ["vsgmr"])
class TestWarbands:
    def test_no_undo_takes_a_list_past_its_limit(self, pat):
        units = {"character": pat.make().pk, "field": "units"}
        for n in range(17):
            pat.do("add_item", text=f"Unit {n}", **units)
        removal = pat.do("remove_item", item="1", **units)
        pat.do("add_item", text="One more", **units)
        with pytest.raises(Refusal, match="can hold 20"):
            pat.do("undo", seq=removal["seq"])

    def test_a_unit_that_is_removed_in_a_fight_does_not_come_back_as_another(self, gail, pat):
        own, _ = gail.make("Reds"), pat.make("Blues")
        gail.do("new_fight")
        gail.do("begin_fight")
        gail.do("remove_item", character=own.pk, field="units", item="1")
        here, there = (fight(each).combatants for each in (gail, imported(exported(gail))))
        assert [each.sheet.name for each in there] == [each.sheet.name for each in here]


def test_no_rule_takes_a_number_past_its_limit(gail):
    gorp = gail.make("Gorp", xp=9999)
    begin(gail)
    with pytest.raises(Refusal, match="Gorp's XP must be from 0 to 9999"):
        gail.do("end_fight")
    assert (fresh(gorp).sheet["xp"], fight(gail).is_on) == (9999, True)


@pytest.mark.parametrize("game", ["plain"])
def test_no_undo_puts_back_what_the_game_has_since_ruled_out(gail):
    change(gail)
    edit = gail.do("edit", character=gail.make(gold=50_000).pk, field="gold", value=5)
    change(gail, Gold={"maximum": "100"})
    with pytest.raises(Refusal, match="Gold must be from 0 to 9999"):
        gail.do("undo", seq=edit["seq"])


def test_a_files_unknown_values_go_along_to_the_stash_and_to_a_foe(gail):
    document = json.loads(sheet_files.download(gail.player, gail.make().pk).content)
    document["sheet"]["height"], document["sheet"]["gear"][0]["weight"] = 1.8, 0.5
    twin = sheet_files.take_in(gail.player, gail.campaign.pk, json.dumps(document).encode())
    gail.do("new_fight")
    gail.do("add_foes", foe=f"character:{twin}")
    stash = gail.campaign.small_sheets.get()
    gail.do("give_item", character=twin, field="gear", item="1", to=stash.ref)
    round_trip(gail)


def test_tables_go_along_with_a_long_heading_or_from_a_chapter(gail):
    wide = f"d2\t{'H' * 700}\tB\n1\ta\tb\n2\tc\td"
    gail.do("save_table", name="Wide", text=wide, columns="separately", headings=1)
    chapter = "# Loot\n1. Rope\n2. Bell\n\n# Noises\n1. Drip\n2. Creak"
    assert len(gail.do("save_table", text=chapter)["table_ids"]) == 2
    round_trip(gail)
