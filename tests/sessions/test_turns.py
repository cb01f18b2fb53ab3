"""Turns, who may take one, and what a fight earns."""

import re
from importlib import import_module

import pytest
from django.apps import apps

from rules.errors import Refusal
from sessions.features.history.reverting import made_by
from sessions.models import Change
from sessions.state import prep
from sessions.state.keys import FIGHT
from tests.cast import fresh
from tests.sessions.fights import HERO, attack, begin, end_turn, fight, now, who


@pytest.fixture
def gorp(pat):
    return pat.make("Gorp", **HERO)


def hurt(gail, name, by=9999):
    return gail.do("adjust_combatant", combatant=who(gail, name).id, by=-by)


def test_a_move_that_was_meant_for_an_earlier_turn_is_not_played(gail, pat, gorp):
    begin(gail, {"foe": "boss"})
    meant = re.search(r'name="turn" value="([^"]+)"', pat.page())[1]
    late = {"move": "attack", "actor": gorp.ref, "turn": meant}
    for _ in range(2):  # during the foe's turn, and then in Gorp's next
        end_turn(gail)
        with pytest.raises(Refusal, match="turn that is over"):
            pat.do("move", **late)
    with pytest.raises(Refusal, match="turn that is over"):
        pat.do("end_turn", combatant=who(gail, "Gorp").id, turn=meant)
    assert now(gail) == (2, "Gorp")


def test_the_log_says_when_a_move_is_out_of_turn(gail, pat, gorp):
    begin(gail, {"foe": "boss"})
    assert "exception" not in attack(pat, "Gorp", "Bee")
    attack(pat, "Gorp", "Bee")
    assert gail.page().count("Out of turn.") == 1


def test_undoing_the_arrival_of_whoever_is_up_gives_nobody_a_second_turn(gail, gorp):
    begin(gail)
    end_turn(gail)
    joins = gail.do("add_foes", foe="level_1", choices={"name": "Rat"})
    end_turn(gail)
    assert now(gail) == (1, "Rat")
    gail.do("undo", seq=joins["seq"])
    assert now(gail) == (2, "Gorp")


def test_with_no_initiative_a_latecomer_acts_with_the_party(gail, quinn, gorp):
    begin(gail)
    quinn.do("join_fight", character=quinn.make("Pip").pk)
    assert [each.sheet.name for each in fight(gail).combatants] == ["Gorp", "Pip", "Bee"]


def test_nobody_has_won_while_the_only_foes_are_hidden(gail, pat, gorp):
    begin(gail, {"hidden": True})
    assert not any("wins" in person.page() for person in (gail, pat))


@pytest.mark.parametrize(("is_beaten", "xp"), [(True, 15), (False, 2)])
def test_a_foe_who_is_taken_off_the_list_is_worth_xp_if_beaten(gail, gorp, is_beaten, xp):
    begin(gail, {}, {"foe": "level_4", "choices": {"name": "Ogre"}})
    hurt(gail, "Ogre", 9999 if is_beaten else 1)
    gail.do("remove_combatant", combatant=who(gail, "Ogre").id)
    gail.do("end_fight")
    assert fresh(gorp).sheet["xp"] == xp


def test_the_dead_stay_out_of_the_next_fight_and_earn_nothing(gail, quinn, gorp):
    dead = quinn.make("Pip", hits=0)
    gail.do("new_fight", foe="level_1")
    with pytest.raises(Refusal, match="Pip is down"):
        quinn.do("join_fight", character=dead.pk)
    assert len(fight(gail).combatants) == 2
    gail.do("end_fight")
    assert [fresh(each).sheet["xp"] for each in (gorp, dead)] == [2, 0]


def test_the_surrendered_attack_only_if_the_gm_overrules_and_the_log_says_so(gail, pat, gorp):
    begin(gail, {"foe": "boss"})
    pat.do("withdraw", combatant=who(pat, "Gorp").id, how="surrendered")
    move = {"move": "attack", "actor": gorp.ref}
    for person, more in [(pat, {}), (pat, {"overrule": True}), (gail, {})]:
        with pytest.raises(Refusal, match="Gorp has surrendered"):
            person.do("move", **move, **more)
    dialog = f"fights/{gail.table.state[FIGHT]}/combatants/{who(gail, 'Gorp').id}/"
    assert "Overrule: Gorp has surrendered" in gail.page(dialog)
    gail.do("move", **move, overrule=True)
    assert "Overruled: Gorp has surrendered." in pat.page()


@pytest.mark.parametrize(
    ("game", "health", "move"),
    [("dagame", "hp", "teamwork"), ("dagame", "hp", "contest"), ("usr", "hits", "contest")],
)
def test_the_knocked_out_neither_lead_nor_compete(gail, pat, quinn, health, move):
    out, up = pat.make("Gorp", **{health: 0}), quinn.make("Pip")
    with pytest.raises(Refusal, match=r"Gorp is .*can't do that"):
        pat.do("move", character=out.pk, move=move)
    assert f'value="{move}"' not in pat.page()
    inputs = up.game.move("contest").fields(quinn.table.play(up))
    assert out.ref not in [o.id for field in inputs for o in getattr(field, "options", ())]


@pytest.mark.parametrize("game", ["vsgmr"])
def test_a_unit_that_is_done_does_not_attack_again(gail, pat, quinn, load_dice):
    units = {f"units.{n}.{key}": 1 for n in (1, 2) for key in ("figures", "figures_max")}
    band = pat.make("Reds", **units, **{"units.2.name": "Scouts"})
    quinn.make("Blues")
    gail.do("new_fight")
    gail.do("begin_fight")
    load_dice(1)
    pat.do("move", move="attack", actor=f"{band.ref}/units.1")
    with pytest.raises(Refusal, match="has had this round's move"):
        pat.do("move", move="attack", actor=f"{band.ref}/units.1")


def test_a_killing_blow_is_not_undone_once_the_spare_has_come_in(gail, pat, gorp):
    spare = pat.make("Pip")
    begin(gail)
    blow = hurt(gail, "Gorp")
    pat.do("switch_character", character=gorp.pk, spare=spare.pk)
    with pytest.raises(Refusal, match="First undo “Pip takes Gorp's place"):
        gail.do("undo", seq=blow["seq"])


def test_a_winning_blow_is_not_undone_once_the_xp_is_given(gail, gorp):
    begin(gail)
    blow = hurt(gail, "Bee")
    gail.do("end_fight")
    with pytest.raises(Refusal, match="First undo “The fight is over”"):
        gail.do("undo", seq=blow["seq"])


def test_a_foes_health_stays_within_its_maximum(gail, gorp):
    begin(gail, {"choices": {"name": "Bee", "hits": 40}})
    bee = who(gail, "Bee")
    assert (bee.sheet["hits"], bee.sheet["hits_max"]) == (40, 40)
    gail.do("edit_foe", combatant=bee.id, choices={"hits_max": 1})
    with pytest.raises(Refusal, match="over its maximum, which is 1"):
        gail.do("edit_foe", combatant=bee.id, choices={"hits": 40})
    assert who(gail, "Bee").sheet["hits"] == 1


def test_a_prepared_fight_follows_changes_to_its_npcs(gail, gorp):
    npc = gail.do("new_npc", name="Rat", foe="level_1")["npc"]
    ambush = gail.do("prepare_fight", title="Ambush")["fight"]
    gail.do("stock_fight", fight=ambush, foe=f"npc:{npc}", count=2)
    gail.do("edit_npc", npc=npc, choices={"name": "King Rat", "hits_max": 30}, about="Secret")
    gail.do("start_prepared", fight=ambush)
    foes = [each.sheet for each in fight(gail).combatants if each.is_npc]
    assert [(foe.name, foe["hits"], foe["about"]) for foe in foes] == [
        ("King Rat A", 30, None),
        ("King Rat B", 30, None),
    ]


@pytest.mark.parametrize("game", ["usr"])
def test_a_kept_minion_is_listed_with_one_hit_point(gail):
    npc = gail.do("new_npc", name="Goon", foe="level_2")["npc"]
    gail.do("edit_npc", npc=npc, choices={"minion": True})
    assert prep.npc_sheet(gail.table, npc).maximum("hits") == 1


@pytest.mark.parametrize("game", ["usr", "plain"])
def test_each_row_of_the_chart_reads_plainly_and_differently(gail):
    gail.do("new_fight")
    for path in (f"fights/{gail.table.state[FIGHT]}/add/", "npcs/"):
        first = re.search(r'(?s)<select[^>]*name="foe".*?</select>', gail.page(path))[0]
        rows = re.findall(r"<option[^>]*>(.*?)</option>", first)
        assert len(set(rows)) == len(rows)
        assert not [row for row in rows if re.search(r"· +·|Power.*Power", row)]


@pytest.mark.parametrize("game", ["vsgmr"])
def test_a_side_whose_turn_is_over_moves_no_more(gail, pat, quinn, load_dice):
    bands = {pat.make("Reds").ref: pat, quinn.make("Blues").ref: quinn}
    gail.do("new_fight")
    gail.do("begin_fight")
    side = fight(gail).now[1].side
    units = [each.sheet.ref for each in fight(gail).combatants if each.side == side]
    for unit in units:
        load_dice(1)
        bands[side].do("move", move="attack", actor=unit)
    with pytest.raises(Refusal, match="has had this round's move"):
        bands[side].do("move", move="attack", actor=units[0])


def test_a_latecomer_among_those_still_to_act_has_a_turn(gail, pat):
    pat.make("Gorp", **HERO)
    begin(gail, {}, {"choices": {"name": "Rat"}})
    gail.do("shift_combatant", combatant=who(gail, "Gorp").id, by=2)
    gail.do("add_foes", foe="level_1", choices={"name": "Cat"})
    for _ in range(3):
        end_turn(gail)
    assert now(gail) == (1, "Cat")


def test_the_verdict_does_not_betray_a_hidden_foe(gail, pat):
    pat.make("Gorp", **HERO)
    begin(gail, {}, {"hidden": True, "choices": {"name": "Spy"}})
    gail.do("remove_combatant", combatant=who(gail, "Bee").id)
    assert fight(gail).is_decided


def test_a_whispered_attack_reaches_the_gm_too(gail, pat, quinn):
    hero = pat.make("Gorp", **HERO)
    begin(gail, {"foe": "boss"})
    told = pat.do("move", move="attack", actor=hero.ref, to=quinn.id)
    assert told["to"] == f"{quinn.player.name} and the storyteller"
    assert gail.events()[-1]["seq"] == quinn.events()[-1]["seq"] == told["seq"]


def test_the_upgrade_finds_the_changes_that_made_something(gail, pat):
    hero = pat.make("Gorp", **HERO)
    pat.do("add_item", character=hero.pk, field="gear", choices={"name": "Rope"})
    begin(gail, {})
    made = lambda: set(map(made_by, Change.objects.filter(makes=True)))  # noqa: E731
    known = made()
    Change.objects.update(makes=False)
    import_module("sessions.migrations.0006_earlier_made_parts").mark_founding_changes(apps, None)
    assert made() <= known
    assert {"gear", "place"} <= {each.split(" ")[1].split(".")[0] for each in made()}


def test_a_hidden_foe_stays_hidden_as_it_heals_but_not_as_it_attacks(gail, pat, gorp):
    begin(gail, {}, {"foe": "boss", "choices": {"name": "Lurker"}, "hidden": True})
    hurt(gail, "Lurker", 3)
    gail.do("move", move="heal", actor=who(gail, "Lurker").sheet.ref)
    assert "Lurker" not in pat.page() + str(pat.events())
    attack(gail, "Lurker", "Gorp")
    assert "Lurker" in pat.page()


def test_hiding_the_last_beaten_foe_keeps_the_verdict(gail, pat):
    pat.make("Gorp", **HERO)
    begin(gail)
    bee = who(gail, "Bee").id
    gail.do("adjust_combatant", combatant=bee, by=-99)
    gail.do("edit_foe", combatant=bee, choices={"hidden": True})
    assert "The party wins" in gail.do("end_fight")["text"]


def test_reinforcements_take_the_next_letters_as_they_appear(gail, pat):
    pat.make("Gorp", **HERO)
    begin(gail, {"count": 2}, {"count": 3, "hidden": True})
    for each in [each for each in fight(gail).combatants if each.is_hidden]:
        gail.do("edit_foe", combatant=each.id, choices={"hidden": False})
    names = sorted(each.sheet.name for each in fight(gail).combatants if each.is_npc)
    assert names == [f"Bee {letter}" for letter in "ABCDE"]


def test_a_spare_who_steps_in_while_a_fight_is_set_up_is_in_it(gail, pat):
    gorp, spare = pat.make("Gorp", **HERO), pat.make("Sub", **HERO)
    gail.do("bring_foes", foe="level_1")
    pat.do("switch_character", character=gorp.pk, spare=spare.pk)
    gail.do("begin_fight")
    assert now(gail) == (1, "Sub")


@pytest.mark.parametrize(
    "how",
    [
        {"action": "withdraw", "how": "surrendered"},
        {"action": "remove_combatant"},
        {"action": "adjust_combatant", "by": -99},
    ],
)
def test_a_fight_that_is_decided_by_hand_begins_no_new_round(gail, gorp, how):
    begin(gail)
    end_turn(gail)
    gail.do(combatant=who(gail, "Bee").id, **how)
    assert "ends in round 1" in gail.do("end_fight")["text"]
