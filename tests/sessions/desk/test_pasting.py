import pytest

from rules.errors import Refusal
from sessions.errors import NotAllowed
from sessions.state import prep

BOOK = """
# Bog Imp
4 HP, 1 Armor, 8 STR, 14 DEX, 8 WIL, fork (d6)
- Fears <b>bells</b>.
# Mist
It has no body.
# Ditch Eel
3 HP, 5 STR, 12 DEX, 0 WIL, bite (d4+d4)
"""
pytestmark = pytest.mark.parametrize("game", ["cairn"])


def kept(person):
    return {npc.values["name"]: npc for npc in prep.npcs(person.table)}


def preview(person, text):
    return person.browser.post(f"{person.campaign.get_absolute_url()}npcs/paste/", {"text": text})


def test_the_reading_is_shown_before_anything_is_kept(gail):
    page = preview(gail, BOOK).text
    for words in ("Keep 2 foes", "fork (Damage d6)", "Mist", "No line of stats", "&lt;b&gt;bells"):
        assert words in page
    assert kept(gail) == {}
    assert "Paste at least one" in preview(gail, " ").text


def test_one_action_keeps_them_unseen_by_players_and_one_undo_takes_them_back(gail, pat):
    event = gail.do("paste_npcs", text=BOOK)
    assert [each["name"] for each in event["left_out"]] == ["Mist"]
    assert kept(gail)["Bog Imp"].values["about"] == "- Fears <b>bells</b>."
    assert "2 foes are kept" in gail.replay()
    assert "foes are kept" not in pat.replay()
    gail.do("undo", seq=event["seq"])
    assert kept(gail) == {}


def test_a_pasted_foe_fights_with_its_armor_and_weapon(gail, pat):
    pat.make()
    gail.do("paste_npcs", text=BOOK)
    gail.do("bring_foes", foe=kept(gail)["Bog Imp"].ref)
    gail.do("begin_fight", fight=gail.table.campaign.fights.get().pk)
    (imp,) = (c.sheet for c in gail.table.world.fight.combatants if c.sheet.name == "Bog Imp")
    assert gail.table.game.numbers(imp)["armor"] == 1
    assert [each["damage-die"] for each in imp.items("inventory-list")] == ["6"]


def test_pasting_twice_keeps_nothing_twice(gail):
    gail.do("paste_npcs", text=BOOK)
    with pytest.raises(Refusal, match="one of that name already"):
        gail.do("paste_npcs", text=BOOK)


def test_the_desks_limits_hold(gail, monkeypatch):
    monkeypatch.setattr(prep, "MAX_NPCS", 1)
    long = f"# Bore\n1 HP, 1 STR, 1 DEX, 1 WIL\n{'Drones on. ' * 400}"
    problems = [each["problem"] for each in gail.do("paste_npcs", text=long + BOOK)["left_out"]]
    assert ("Notes" in problems[0], "keep 1 NPCs" in problems[2]) == (True, True)
    assert list(kept(gail)) == ["Bog Imp"]
    with pytest.raises(Refusal, match="up to 200"):
        gail.do("paste_npcs", text="1 HP, 1 STR\n" * 201)


def test_a_player_cannot_paste(gail, pat):
    assert preview(pat, BOOK).status_code == 403
    with pytest.raises(NotAllowed):
        pat.do("paste_npcs", text=BOOK)


def test_a_long_list_can_be_searched(gail):
    gail.do("paste_npcs", text="\n".join(f"Imp {n}: 4 HP, 8 STR" for n in "ABCDEFGHI"))
    gail.do("paste_npcs", text="\n".join(f"{n} Eel: 4 HP, 8 STR" for n in ("Red", "Blue")))
    assert "Find an NPC" in gail.page("npcs/")
    found = gail.page("npcs/?q=+eel")
    assert ("Red Eel" in found, "Blue Eel" in found, "Imp" in found) == (True, True, False)
    assert "None has that in its name" in gail.page("npcs/?q=dragon")


def test_a_kept_foe_takes_a_computed_stat_and_weapons_as_the_book_prints_them(gail):
    gail.do("paste_npcs", text=BOOK)
    imp, game = kept(gail)["Bog Imp"].pk, gail.table.game
    assert 'value="1"' in gail.page(f"npcs/{imp}/").partition(">Armor<")[2]
    gail.do("edit_npc", npc=imp, choices={"armor": 3, "inventory-list": "fork, spit (d8, blast)"})
    sheet = prep.npc_sheet(gail.table, imp)
    assert game.computed[0].work(sheet) == 3
    weapons = [
        (i["name"], i["damage-die"], i.get("blast-tick")) for i in sheet.items("inventory-list")
    ]
    assert weapons == [("fork", "6", False), ("spit", "8", True)]
