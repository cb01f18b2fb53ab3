import pytest

from rules.asking import Faces, Needs, Script, ScriptedDice
from rules.errors import Refusal
from tests.dice import ListedDice


@pytest.mark.parametrize(
    ("sides", "typed", "faces"),
    [
        (6, "3 4", [3, 4]),
        (6, " 3,4 ", [3, 4]),
        (6, "３；４", [3, 4]),
        (10, "0 10", [10, 10]),
        (100, "00 07", [100, 7]),
        ("F", "+ −", [1, -1]),
        ("F", "0 -1", [0, -1]),
    ],
)
def test_faces_are_read_as_people_type_them(sides, typed, faces):
    assert Faces("faces", "The faces", count=2, sides=sides).clean(typed) == faces


@pytest.mark.parametrize(
    ("typed", "cause"), [("7 1", "“7”"), ("34", "“34”"), ("3", "be 2"), ("a b", "“a”")]
)
def test_wrong_faces_are_refused_by_name(typed, cause):
    with pytest.raises(Refusal, match=cause):
        Faces("faces", "The faces", count=2, sides=6).clean(typed)


def test_a_rule_that_is_run_again_gets_the_same_dice():
    fair, script = ListedDice([5, 6]), Script()

    def rule():
        script.thrown = 0
        return ScriptedDice(script, fair).roll(2, 6), ScriptedDice(script, fair, 7).roll(1, 20)

    with pytest.raises(Needs) as needs:
        rule()
    script.answers[needs.value.question.id] = {"faces": "19"}
    assert rule() == ([5, 6], [19])


def test_dice_of_another_kind_are_not_reused():
    fair, script = ListedDice([20, 3]), Script()
    ScriptedDice(script, fair).roll(1, 20)
    script.thrown = 0
    assert ScriptedDice(script, fair).roll(1, 6) == [3]
