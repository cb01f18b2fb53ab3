"""Rights that change hands, and secrets that one feature could let out of another."""

import re

import pytest

from sessions.errors import NotAllowed
from tests.cast import fresh, new_browser
from tests.sessions import fights


def test_the_last_storyteller_cannot_undo_their_way_back_behind_the_screen(gail, pat):
    passed_on = gail.do("skip_storyteller")
    with pytest.raises(NotAllowed):
        gail.do("undo", seq=passed_on["seq"])
    pat.do("undo", seq=passed_on["seq"])
    assert gail.table.is_gm


def test_a_former_gm_cannot_undo_what_they_did_to_a_foe(gail, pat, quinn):
    quinn.make()
    gail.do("set_role", player=pat.id, role="gm")
    fights.begin(gail)
    wound = pat.do("adjust_combatant", combatant=fights.who(gail, "Bee").id, by=-1)
    gail.do("set_role", player=pat.id, role="player")
    with pytest.raises(NotAllowed):
        pat.do("undo", seq=wound["seq"])


@pytest.mark.parametrize("lock", ["archive_campaign", "set_role"])
def test_a_read_only_link_can_always_be_revoked(gail, pat, lock):
    gorp = pat.make()
    link = pat.do("share_character", character=gorp.pk, shared=True)["link"]
    gail.do(lock, **({"player": pat.id, "role": "spectator"} if lock == "set_role" else {}))
    menu = pat.browser.get(f"/characters/{gorp.pk}/menu/").text
    assert ("Revoke the" in menu, "Delete for good" in menu) == (True, False)
    pat.do("share_character", character=gorp.pk, shared=False)
    assert (fresh(gorp).link, new_browser().get(link).status_code) == (None, 404)


def test_a_spectator_makes_no_new_link(gail, pat):
    gorp = pat.make()
    gail.do("set_role", player=pat.id, role="spectator")
    with pytest.raises(NotAllowed):
        pat.do("share_character", character=gorp.pk, shared=True)


def test_a_prepared_fight_is_no_secret_once_begun_by_any_way(gail, pat):
    fight = gail.do("prepare_fight", title="Ambush")["fight"]
    gail.do("stock_fight", fight=fight, foe="level_1")
    gail.do("join_fight", fight=fight, character=pat.make("Gorp").pk)
    gail.do("begin_fight", fight=fight)
    assert fights.who(pat, "Gorp")


def test_changes_to_a_prepared_fight_are_told_to_its_preparer_alone(gail, pat):
    gail.do("set_role", player=pat.id, role="gm")
    fight = gail.do("prepare_fight", title="Ambush")["fight"]
    gail.do("add_foes", fight=fight, foe="level_1", choices={"name": "Kraken"})
    (foe,) = gail.table.world.stored_fight(fight).order
    gail.do("adjust_combatant", fight=fight, combatant=foe, by=-1)
    gail.do("edit_foe", fight=fight, combatant=foe, choices={"open": True})
    assert "Kraken" in gail.replay()
    assert "Kraken" not in pat.replay()


@pytest.mark.parametrize("mode", ["gm", "blind", "self"])
def test_revealing_a_roll_leaves_a_foes_hidden_stats_hidden(gail, pat, quinn, mode):
    gorp = pat.make("Gorp", **fights.HERO)
    fights.begin(gail, {"veiled": True, "choices": {"name": "Bee", "grrr": 7373}})
    target = fights.who(gail, "Bee").sheet.ref
    rolled = pat.do("move", move="attack", actor=gorp.ref, choices={"target": target}, mode=mode)
    (gail if mode == "blind" else pat).do("reveal", seq=rolled["seq"])
    assert "GRRR 7373" in gail.replay(after=rolled["seq"])
    assert "Gorp attacks Bee" in quinn.replay()
    assert not re.search(r"\b7373\b", str([(p.replay(), p.events()) for p in (pat, quinn)]))


def test_a_move_for_only_me_reaches_the_gm_if_it_changes_anothers_sheet(
    gail, pat, quinn, load_dice
):
    hurt = fights.HERO | {"hits": 3}
    gorp, pip = pat.make("Gorp", **hurt), quinn.make("Pip", **hurt)
    for patient in (gorp, pip):
        load_dice(1, 2)
        pat.do("move", actor=gorp.ref, move="heal", choices={"patient": patient.ref}, mode="self")
    heard = [set(re.findall(r"first aid to (\w+)", each.replay())) for each in (pat, gail, quinn)]
    assert heard == [{"Gorp", "Pip"}, {"Pip"}, set()]


def test_a_move_in_a_fight_is_never_kept_from_the_gm(gail, pat, quinn):
    gorp = pat.make("Gorp", **fights.HERO)
    fights.begin(gail)
    target = fights.who(gail, "Bee").sheet.ref
    pat.do("move", move="attack", actor=gorp.ref, choices={"target": target}, mode="self")
    assert ["Gorp attacks Bee" in each.replay() for each in (gail, quinn)] == [True, False]
