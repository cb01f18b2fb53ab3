"""Secrets, where the library's games bring several fighters or questions into one move."""

import pytest

from rules.errors import Refusal
from sessions.features.characters import history
from sessions.models import Pending
from tests.cast import fresh
from tests.sessions.fights import end_turn, fight, who


def meet(gail, *foes):
    gail.do("new_fight")
    for each in foes:
        gail.do("add_foes", **each)
    gail.do("begin_fight")


def sides_seen(person):
    move = [each for each in person.events() if each["kind"] == "move"][-1]
    return {face["sides"] for line in move["lines"] for face in line.get("faces", ())}


def answer_as_usual(person):
    row = Pending.objects.get()
    choices = {each["id"]: each["default"] for each in row.question["inputs"]}
    return person.do("answer", pending=row.pk, choices=choices)


@pytest.mark.parametrize("game", ["cairn"])
class TestCairn:
    def test_a_hidden_die_stays_hidden_in_an_attack_together(self, gail, pat):
        pat.make(hp=30, hp_max=30)
        meet(gail, {"foe": "root_goblin"}, {"foe": "cobblehound", "veiled": True})
        if not fight(gail).up[0].is_npc:
            end_turn(gail)
        gail.do("play_foes", combatant=fight(gail).up[0].id)
        assert (sides_seen(gail), sides_seen(pat)) == ({6, 10}, set())

    def test_nobody_hears_that_a_hidden_foes_attack_is_called_off(self, gail, pat):
        pat.make()
        meet(gail, {"foe": "cobblehound"}, {"foe": "wood_troll", "hidden": True})
        gail.do("set_house_rules", choices={"real_dice": True})
        gail.do("prefer", real_dice=True)
        before = pat.events()
        row = gail.do("move", actor=who(gail, "Wood Troll").sheet.ref, move="Attack")["pending"]
        gail.do("answer", pending=row, choices={"faces": "3"})
        gail.do("cancel", pending=row)
        assert pat.events() == before

    def test_and_in_an_attack_on_another_npc(self, gail, pat):
        pat.make()
        meet(gail, {"foe": "cobblehound", "veiled": True}, {"foe": "hooded_man", "side": "party"})
        hound, man = (who(gail, name).sheet.ref for name in ("Cobblehound", "Hooded Man"))
        gail.do("move", actor=hound, move="Attack", choices={"target": man})
        assert 10 in sides_seen(gail) - sides_seen(pat)


@pytest.mark.parametrize("game", ["fate"])
class TestFate:
    def test_a_secret_attack_shows_its_target_no_dice(self, gail, pat, load_dice):
        hero = pat.make()
        meet(gail, {"foe": "mastermind"})
        load_dice(1, 1, 1, 1, 0, 0, 0, 0)
        foe = who(gail, "Mastermind").sheet.ref
        gail.do("move", actor=foe, move="Attack", mode="gm", choices={"target": hero.ref})
        answer_as_usual(pat)
        row = Pending.objects.get(asked=pat.id)
        assert row.question["lines"]
        assert not any("faces" in each for each in row.question["lines"])

    def test_a_foes_choices_are_hidden_with_its_stats(self, gail, pat, load_dice):
        pat.make()
        meet(gail, {"foe": "mastermind", "veiled": True})
        load_dice(1, 1, 1, 1)
        gail.do("move", actor=who(gail, "Mastermind").sheet.ref, move="Overcome")
        assert "Overcome" in pat.events()[-1]["title"]
        assert "again" not in pat.events()[-1]

    def test_a_blind_roll_that_went_badly_is_not_the_players_to_call_off(self, pat, load_dice):
        hero = pat.make()
        load_dice(-1, -1, -1, -1)
        waiting = pat.do("move", character=hero.pk, move="Overcome", mode="blind")
        with pytest.raises(Refusal, match="The dice are down"):
            pat.do("cancel", pending=waiting["pending"])


@pytest.mark.parametrize("game", ["ironsworn"])
def test_a_move_that_nobody_else_saw_is_its_makers_to_undo(pat, load_dice):
    hero = pat.make()
    load_dice(6, 1, 2)
    made = pat.do("move", character=hero.pk, move="Face Danger", mode="self")
    assert 'class="link undo"' in pat.page()
    assert pat.do("undo", seq=made["seq"])["undoes"] == made["seq"]
    load_dice(6, 1, 2)
    made = pat.do("move", character=hero.pk, move="Face Danger", mode="self")
    pat.do("reveal", seq=made["seq"])
    with pytest.raises(Refusal, match="Dice were rolled"):
        pat.do("undo", seq=made["seq"])


def test_so_is_a_secret_card_that_waits_for_ones_turn_to_tell(pat):
    made = pat.do("add_card", title="The flood", secret=True)
    assert pat.do("undo", seq=made["seq"])["undoes"] == made["seq"]


@pytest.mark.parametrize("game", ["cairn"])
@pytest.mark.parametrize(
    ("switches", "is_seen"), [({}, True), ({"hidden": True}, False), ({"veiled": True}, False)]
)
def test_a_roll_that_is_typed_as_a_foe_is_as_secret_as_the_foe(gail, pat, switches, is_seen):
    pat.make()
    meet(gail, {"foe": "root_goblin"}, {"foe": "wood_troll", **switches})
    rolled = gail.say("/r d20+@STR", voice=who(gail, "Wood Troll").sheet.ref)
    assert (pat.events()[-1]["seq"] == rolled["seq"]) == is_seen


@pytest.mark.parametrize("game", ["ironsworn"])
def test_history_does_not_tell_a_blind_result_by_a_field_that_is_never_shown(pat, load_dice):
    hero = pat.make()
    load_dice(6, 1, 2)
    pat.do("move", character=hero.pk, move="move_face_danger", mode="blind")
    assert any(fresh(hero).sheet[key] for key in hero.game.never_shown if "decisive" in key)
    assert "Decisive" not in str([each.lines for each in history.page(fresh(hero), pat.id)])
