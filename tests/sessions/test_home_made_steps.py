"""A home-made move that waits for people, or reaches beyond its own sheet, at a real table."""

import pytest

from rules.errors import Refusal
from sessions.features.cards.models import Card
from sessions.models import Pending
from tests.cast import fresh
from tests.sessions.test_api import put_game

GAME = b"""
name = "Test"
fight = { health = "HP", turns = "by sides" }
monster = [{ name = "Ogre", stats = "HP 9, Might 37" }]
rule = [{ name = "Laden", when = "@Gear >= 2", changes = "Luck becomes 0", text = "Too heavy." }]
field = [
  { name = "HP", kind = "counter", maximum = 9 },
  { name = "Luck", kind = "counter", maximum = 3, minimum = -2 },
  { name = "Might" },
  { name = "Gear", kind = "list", start = "Rope" },
]

[[move]]
name = "Try"
roll = "d6"
step = [{ name = "Spend", adds = 2, cost = "Luck loses 1" }]
outcome = [{ name = "Yes", when = "5+", text = "*Well* done <b>" }, { name = "No", tone = "bad" }]

[[move]]
name = "Mark"
ask = [{ name = "Job", kind = "track" }]
changes = "Job gains @Job.step"

[[move]]
name = "Bash"
target = "enemy"
together = true
ask = [{ name = "With", kind = "stat", of = "Might" }]
roll = "d6 + @With"
[[move.outcome]]
name = "Hit"
by = "target"
option = [
  { name = "Take it", changes = "target.HP loses @attackers" },
  { name = "Duck", changes = "target.Luck loses 1" },
]
"""


@pytest.fixture
def game():
    return "plain"


@pytest.fixture
def gorp(gail, pat):
    assert put_game(gail, GAME).status_code == 200
    return pat.make()


def answer(person, chosen):
    return person.do("answer", pending=Pending.objects.get().pk, choices={"chosen": chosen})


def fight(gail, count=1, **switches):
    gail.do("new_fight")
    gail.do("add_foes", foe="ogre", count=count, **switches)
    gail.do("begin_fight")
    return [each for each in gail.table.world.fight.combatants if each.is_npc]


def test_a_step_waits_and_is_then_one_entry_and_one_undo(gorp, gail, pat, quinn, load_dice):
    load_dice(3)
    pat.do("move", character=gorp.pk, move="move_try")
    assert "Luck −1" in pat.page()
    with pytest.raises(Refusal, match="has been answered"):
        answer(quinn, "spend")
    entry = answer(pat, "spend")
    assert (entry["total"], fresh(gorp).values["luck"]) == (5, 2)
    assert "<em>Well</em> done &lt;b&gt;" in quinn.page()
    gail.do("undo", seq=entry["seq"])
    assert fresh(gorp).values["luck"] == 3


def test_in_a_blind_roll_the_gm_is_asked_and_the_player_sees_no_die(gorp, gail, pat, load_dice):
    load_dice(3)
    pat.do("move", character=gorp.pk, move="move_try", mode="blind")
    assert Pending.objects.get().asked_id == gail.id
    assert "so-far" in gail.page()
    assert "so-far" not in pat.page() + pat.replay()


def test_the_foes_turns_wait_for_the_defender_and_keep_their_secrets(gorp, gail, pat):
    first, _ = fight(gail, count=2, veiled=True)
    pat.do("end_turn", combatant=gail.table.world.fight.of(gorp.sheet).id)
    gail.do("play_foes", combatant=first.id)
    asked = Pending.objects.get().question
    assert "Ogre A · Bash" in pat.page()
    assert "37" not in str([asked["prompt"], asked["lines"]])
    entry = answer(pat, "take_it")
    assert fresh(gorp).values["hp"] == 7
    assert "37" not in str([entry.get("working"), entry["lines"]])
    assert gail.table.world.fight.now[0] == 2


def test_those_who_join_in_spend_their_turns(gorp, gail, pat, quinn):
    moss = quinn.make("Moss")
    fight(gail)
    pat.do("move", character=gorp.pk, move="move_bash", choices={"joined": [moss.ref]})
    answer(gail, "take_it")
    (ogre,) = gail.table.world.fight.up
    assert ogre.sheet["hp"] == 7


def test_a_move_ticks_a_card_or_a_shared_number_but_no_secret_one(gorp, gail, pat):
    gail.do("add_card", title="Doom", track="clock", secret=True)
    vow = Card.objects.get(pk=pat.do("add_card", title="Vow", track="progress", step=8)["card"])
    ship = pat.do("add_sheet", name="Ship")["sheet"]
    pat.do("add_item", sheet=ship, field="sheet-numbers", text="Hull 5/8")
    (field,) = gorp.game.move("move_mark").fields(pat.table.play(pat.table.character(gorp.pk)))
    assert [each.label for each in field.options] == ["Vow", "Hull (Ship)"]
    for option in field.options:
        pat.do("move", character=gorp.pk, move="move_mark", choices={"track_job": option.id})
    assert fresh(vow).values["filled"] == 8
    assert pat.table.small_sheet(ship).values["sheet-numbers.1.amount"] == 6


def test_a_standing_rule_follows_an_edit_and_is_undone_with_it(gorp, pat):
    entry = pat.do("add_item", character=gorp.pk, field="gear-list", text="Anvil")
    assert fresh(gorp).values["luck"] == 0
    assert "Laden. Gorp: Luck is now 0." in (page := pat.page())
    assert "Too heavy." in page
    pat.do("undo", seq=entry["seq"])
    assert fresh(gorp).values["luck"] == 3


def test_a_counter_steps_below_zero_as_far_as_its_minimum(gorp, pat):
    pat.do("adjust", character=gorp.pk, field="luck", by=-9)
    assert fresh(gorp).values["luck"] == -2


POOL = b"""
[[move]]
name = "Pool"
roll = "(1 + @Might)d20"
outcome = [{ name = "Pick", option = [{ name = "Left" }, { name = "Right" }] }]
"""


def test_dice_that_are_thrown_afresh_for_a_waiting_roll_then_stay(gail, pat, gorp, load_dice):
    assert put_game(gail, GAME + POOL).status_code == 200
    load_dice(1, 20, 20)
    waiting = pat.do("move", character=gorp.pk, move="move_pool")["pending"]
    pat.do("edit", character=gorp.pk, field="might", value=1)
    assert "Look again" in pat.do("answer", pending=waiting, choices={"chosen": "left"})["text"]
    told = pat.do("answer", pending=waiting, choices={"chosen": "left"})
    assert (told["total"], "afresh" in told["exception"]) == (40, True)


def test_the_log_tells_the_dice_of_a_roll_that_its_player_calls_off(gail, pat, gorp, load_dice):
    load_dice(3)
    waiting = pat.do("move", character=gorp.pk, move="move_try")["pending"]
    assert "The dice are down" in pat.page()
    pat.do("cancel", pending=waiting)
    assert (
        gail.events()[-1]["text"]
        == "Pat calls off a roll, so none of this counts: Gorp · Try; 3; No."
    )


def test_a_change_that_is_put_back_brings_the_first_dice_back(gail, pat, gorp, load_dice):
    assert put_game(gail, GAME + POOL).status_code == 200
    load_dice(1, 20, 20)
    answer = {"pending": pat.do("move", character=gorp.pk, move="move_pool")["pending"]}
    for might in (1, 0):
        pat.do("edit", character=gorp.pk, field="might", value=might)
        assert "Look again" in pat.do("answer", **answer, choices={"chosen": "left"})["text"]
    assert pat.do("answer", **answer, choices={"chosen": "left"})["total"] == 1


def test_a_move_is_not_rolled_again_while_its_dice_wait_for_an_answer(gail, pat, load_dice):
    put_game(gail, GAME)
    gorp = pat.make()
    load_dice(3, 4)
    pat.do("move", character=gorp.pk, move="move_try")
    with pytest.raises(Refusal, match="already waiting"):
        pat.do("move", character=gorp.pk, move="move_try")
    assert Pending.objects.count() == 1


TOGETHER = b"""
name = "Test"
fight = { health = "HP", turns = "by sides" }
monster = [{ name = "Ogre", stats = "HP 90" }]
shared = [{ name = "Momentum", start = %d }]
field = [
  { name = "HP", kind = "counter", maximum = 9 },
  { name = "Boost", lasts = "next roll" },
  { name = "Blades", start = 1 },
]

[[move]]
name = "Bash"
target = "enemy"
together = true
ask = [
  { name = "With", kind = "stat", of = "Blades", must = "@With", hint = "It takes a blade." },
  { name = "Wild", kind = "tick", must = "@attackers > 1" },
]
roll = "d6 + @Boost"
cost = "table.Momentum loses 1"
"""


def bash_together(gail, pat, quinn, momentum, **helper):
    assert put_game(gail, TOGETHER % momentum).status_code == 200
    gorp, moss = pat.make(), quinn.make("Moss", **helper)
    fight(gail)
    return moss, pat.do("move", character=gorp.pk, move="move_bash", choices={"joined": [moss.ref]})


def test_whoever_joins_in_uses_up_their_bonus(gail, pat, quinn):
    moss, entry = bash_together(gail, pat, quinn, momentum=2, boost=20)
    assert (entry["total"] > 20, fresh(moss).sheet["boost"]) == (True, 0)


@pytest.mark.parametrize(("momentum", "blades", "why"), [(1, 1, "2 Momentum"), (2, 0, "a blade")])
def test_whoever_joins_in_must_be_able_to(gail, pat, quinn, momentum, blades, why):
    with pytest.raises(Refusal, match=f"Moss can't join in.*{why}"):
        bash_together(gail, pat, quinn, momentum, blades=blades)
