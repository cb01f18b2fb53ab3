import re

import pytest

from rules.errors import Refusal
from sessions.live.frames import Rendered
from sessions.models import Event
from sessions.state.keys import FIGHT
from tests.cast import fresh
from tests.sessions.fights import HERO, attack, begin, end_turn, fight, now, who
from tests.sessions.log.test_secrets import roads


@pytest.fixture
def gorp(pat):
    return pat.make("Gorp", **HERO)


@pytest.fixture
def pip(gorp, quinn):
    return quinn.make("Pip", **HERO)


def test_an_attack_lands_and_passes_the_turn(gail, pat, gorp, load_dice):
    begin(gail)
    load_dice(2, 2, 6, 6)
    told = attack(pat, "Gorp", "Bee")
    assert told["lines"][-1]["text"] == "Bee takes 5 · Gorp carries +1"
    assert (who(gail, "Bee").sheet["hits"], fresh(gorp).sheet["carried"]) == (5, True)
    assert now(gail) == (1, "Bee")


def test_a_special_pays_for_each_target_and_each_defends(gail, pat, gorp, load_dice):
    begin(gail, {"count": 2})
    also = [who(gail, "Bee B").sheet.ref]
    with pytest.raises(Refusal, match="Only a special"):
        attack(pat, "Gorp", "Bee A", also=also)
    load_dice(2, 3, 6, 6, 1, 1)
    attack(pat, "Gorp", "Bee A", also=also, special="Spell", ranged=True)
    assert [who(gail, name).sheet["hits"] for name in ("Bee A", "Bee B")] == [2, 8]
    assert fresh(gorp).sheet["energy"] == 2


def test_removing_the_last_in_the_order_on_their_turn_starts_the_next_round(gail, pip):
    begin(gail)
    end_turn(gail)
    end_turn(gail)
    gail.do("remove_combatant", combatant=who(gail, "Bee").id)
    assert now(gail) == (2, "Gorp")


def test_defeating_someone_earlier_in_the_order_skips_nobody(gail, pat, gorp, load_dice):
    begin(gail, {"count": 2})
    gail.do("shift_combatant", combatant=who(gail, "Bee A").id, by=-1)
    assert now(gail) == (1, "Gorp")
    load_dice(1, 1, 6, 6)
    assert attack(pat, "Gorp", "Bee A", special="Spell")["lines"][-1]["text"] == "Bee A is dead"
    assert now(gail) == (1, "Bee B")


def test_two_taps_on_end_turn_end_one_turn(gail, pat, pip):
    begin(gail)
    gorp = who(gail, "Gorp").id
    pat.do("end_turn", combatant=gorp)
    with pytest.raises(Refusal, match="not Gorp's turn"):
        gail.do("end_turn", combatant=gorp)
    with pytest.raises(Refusal, match="Pip's player"):
        pat.do("end_turn", combatant=who(gail, "Pip").id)


def test_one_tap_plays_every_foe_against_the_one_across(gail, gorp, pip, load_dice):
    begin(gail, {"count": 2})
    end_turn(gail)
    end_turn(gail)
    load_dice(1, 1, 6, 6, 1, 2, 6, 6)
    gail.do("play_foes", combatant=who(gail, "Bee A").id)
    assert [fresh(each).sheet["hits"] for each in (gorp, pip)] == [8, 9]
    assert now(gail) == (2, "Gorp")


def test_a_defender_who_asked_to_choose_is_waited_for(gail, pat, gorp, load_dice):
    pat.do("move", character=gorp.pk, move="defence", choices={"ask": True})
    begin(gail)
    end_turn(gail)
    waiting = gail.do("play_foes", combatant=who(gail, "Bee").id)
    assert "Bee attacks Gorp. Defend with what?" in pat.page()
    assert now(gail) == (1, "Bee")
    load_dice(1, 1, 1, 2)
    told = pat.do("answer", pending=waiting["pending"], choices={"stat": "bad", "boost": True})
    assert told["lines"][1]["working"] == "BAD 5, ENERGY +1"
    assert told["lines"][2]["text"] == "Gorp deflects it"
    gail.do("undo", seq=told["seq"])
    assert (fresh(gorp).sheet["energy"], now(gail)) == (4, (1, "Bee"))


@pytest.fixture
def asked(gail, pat, gorp):
    """The id of a question to Pat: how will Gorp defend against the bee?"""
    pat.do("move", character=gorp.pk, move="defence", choices={"ask": True})
    begin(gail)
    end_turn(gail)
    return gail.do("play_foes", combatant=who(gail, "Bee").id)["pending"]


def test_onlookers_are_told_whom_a_fight_waits_for(quinn, asked):
    assert "Waiting for <bdi>Pat</bdi>" in quinn.page()
    assert "Defend with what?" not in quinn.page()


@pytest.mark.parametrize("moving_on", [end_turn, lambda gm: gm.do("end_fight")])
def test_a_question_goes_when_its_turn_does(gail, pat, asked, moving_on):
    gail.do("set_condition", combatant=who(gail, "Bee").id, text="Cross")
    assert "Defend with what?" in pat.page()
    moving_on(gail)
    assert "Defend with what?" not in pat.page()
    assert "Play has moved on, so Gail&#39;s roll is called off" in pat.page()


def test_a_question_passes_on_with_its_character(gail, pat, quinn, gorp, asked):
    pat.do("hand_over", character=gorp.pk, player=quinn.id)
    assert "Defend with what?" not in pat.page()
    assert "attacks Gorp" in quinn.do("answer", pending=asked)["title"]


def test_an_archive_shows_the_whole_sheet_and_asks_nothing(gail, pat, asked):
    gail.do("archive_campaign")
    assert "STRONG" in pat.page()
    assert "data-saves" not in pat.page()
    assert "Defend with what?" not in pat.page()


def test_the_usual_defence_is_the_one_that_was_set(gail, pat, gorp):
    pat.do("move", character=gorp.pk, move="defence", choices={"stat": "crap", "gear": "1"})
    begin(gail)
    assert "CRAP 4, " in attack(gail, "Bee", "Gorp")["lines"][1]["working"]


def test_real_dice_are_asked_of_a_defender(gail, pat, gorp, load_dice):
    gail.do("set_house_rules", choices={"real_dice": True})
    pat.do("prefer", real_dice=True)
    begin(gail)
    load_dice(1, 1)
    waiting = attack(gail, "Bee", "Gorp")
    pat.do("answer", pending=waiting["pending"], choices={"faces": "6 6"})
    assert fresh(gorp).sheet["hits"] == 8


def test_a_condition_runs_out_with_its_bearers_turns(gail, gorp):
    begin(gail)
    gail.do("set_condition", combatant=who(gail, "Gorp").id, text="On fire", turns=2)
    told = [end_turn(gail)["text"] for _ in range(3)]
    assert ["wears off" in text for text in told] == [False, False, True]
    assert who(gail, "Gorp").place["conditions"] == []


def test_fleeing_and_surrender_decide_a_fight(gail, pat, quinn, pip, load_dice):
    begin(gail)
    load_dice(1, 1)
    pat.do("move", actor=who(gail, "Gorp").sheet.ref, move="flee")
    quinn.do("withdraw", combatant=who(gail, "Pip").id, how="surrendered")
    assert "The party loses" in gail.do("end_fight")["text"]


def test_everyone_earns_the_xp_of_the_toughest_foe_that_they_met(gail, gorp, pip):
    begin(gail, {"foe": "level_2"}, {"foe": "level_4"}, {"foe": "boss", "hidden": True})
    (boss,) = (each for each in fight(gail).combatants if each.is_hidden)
    gail.do("withdraw", combatant=boss.id, how="fled")
    gail.do("end_fight")
    assert [fresh(each).sheet["xp"] for each in (gorp, pip)] == [15, 15]


@pytest.mark.parametrize("is_removed", [False, True])
def test_a_beaten_foe_is_worth_its_xp_though_it_is_then_hidden(gail, pat, gorp, is_removed):
    begin(gail, {}, {"foe": "level_4", "choices": {"name": "Ogre"}})
    ogre = who(gail, "Ogre").id
    gail.do("adjust_combatant", combatant=ogre, by=-99)
    gail.do("edit_foe", combatant=ogre, choices={"hidden": True})
    if is_removed:
        gail.do("remove_combatant", combatant=ogre)
    known = fight(pat).record
    assert ogre not in [*known["order"], *(known["beaten"] or [])]
    assert "Ogre" not in known.values.values()
    assert "Ogre" not in gail.do("end_fight")["text"]
    assert fresh(gorp).sheet["xp"] == 15


@pytest.mark.parametrize("rejoins", [False, True])
def test_one_who_fell_and_was_taken_off_the_list_earns_the_xp_once(gail, gorp, pip, rejoins):
    begin(gail, {"foe": "level_4"})
    gail.do("adjust", character=pip.pk, field="hits", by=-99)
    gail.do("move", character=pip.pk, move="knock_out")
    gail.do("remove_combatant", combatant=who(gail, "Pip").id)
    if rejoins:
        gail.do("join_fight", character=pip.pk)
    gail.do("end_fight")
    assert [fresh(each).sheet["xp"] for each in (gorp, pip)] == [15, 15]


def test_the_dead_stay_dead_unless_the_storyteller_says(gail, pat, quinn, gorp, pip, load_dice):
    pat.do("adjust", character=gorp.pk, field="hits", by=-99)
    heal = {"character": pip.pk, "move": "heal", "choices": {"patient": gorp.ref}}
    with pytest.raises(Refusal, match="Patient"):
        quinn.do("move", **heal)
    with pytest.raises(Refusal):
        pat.do("move", character=gorp.pk, move="knock_out")
    gail.do("move", character=gorp.pk, move="knock_out")
    load_dice(2, 2)
    quinn.do("move", **heal)
    assert (fresh(gorp).sheet["hits"], fresh(gorp).sheet["knocked_out"]) == (5, False)


@pytest.mark.parametrize(
    ("before", "after", "told"),
    [(7, 12, "heals 5"), (10, 12, "is back to full health"), (12, 12, "was not hurt")],
)
def test_healing_claims_no_more_than_it_restored(pat, quinn, gorp, load_dice, before, after, told):
    pip = quinn.make("Pip", **HERO | {"hits": before})
    load_dice(2, 2)
    entry = pat.do("move", character=gorp.pk, move="heal", choices={"patient": pip.ref})
    assert (fresh(pip).sheet["hits"], entry["lines"][-1]["text"]) == (after, f"Pip {told}")


def test_healing_that_restores_nothing_does_not_kill_the_knocked_out(pat, quinn, gorp, load_dice):
    pip = quinn.make("Pip", **HERO | {"hits": 0, "hits_max": 0, "knocked_out": True})
    load_dice(2, 2)
    pat.do("move", character=gorp.pk, move="heal", choices={"patient": pip.ref})
    assert fresh(pip).sheet["knocked_out"]


def test_a_spare_takes_a_dead_characters_place_in_the_order(gail, pat, gorp, pip):
    spare = pat.make("Understudy")
    begin(gail)
    pat.do("adjust", character=gorp.pk, field="hits", by=-99)
    assert "Switch to <bdi>Understudy" in pat.page()
    entry = pat.do("switch_character", character=gorp.pk, spare=spare.pk)
    assert entry["text"] == "Understudy takes Gorp's place. Gorp is retired."
    assert [each.sheet.name for each in fight(gail).combatants] == ["Understudy", "Pip", "Bee"]
    assert fresh(gorp).status == "retired"


def test_a_character_who_leaves_on_their_turn_passes_it_on(gail, pat, gorp, pip):
    begin(gail)
    pat.do("leave")
    assert now(gail) == (1, "Pip")
    assert "Gorp" not in gail.page().split('id="fight"')[1].split('id="party"')[0]


def test_a_spare_fights_as_a_copy_without_its_private_notes(gail, pat, gorp):
    spare = pat.make("Turncoat", **HERO)
    pat.do("edit", character=spare.pk, field="secrets", value="loves bees")
    begin(gail, {"foe": spare.ref, "choices": {}})
    gail.do("adjust_combatant", combatant=who(gail, "Turncoat").id, by=-3)
    assert (who(gail, "Turncoat").sheet["hits"], fresh(spare).sheet["hits"]) == (9, 12)
    assert "loves bees" not in str(fight(gail).record.values)


def test_a_hidden_foe_leaves_no_trace_through_a_whole_round(gail, pat, gorp):
    begin(gail, {"count": 2})
    before = pat.replay(after=gail.table.roster.last_seq)
    gail.do("add_foes", foe="boss", hidden=True, choices={"name": "Lurker"})
    lurker = who(gail, "Lurker")
    gail.do("shift_combatant", combatant=lurker.id, by=-2)
    gail.do("set_condition", combatant=lurker.id, text="Lurking")
    after = pat.replay(after=gail.table.roster.last_seq)
    assert after.split("<napkin-signal")[0] == before.split("<napkin-signal")[0]
    turns = [now(gail)[1] for _ in range(4) if end_turn(gail)]
    assert turns == ["Bee A", "Bee B", "Gorp", "Bee A"]
    for road, text in roads(pat).items():
        assert not any(trace in text for trace in ("Lurk", "Boss", lurker.id)), road
    with pytest.raises(Refusal):
        pat.do("move", character=gorp.pk, move="attack", choices={"target": lurker.sheet.ref})


def test_a_hidden_foe_that_attacks_is_seen(gail, pat, gorp):
    begin(gail, {}, {"hidden": True, "choices": {"name": "Lurker"}})
    attack(gail, "Lurker", "Gorp")
    assert f"combatant-{who(gail, 'Lurker').id}" in pat.page()


def test_a_fight_is_the_gms_secret_until_it_begins(gail, pat, gorp):
    gail.do("new_fight")
    gail.do("add_foes", foe="level_1", choices={"name": "Lurker"})
    assert not any("Lurker" in text for text in roads(pat).values())
    with pytest.raises(Refusal, match="no fight on"):
        pat.do("join_fight", character=gorp.pk)


def test_players_get_words_for_a_foes_health(gail, pat, gorp):
    begin(gail)
    bee = who(gail, "Bee").id
    gail.do("edit_foe", combatant=bee, choices={"hits": 4321, "hits_max": 4322})
    assert "4321/4322" in gail.page()
    assert ">hurt<" in pat.page()
    assert not any(re.search(r"\b4321\b", text) for text in roads(pat).values())
    gail.do("edit_foe", combatant=bee, choices={"open": True})
    assert "4321/4322" in pat.page()


def test_hidden_stats_cannot_be_read_off_a_players_screen(gail, pat, gorp):
    begin(gail, {"veiled": True})
    bee = who(gail, "Bee")
    preview = {"actor": gorp.ref, "move": "attack"}
    odds = pat.page("preview/", **preview)
    gail.do("edit_foe", combatant=bee.id, choices={"grrr": 7373})
    assert pat.page("preview/", **preview) == odds
    seq = attack(pat, "Gorp", "Bee")["seq"]
    gail.do("move", actor=bee.sheet.ref, move="check")
    assert "GRRR 7373" in Rendered(Event.objects.get(seq=seq)).for_player(gail.id)
    assert not any(re.search(r"\b7373\b", text) for text in roads(pat).values())


def test_players_cannot_act_for_foes_or_run_the_fight(gail, pat, gorp):
    begin(gail)
    bee = who(gail, "Bee")
    for action, fields in [
        ("move", {"actor": bee.sheet.ref, "move": "attack"}),
        ("say", {"voice": bee.sheet.ref, "text": "/r @hits"}),
        ("adjust_combatant", {"combatant": bee.id, "by": -1}),
        ("withdraw", {"combatant": bee.id, "how": "fled"}),
        ("end_fight", {}),
    ]:
        with pytest.raises(Refusal, match="Only"):
            pat.do(action, **fields)


def test_the_gm_speaks_and_rolls_as_an_npc(gail, gorp, load_dice):
    begin(gail)
    load_dice(1)
    rolled = gail.say("/r d6+@grrr", voice=who(gail, "Bee").sheet.ref)
    assert (rolled["voice"], rolled["total"]) == ("Bee", 5)


def test_the_forecast_is_for_the_gm_and_counts_hidden_foes(gail, pat, gorp):
    gail.do("new_fight")
    gail.do("add_foes", foe="boss", count=3, hidden=True)
    path = f"fights/{gail.table.state[FIGHT]}/forecast/"
    assert ">0%</b> that the party wins" in gail.page(path)
    assert pat.browser.get(f"{pat.campaign.get_absolute_url()}{path}").status_code == 403


def test_a_blow_is_good_or_bad_news_by_whose_side_struck_it(gail, pat, gorp, load_dice):
    begin(gail)
    load_dice(2, 2, 6, 6, 1, 1, 6, 6)
    assert attack(pat, "Gorp", "Bee")["lines"][-1]["good"] is True
    assert attack(gail, "Bee", "Gorp")["lines"][-1]["good"] is False


def test_a_defender_is_not_asked_twice_about_one_blow(gail, pat, gorp):
    pat.do("move", character=gorp.pk, move="defence", choices={"ask": True})
    begin(gail)
    attack(gail, "Bee", "Gorp")
    with pytest.raises(Refusal, match="already waiting"):
        attack(gail, "Bee", "Gorp")


def test_an_unfinished_fight_can_be_ended_with_no_xp(gail, gorp):
    begin(gail)
    assert "End with no XP" in gail.page()
    assert "XP" not in gail.do("end_fight", reward=False)["text"]
    assert fresh(gorp).sheet["xp"] == 0
