"""Named parts, and what can follow a roll."""

from fractions import Fraction
from itertools import product

import pytest

from rules.errors import Refusal
from tests.rules.homemade.helpers import load
from tests.rules.homemade.table import Sitting, told

GAME = load("""
name = "Test"
field = [
  { name = "Nerve", start = 2 },
  { name = "Wits", start = 1 },
  { name = "Luck", kind = "counter", maximum = 10, start = 2, minimum = -6 },
  { name = "Points", kind = "counter", start = 2 },
  { name = "HP", kind = "counter", maximum = 6 },
  { name = "Forward", lasts = "next roll" },
]

[[move]]
name = "Action"
hidden = true
ask = [{ name = "Adds", kind = "number" }]
part = [{ name = "Die", roll = "d6" }, { name = "Risk", roll = "2d10" }]
roll = "min(10, @Die + @Nerve + @Adds + @Forward)"
against = "@Risk"
step = [
  { name = "Jinx", automatic = true, only_if = "@Die = -@Luck", cancels = "Die" },
  { name = "Burn", cancels = "Risk", which = "under @Luck", cost = "Luck becomes 2" },
]
outcome = [
  { name = "Strong", when = "over @Risk.highest" },
  { name = "Weak", when = "count(@Risk under @total) = 1", tone = "mixed" },
  { name = "Miss", tone = "bad" },
  { name = "Twist", when = "@Risk.alike = 2", also = true },
]

[[move]]
name = "Dare"
like = "Action"

[[move]]
name = "Prepare"
like = "Action"
[[move.outcome]]
name = "Strong"
text = "*Well* done."
pick = 2
option = [
  { name = "Focus", changes = "Forward gains 1" },
  { name = "Mend", changes = "HP gains 1", only_if = "@HP < @HP.max" },
  { name = "Pray", changes = "Luck gains 1" },
  { name = "Pay", cost = "Points loses 2" },
]

[[move]]
name = "Duel"
target = "enemy"
ask = [{ name = "Guard", kind = "stat", of = "Wits, Nerve", by = "target" }]
roll = "d6"
against = "d6 + @Guard"
step = [
  { name = "Invoke", adds = 2, times = 3, cost = "Points loses 1" },
  { name = "Again", rerolls = "roll", cost = "Points loses 1" },
  { name = "Parry", adds = 2, by = "target", cost = "target.Points loses 2" },
]
outcome = [
  { name = "Hit", when = "margin 1+", changes = "target makes Reel (Harm = 2)" },
  { name = "Miss", tone = "bad" },
]

[[move]]
name = "Reel"
hidden = true
ask = [{ name = "Harm", kind = "number" }]
roll = "d20"
outcome = [
  { name = "Stands", when = "@HP or less" },
  { name = "Falls", tone = "bad", changes = "HP loses @Harm" },
]

[[move]]
name = "Pool"
roll = "2d6kh1"
step = [
  { name = "Another", dice = 1, cost = "Points loses 1" },
  { name = "Redo", rerolls = "roll", which = "lowest" },
]
outcome = [{ name = "Bad", when = "1-3", tone = "bad" }, { name = "Good" }]
""")


@pytest.fixture
def table():
    return Sitting(GAME)


def test_the_log_says_a_roll_of_named_parts_in_words(table):
    report = table.make("Dare", dice=[4, 3, 9])
    assert told(report) == ["4 + 2 = 6 against 3 and 9", "Weak"]
    assert [face["value"] for face in report["lines"][0]["faces"]] == [4, 3, 9]
    assert table.button("Dare").remark.startswith("1d6 + 2, at most 10 against 2d10: Strong 23%")


@pytest.mark.parametrize("luck", [0, -4])
def test_the_odds_are_those_of_playing_every_throw(table, luck):
    table.set(table.hero, {"Luck": luck})
    throws = list(product(range(1, 7), range(1, 11), range(1, 11)))
    hits = sum("Miss" not in told(table.make("Dare", dice=each)) for each in throws)
    assert table.button("Dare").chance == Fraction(hits, 600)


def test_an_automatic_step_strikes_a_die_out(table):
    table.set(table.hero, {"Luck": -4})
    report = table.make("Dare", dice=[4, 2, 5])
    assert (report["total"], report["outcome"]) == (2, "Miss")
    assert report["lines"][-1]["faces"][0] == {"sides": 6, "value": 4, "marks": ["dropped"]}


def test_a_step_is_paid_for_and_keeps_a_match(table):
    table.set(table.hero, {"Luck": 7})
    said = told(table.make("Dare", dice=[1, 6, 6], answers=["Burn"]))
    assert {"1 + 2 = 3 against nothing, with 6 and 6 cancelled", "Strong", "Twist"} <= set(said)
    assert table.get(table.hero, "Luck") == 2


@pytest.mark.parametrize("dice", [[6, 1, 2], [1, 7, 9], [3, 1, 9]])
def test_nobody_is_asked_about_a_step_that_could_not_matter(table, dice):
    table.set(table.hero, {"Luck": 7})
    table.make("Dare", dice=dice)
    assert not table.asked


def test_a_step_that_matters_only_with_another_is_offered(table):
    table.set(table.other, {"Points": 0})
    answers = [{"Guard": "Nerve"}, "Invoke", "Invoke"]
    assert "Hit" in told(table.make("Duel", dice=[4, 5, 1], answers=answers))
    assert table.get(table.hero, "Points") == 0


def test_the_defender_chooses_answers_back_and_makes_their_own_roll(table):
    answers = [{"Guard": "Wits"}, "Parry", "Again"]
    said = told(table.make("Duel", dice=[3, 1, 6, 20], answers=answers))
    assert [sheet.ref for sheet, _ in table.asked] == ["other", "other", "hero"]
    assert said[-4:] == ["a twin · Reel", "20", "Falls", "a twin: HP −2"]
    assert [table.get(each, "Points") for each in (table.hero, table.other)] == [1, 0]


@pytest.mark.parametrize(("step", "faces"), [("Another", [3, 1, 5]), ("Redo", [3, 5])])
def test_a_step_keeps_the_other_dice_where_they_lie(table, step, faces):
    report = table.make("Pool", dice=[3, 1, 5], answers=[step])
    assert [face["value"] for face in report["lines"][2]["faces"]] == faces
    assert report["total"] == 5


def test_a_pick_offers_what_is_open_and_takes_just_so_many(table):
    with pytest.raises(Refusal, match="That is 1"):
        table.make("Prepare", dice=[6, 1, 2], answers=[["Focus"]])
    report = table.make("Prepare", dice=[6, 1, 2], answers=[["Focus", "Pay"]])
    assert [each.label for each in table.asked[0][1].inputs[0].options] == ["Focus", "Pray", "Pay"]
    assert {"text": "*Well* done.", "is_prose": True} in report["lines"]
    assert (table.get(table.hero, "Forward"), table.get(table.hero, "Points")) == (1, 0)


def test_whoever_picks_can_read_the_outcome_first(table):
    table.make("Prepare", dice=[6, 1, 2], answers=[["Focus", "Pay"]])
    assert [line["text"] for line in table.asked[0][1].lines][1:] == ["Strong", "*Well* done."]


def test_a_bonus_for_the_next_roll_is_used_by_one_that_names_it(table):
    table.set(table.hero, {"Forward": 1})
    table.make("Pool", dice=[6, 6])
    assert [table.make("Dare", dice=[1, 9, 10])["total"] for _ in range(2)] == [4, 3]


def test_a_move_that_is_called_for_asks_nobody_to_choose_among_one():
    game = load("""
    name = "A"
    field = [{ name = "Gear", kind = "list", start = "Hat, Boot" }]
    [[move]]
    name = "Trip"
    changes = "you make Drop"
    [[move]]
    name = "Drop"
    ask = [{ name = "It", kind = "item", of = "Gear" }]
    cost = "Gear loses @It"
    """)
    table = Sitting(game)
    table.make("Trip", answers=["Boot"])
    table.make("Trip")
    with pytest.raises(Refusal, match="Nothing is chosen"):
        table.make("Trip")


def test_moves_that_call_each_other_for_ever_are_stopped():
    game = load('name = "A"\nmove = [{ name = "Echo", changes = "you make Echo" }]')
    with pytest.raises(Refusal, match="round and round"):
        Sitting(game).make("Echo")


def test_the_same_dice_twice_are_each_told_as_they_fell():
    step = 'step = [{ name = "More", adds = "d6", times = 2 }]'
    game = load(f'name = "A"\n[[move]]\nname = "Try"\nroll = "d6"\n{step}')
    report = Sitting(game).make("Try", dice=[1, 2, 3], answers=["More", "More"])
    assert told(report)[-1] == "1 + 2 + 3 = 6"
