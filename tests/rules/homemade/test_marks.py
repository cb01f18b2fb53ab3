"""What a fighter's row shows besides health."""

import pytest

from rules.errors import Refusal
from rules.sheet import Sheet
from tests.rules.homemade.helpers import load
from tests.rules.homemade.table import Sitting

TEXT = """
name = "Test"
field = [
  { name = "HP", kind = "counter", maximum = 4 },
  { name = "Might" },
  { name = "Stunned", kind = "tick" },
  { name = "Wound", kind = "text" },
]
fight = { health = "HP", marks = "Stunned, Wound" }
monster = [{ name = "Rat", stats = "Might 2" }]
"""


def test_a_row_shows_the_marks_that_are_set():
    table = Sitting(load(TEXT))
    assert table.game.combat.remark(table.hero) == ""
    table.set(table.hero, {"Stunned": True, "Wound": "Bitten"})
    assert table.game.combat.remark(table.hero) == "Stunned · Wound: Bitten"


def test_a_foes_marks_are_told_only_with_its_stats():
    combat = load(TEXT).combat
    rat = Sheet({}, {}, "fight").part("foes.1", {})
    rat.update({"might": 2, "stunned-tick": True})
    assert (combat.describe(rat), combat.remark(rat)) == ("Stunned · Might 2", "")


@pytest.mark.parametrize("name", ["HP", "Stuned"])
def test_health_is_no_mark_and_nor_is_an_unknown_name(name):
    with pytest.raises(Refusal, match=f"no field to show called “{name}”"):
        load(TEXT.replace("Stunned, Wound", name))
