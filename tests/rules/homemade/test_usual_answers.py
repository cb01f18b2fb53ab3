"""What questions start at and count as, and what initiative can read."""

import pytest

from rules.errors import Refusal
from tests.rules.homemade.helpers import load, with_move
from tests.rules.homemade.table import Sitting

TEXT = """
name = "Test"
field = [{ name = "Wits", start = 1 }, { name = "Nerve", start = 3 }, { name = "Grace", start = 2 }]
shared = [{ name = "Darkness", maximum = 6 }]
fight = { turns = "in order", initiative = "@Wits + @table.Darkness" }

[[move]]
name = "Try"
roll = "d@Tool + @Stat"
[[move.ask]]
name = "Stat"
kind = "stat"
of = "Wits, Nerve, Grace"
usually = "highest"
only_if = "@Stat"
[[move.ask]]
name = "Tool"
kind = "choice"
options = "d8, d12"
"""


@pytest.mark.parametrize(("usually", "bonus"), [("highest", 3), ("Grace", 2), ("", 1)])
def test_a_stat_starts_at_the_highest_or_at_one_by_name(usually, bonus):
    table = Sitting(load(TEXT.replace("highest", usually)))
    assert table.button("Try").remark == f"1d8 + {bonus}"


def test_a_stat_must_start_at_one_of_its_own():
    with pytest.raises(Refusal, match="starts at “Luck”"):
        load(TEXT.replace("highest", "Luck"))


def test_the_log_names_no_stat_where_none_was_offered():
    table = Sitting(load(TEXT))
    table.set(table.hero, {"Wits": 0, "Nerve": 0, "Grace": 0})
    assert table.make("Try", dice=[1])["working"] == "d8"


def test_an_option_that_is_a_die_counts_as_its_size():
    assert Sitting(load(TEXT)).button("Try", {"Tool": "d12"}).remark == "1d12 + 3"


def test_initiative_reads_the_shared_counters_as_they_stand():
    table = Sitting(load(TEXT))
    table.set(table.shared, {"Darkness": 4})
    assert table.game.combat.initiative(table.hero, table)[0] == 5


def test_of_several_cards_none_is_guessed_and_then_the_last_one_used():
    table = Sitting(with_move('ask = [{ name = "Job", kind = "track" }]\nchanges = "Job gains 1"'))
    vow, trip = table.card("Vow", 10), table.card("Trip", 10)
    with pytest.raises(Refusal, match="Job"):
        table.make("Try")
    table.make("Try", {"Job": "Trip"})
    table.make("Try")
    assert (vow["filled"], trip["filled"]) == (0, 2)
