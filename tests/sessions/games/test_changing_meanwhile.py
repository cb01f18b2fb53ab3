"""A sheet changes while a roll waits on a step."""

import pytest

from sessions.features.moves.actions.answers import STRAYED
from tests.cast import fresh
from tests.sessions.fights import HERO, begin, who


def answer(person, waiting, chosen):
    return person.do("answer", pending=waiting["pending"], choices={"chosen": chosen})


def asked(person):
    (field,) = person.campaign.pending.get().question["inputs"]
    return [option["id"] for option in field["options"]]


def put(person, hero, **values):
    for field, value in values.items():
        person.do("edit", character=hero.pk, field=field, value=value)


@pytest.mark.parametrize("game", ["ironsworn"])
def test_an_answer_never_passes_to_the_next_question(pat, load_dice):
    hero = pat.make(edge=1, momentum=10)
    load_dice(3, 2, 9)
    waiting = pat.do("move", character=hero.pk, move="move_face_danger")
    assert asked(pat) == ["keep", "burn_momentum"]
    put(pat, hero, momentum=2)
    assert "Look again" in answer(pat, waiting, "keep")["text"]
    assert asked(pat)[0] == "lose_1_momentum"
    assert "This has changed." in pat.page()
    assert "exception" not in answer(pat, waiting, "lose_1_momentum")
    assert fresh(hero).sheet["momentum"] == 1


@pytest.mark.parametrize("game", ["ironsworn"])
def test_a_step_that_was_passed_over_may_go(pat, load_dice):
    hero = pat.make(edge=1, momentum=10)
    load_dice(3, 2, 9)
    waiting = answer(pat, pat.do("move", character=hero.pk, move="move_face_danger"), "keep")
    put(pat, hero, momentum=2)
    assert "exception" not in answer(pat, waiting, "lose_1_momentum")
    assert fresh(hero).sheet["momentum"] == 1


@pytest.mark.parametrize("game", ["dungeon_world"])
@pytest.mark.parametrize(("at_first", "later", "left"), [(2, 0, 0), (0, -2, -2)])
def test_a_waiting_roll_keeps_its_bonus(pat, load_dice, at_first, later, left):
    hero = pat.make(coins=100, forward=at_first)
    load_dice(4, 4 - at_first)
    waiting = pat.do("move", character=hero.pk, move="move_carouse")
    put(pat, hero, forward=later)
    told = answer(pat, waiting, asked(pat)[0])
    assert (told["total"], told.get("exception"), fresh(hero).sheet["forward"]) == (8, None, left)


def test_a_foes_waiting_attack_ends_with_its_fight(gail, pat):
    gorp = pat.make("Gorp", **HERO)
    pat.do("move", character=gorp.pk, move="defence", choices={"ask": True})
    begin(gail, {"choices": {"name": "Bee"}})
    gail.do("move", actor=who(gail, "Bee").sheet.ref, move="attack", choices={"target": gorp.ref})
    gail.do("end_fight")
    assert not gail.campaign.pending.exists()


@pytest.mark.parametrize("game", ["fate"])
class TestInvoking:
    @pytest.fixture
    def hero(self, pat):
        return pat.make(fate_points=2)

    @pytest.fixture
    def waiting(self, pat, hero, load_dice):
        load_dice(*[0] * 4)
        choices = {"number_difficulty": 5}
        return pat.do("move", character=hero.pk, move="move_overcome", choices=choices)

    def test_the_table_is_told_of_a_step_that_could_not_be_paid_for(self, gail, pat, hero, waiting):
        put(pat, hero, fate_points=0)
        answer(pat, waiting, "invoke_2")
        assert "left out" in gail.events()[-1]["exception"]

    def test_and_still_that_a_move_was_out_of_turn(self, gail, pat, hero, load_dice):
        put(pat, hero, quick=0)
        gail.do("bring_foes", foe="duellist")
        gail.do("begin_fight")
        load_dice(*[-1] * 4, *[1] * 4)
        waiting = pat.do("move", character=hero.pk, move="move_attack")
        put(pat, hero, fate_points=0)
        answer(pat, waiting, "invoke_reroll")
        assert gail.events()[-1]["exception"] == f"Out of turn. {STRAYED}"

    def test_and_of_a_reroll_that_went(self, gail, pat, hero, waiting, load_dice):
        load_dice(*[-1] * 4)
        answer(pat, waiting, "invoke_reroll")
        put(pat, hero, fate_points=0)
        answer(pat, waiting, "keep")
        assert "left out" in gail.events()[-1]["exception"]

    def test_another_way_to_pay_is_offered(self, pat, hero, waiting, load_dice):
        load_dice(*[-1] * 4)
        answer(pat, waiting, "invoke_reroll")
        put(pat, hero, fate_points=0, free_invokes=2)
        assert "Look again" in answer(pat, waiting, "keep")["text"]
        assert asked(pat) == ["keep", "free_invoke_2", "free_invoke_reroll"]

    def test_the_table_is_told_of_a_roll_that_play_has_left_behind(self, quinn, pat, hero, waiting):
        pat.do("take_away", character=hero.pk)
        answer(pat, waiting, "keep")
        assert "called off" in quinn.events()[-1]["text"]


@pytest.mark.parametrize("game", ["fate"])
def test_a_foes_hit_is_bad_news_to_its_target_who_can_concede_in_place_of_answering(
    gail, pat, load_dice
):
    hero = pat.make("Wren")
    gail.do("bring_foes", foe="mastermind")
    gail.do("begin_fight")
    foe = who(gail, "Mastermind").sheet.ref
    load_dice(*[1] * 4, *[-1] * 4)
    waiting = gail.do("move", actor=foe, move="move_attack")
    pat.do("answer", pending=waiting["pending"])
    assert pat.campaign.pending.get().question["lines"][-1]["good"] is False
    pat.do("move", character=hero.pk, move="move_concede")
    assert not pat.campaign.pending.exists()
