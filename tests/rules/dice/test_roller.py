import json
from random import Random

import pytest
from hypothesis import given, settings

from rules.dice import FormulaError, parse, roll
from rules.dice.roller import Roller
from rules.dice.source import RandomDice
from tests.dice import ListedDice
from tests.rules.dice.helpers import ANY_TEXT, DIALECTS, faces_in, rolled, sheet


@pytest.mark.parametrize("dialect", ["roll20", "foundry"])
@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("(1d4)d6", [2, 5, 6], 11),
        ("2d(1d4+2)", [4, 5, 6], 11),
        ("@{brawn}d6 + @GRÖSSE", [1, 2, 3], 8),
        ("１Ｄ６ — 1 ÷ 2", [3], "5/2"),
        ("round(-1d6/2)", [5], -2),
        ("2 - -1d6*1.5", [2], 5),
        ("2d6kh5", [1, 2], 3),
        ("2d6dh5", [1, 2], 0),
        ("5d6dh1dl1", [1, 2, 3, 4, 6], 9),
        ("2d6!3", [3, 6, 1], 10),
        ("2d6!>5", [5, 1, 2], 8),
        ("1d6!5!6", [6, 5, 6, 1], 18),
        ("1d6!p", [6, 1], 6),
        ("2d6!!kl1", [6, 6, 6, 1, 2], 7),
        ("2d6!!6>8", [6, 5, 2], 1),
        ("3d6x1>4", [5, 6, 1, 6], 18),
        ("1d1xo", [1, 1], 2),
        ("4dFrr=-1", [-1, 0, 1, 1, -1, 1], 3),
        ("3d6max4", [1, 5, 6], 9),
        ("4d6k3>4", [4, 4, 5, 6], 3),
        ("3d6<2", [1, 2, 3], 2),
        ("3d6=2", [1, 2, 3], 1),
        ("3d6 cs ≥ @brawn", [1, 3, 6], 2),
        ("1d20cs<=(1d6+5)", [7, 2], 1),
        ("{1d20+5,10}kh", [2], 10),
        ("{2d6,1d8,1d4}>5f1", [2, 3, 8, 1], 1),
        ("{1d20+5}>15", [10], 1),
    ],
)
def test_most_spellings_mean_the_same_in_both_dialects(text, faces, total, dialect):
    assert rolled(text, faces, dialect)["total"] == total


@pytest.mark.parametrize(
    ("text", "dialect", "faces", "total"),
    [
        ("1d6r<2", "roll20", [2, 1, 5], 5),
        ("1d6r<2", "foundry", [2], 2),
        ("1d6r<6", "foundry", [2, 3], 3),
        ("1d8r1r3", "roll20", [3, 1, 4], 4),
        ("1d8r1r3", "foundry", [3, 1], 1),
        ("2d20cf<2", "roll20", [1, 2], 3),
        ("2d20cf<2", "foundry", [1, 2], 1),
        ("1d20cs20", "foundry", [20], 1),
        ("2d6>5!", "roll20", [6, 1, 5], 2),
        ("{3d6}kh1", "roll20", [1, 2, 3], 3),
        ("{3d6}kh1", "foundry", [1, 2, 3], 6),
    ],
)
def test_the_dialect_decides_the_rest(text, dialect, faces, total):
    assert rolled(text, faces, dialect)["total"] == total


def test_the_working_runs_left_to_right():
    assert rolled("1d6[Fire]+1", [4])["parts"] == [
        {"faces": [{"sides": 6, "value": 4}], "label": "Fire"},
        {"text": "+ 1"},
    ]


def test_a_die_worth_other_than_its_face_is_explained():
    assert rolled("2d6min2", [1, 5])["parts"][-1] == {"text": "(taken as 2, 5)"}


@pytest.mark.parametrize(
    ("text", "faces", "marks"),
    [
        ("2d6r1!kh2", [1, 6, 2, 3], [["rerolled"], ["exploded"], ["dropped"], []]),
        ("3d6>5f1", [1, 3, 5], [["failure"], [], ["success"]]),
        ("2d20cs>19cf1", [19, 1], [["critical"], ["fumble"]]),
        ("{2d4,1d6}kh1", [1, 2, 6], [["dropped"], ["dropped"], []]),
    ],
)
def test_dice_are_marked(text, faces, marks):
    assert [face.get("marks", []) for face in faces_in(rolled(text, faces))] == marks


def test_a_goal_may_be_rolled():
    result = rolled("1d20 vs 1d6+10", [12, 3])
    assert (result["total"], result["success"], result["goal"]) == (12, False, "13 or more")


def test_dice_that_explode_together_are_thrown_together():
    throws = []

    class Watched(ListedDice):
        def roll(self, count, sides):
            throws.append(count)
            return super().roll(count, sides)

    roll(parse("0d6+3d6!"), Watched([6, 6, 1, 6, 2, 3]))
    assert throws == [3, 2, 1]


@pytest.mark.parametrize(
    ("text", "faces", "cause"),
    [
        ("1d6!", [6] * 1000, "too many dice"),
        ("6/(1d2-1)", [1], "divides by zero"),
        ("1d(1d2)!", [1, 1], "never end"),
        ("d1000000*d1000000*d1000000", [10**6] * 3, "too many digits"),
        ("1/d1000000/d1000000/d1000000", [10**6] * 3, "too many digits"),
    ],
)
def test_some_refusals_depend_on_the_dice(text, faces, cause):
    with pytest.raises(FormulaError, match=cause):
        rolled(text, faces)


@settings(max_examples=600)
@given(ANY_TEXT, DIALECTS)
def test_any_text_gives_a_roll_or_a_clear_refusal(text, dialect):
    roller = Roller(RandomDice(Random(0)))
    try:
        result = roller.roll(parse(text, dialect, sheet))
    except FormulaError as error:
        refusal = error
    else:
        assert json.loads(json.dumps(result)) == result
        assert len(faces_in(result)) == roller.thrown
        return
    assert 0 <= refusal.start <= refusal.end <= len(text)
    assert str(refusal).endswith((".", "?"))


@pytest.mark.parametrize(("text", "shown"), [("3d6s", [2, 4, 5]), ("3d6sdk2", [5, 4, 2])])
def test_sorting_changes_only_the_order_shown(text, shown):
    assert [face["value"] for face in faces_in(rolled(text, [4, 5, 2]))] == shown


def test_roll20_keeps_among_all_the_dice_of_a_sum_explosions_included():
    assert rolled("{1d6!+2d8}k2", [6, 5, 1, 4])["total"] == 11
