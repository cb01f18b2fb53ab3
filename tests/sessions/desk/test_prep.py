from datetime import UTC, datetime

import icalendar
import pytest

from rules.errors import Refusal
from rules.games import GAMES
from sessions.state import prep
from tests.cast import fresh
from tests.sessions.desk.helpers import status, upload


def test_several_characters_are_hurt_by_one_event_that_one_undo_takes_back(gail, pat, quinn):
    party = [pat.make(hits=2, hits_max=9), quinn.make("Wizzo", hits=9, hits_max=9)]
    hurt = {"characters": [c.pk for c in party], "field": "hits", "amount": 3, "direction": "take"}
    event = gail.do("adjust_party", **hurt)
    assert event["text"] == "Gail takes 3 HITS: Gorp 2 → 0, Wizzo 9 → 6."
    gail.do("undo", seq=event["seq"])
    assert [fresh(c).sheet["hits"] for c in party] == [2, 9]
    gail.do("adjust_party", **hurt | {"field": "xp", "direction": "give"})
    assert [fresh(c).sheet["xp"] for c in party] == [3, 3]
    with pytest.raises(Refusal, match="Only the storyteller"):
        pat.do("adjust_party", **hurt)


@pytest.mark.parametrize("game", GAMES)
def test_every_game_keeps_npcs_with_portraits_to_speak_as(gail, pat):
    npc = gail.do("new_npc", name="Old Tom")["npc"]
    upload(gail, f"pictures/save/?of=npc:{npc}")
    gail.do("edit_npc", npc=npc, about="Lies")
    assert ".webp?of=" in gail.page("npcs/")
    assert "Lies" in gail.page(f"npcs/{npc}/")
    assert ">Old Tom</option>" in gail.page()
    assert gail.say("Arr", voice=f"npc:{npc}")["voice"] == "Old Tom"
    gail.do("delete_npc", npc=npc)
    assert ">Old Tom</option>" not in gail.page()


def test_an_npcs_lists_are_edited_as_lines_of_names_and_count_in_a_fight(gail, pat):
    pat.make()
    npc = gail.do("new_npc", name="Queen", foe="boss")["npc"]
    gail.do("edit_npc", npc=npc, choices={"talents": "Sting,, Brutality", "gear": ""})
    assert 'value="Brutality, Sting"' in gail.page(f"npcs/{npc}/")
    gail.do("new_fight")
    gail.do("add_foes", foe=f"npc:{npc}")
    queen = gail.table.world.current_fight.combatants[-1].sheet
    assert [talent["stat"] for talent in queen.items("talents")] == ["grrr", "grrr"]
    assert queen.items("gear") == []


def test_a_monster_of_ones_own_joins_a_fight_as_a_copy(gail, pat):
    npc = gail.do("new_npc", name="Bee", foe="level_2")["npc"]
    gail.do("edit_npc", npc=npc, choices={"hits_max": 30})
    gail.do("new_fight")
    gail.do("add_foes", foe=f"npc:{npc}", count=2)
    sheets = [each.sheet for each in gail.table.world.current_fight.combatants]
    assert [(s.name, s["hits"], s["hits_max"]) for s in sheets] == [
        ("Bee A", 30, 30),
        ("Bee B", 30, 30),
    ]


@pytest.mark.parametrize("game", [g.id for g in GAMES.values() if prep.has_foes(g)])
def test_every_game_with_foes_prepares_a_fight_with_an_unhurt_npc(gail, pat, game):
    pat.make()
    rules, npc = gail.table.game.combat, gail.do("new_npc", name="Bee")["npc"]
    health = {f"{rules.health}_max": 9} if rules.health else {}
    gail.do("edit_npc", npc=npc, choices=health)
    fight = gail.do("prepare_fight", title="Hive")["fight"]
    gail.do("stock_fight", fight=fight, foe=f"npc:{npc}")
    assert "Bee" in gail.page(f"prepared/{fight}/")
    gail.do("start_prepared", fight=fight)
    (bee,) = (each.sheet for each in gail.table.world.fight.seen if each.is_npc)
    assert not rules.is_down(bee)
    if health:
        assert (rules.state(bee), bee[f"{rules.health}_max"]) == ("unhurt", 9)


def test_a_prepared_fight_is_forecast_and_starts_with_the_party_as_it_then_is(gail, pat, quinn):
    pat.make()
    fight = gail.do("prepare_fight", title="Ambush")["fight"]
    gail.do("stock_fight", fight=fight, foe="boss")
    assert "Gorp falls" in gail.page(f"prepared/{fight}/forecast/")
    quinn.make("Wizzo")
    assert "Boss" not in pat.replay() + str(pat.events())
    started = gail.do("start_prepared", fight=fight)
    assert [c.sheet.name for c in pat.table.world.fight.seen] == ["Gorp", "Wizzo", "Boss"]
    gail.do("undo", seq=started["seq"])
    assert "Ambush" in gail.page("prepared/")


def test_a_player_prepares_for_their_turn_unseen_by_the_storyteller(gail, pat):
    npc = pat.do("new_npc", name="Dragon")["npc"]
    upload(pat, f"pictures/save/?of=npc:{npc}")
    fight = pat.do("prepare_fight", title="Lair")["fight"]
    pat.do("stock_fight", fight=fight, foe=f"npc:{npc}")
    seen = gail.replay() + gail.page("npcs/") + gail.page("prepared/") + str(gail.events())
    assert "Dragon" not in seen
    assert status(gail, f"npcs/{npc}/") == status(gail, f"prepared/{fight}/") == 404
    assert status(gail, f"fights/{fight}/add/") == 400
    with pytest.raises(Refusal, match="whoever runs"):
        pat.do("start_prepared", fight=fight)


def test_the_calendar_file_has_the_next_session_in_utc(gail, pat):
    assert status(pat, "next-session.ics") == 404
    gail.do("plan_session", at="2100-03-01T19:30:00+02:00", place="Tom's; upstairs, left")
    (event,) = icalendar.Calendar.from_ical(pat.page("next-session.ics")).events
    assert event.start == datetime(2100, 3, 1, 17, 30, tzinfo=UTC)
    assert event["location"] == "Tom's; upstairs, left"
    with pytest.raises(Refusal, match="timezone"):
        gail.do("plan_session", at="2100-03-01T19:30:00")


def test_numbers_after_a_right_to_left_name_keep_their_order(gail, pat):
    sarah = pat.make("שרה (הגדולה)", hits=9, hits_max=9)
    gail.do("adjust_party", characters=[sarah.pk], field="hits", amount=3, direction="take")
    assert "HITS: \u2068שרה (הגדולה)\u2069 9 → 6." in pat.page()


def test_a_copy_that_missed_one_renaming_takes_the_next_whole(gail, pat):
    npc = gail.do("new_npc", name="Boss", foe="level_1")["npc"]
    prepared = gail.do("prepare_fight", title="Ambush")["fight"]
    gail.do("stock_fight", fight=prepared, foe=f"npc:{npc}")
    gail.do("join_fight", fight=prepared, character=pat.make().pk)
    begun = gail.do("begin_fight", fight=prepared)
    gail.do("edit_npc", npc=npc, choices={"name": "Stranger"})
    gail.do("undo", seq=begun["seq"])
    gail.do("edit_npc", npc=npc, choices={"name": "Ogre"})
    copies = gail.table.world.stored_fight(prepared).combatants
    assert [each.sheet.name for each in copies if each.is_npc] == ["Ogre"]
