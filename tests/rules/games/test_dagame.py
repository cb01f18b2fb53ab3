from fractions import Fraction
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.chances import chance, chances
from rules.dice.source import RandomDice
from rules.errors import Refusal
from rules.games.dagame import GAME, checks, contests, foes, growth, odds, pools, sheet
from rules.games.dagame.pools import Bonus, Pool
from tests.dice import ListedDice
from tests.rules.games.alone import rolled_up

SMALL = st.builds(
    lambda stat, dice, flat: Pool("brawn", stat, [Bonus("", dice, flat)]),
    st.integers(0, 2),
    st.integers(-1, 0),
    st.integers(-8, 4),
)


def test_ratings_row_by_row():
    names = ["Lousy", "Okay", "Superb", "Stupendous", "Unbelievable"]
    assert [sheet.rating(n) for n in range(1, 11)] == [name for name in names for _ in "12"]
    assert sheet.rating(99) == "Unbelievable"


@pytest.mark.parametrize(
    ("number", "name", "stat"),
    [
        (4, "Trivial", 1),
        (7, "Easy", 2),
        (11, "Tricky", 3),
        (14, "Challenging", 4),
        (21, "Heroic", 6),
        (28, "Legendary", 8),
        (35, "Ridiculous", 10),
    ],
)
def test_each_rung_is_about_even_odds_for_its_stat(number, name, stat):
    assert checks.LADDER[number] == name
    assert 0.5 <= odds.to_meet(Pool("brawn", stat), number) < 0.6


def test_the_foes_row_by_row():
    assert [(f.label, f.values["soul"], f.values["level"], f.values["hp"]) for f in foes.CHART] == [
        ("Lousy pest", 2, 1, 12),
        ("Okay goon", 3, 1, 13),
        ("Superb brute", 5, 2, 20),
        ("Stupendous champion", 7, 4, 38),
        ("Unbelievable horror", 9, 6, 64),
    ]


@settings(max_examples=40)
@given(SMALL, SMALL, st.integers(0, 14))
def test_odds_equal_brute_force(first, second, difficulty):
    assert odds.to_meet(first, difficulty) == chance(lambda d: first.roll(d).total >= difficulty)
    leads = chances(lambda dice: first.roll(dice).total - second.roll(dice).total)
    wins = {lead: p for lead, p in leads.items() if lead > 0}
    assert odds.to_beat(first, second) == (sum(wins.values()), sum(n * p for n, p in wins.items()))
    assert odds.to_win(first, second) * (1 - leads.get(0, 0)) == sum(wins.values())


def test_the_biggest_pool_has_exact_odds_and_a_bigger_one_is_refused():
    most = Pool("brawn", pools.MAX_DICE)
    assert odds.to_meet(most, 1200) == Fraction(1, 6**200)
    assert odds.to_meet(most, 700) + odds.to_meet(most, 701) == 1
    assert odds.to_win(most, most) == Fraction(1, 2)
    with pytest.raises(Refusal, match="201 dice"):
        Pool("brawn", 201).roll(ListedDice([]))


@pytest.mark.parametrize(("stat", "flat", "rounds"), [(1, -6, 1), (10, -59, contests.MAX_TIES)])
def test_a_contest_that_penalties_hold_at_nothing_ends_in_a_draw(stat, flat, rounds):
    pool, dice = Pool("brawn", stat, [Bonus("", flat=flat)]), RandomDice(Random(1))
    played = contests.contest(pool, pool, (dice, dice))
    assert (len(played), contests.winner(played)) == (rounds, None)


def test_modifiers_count_only_for_what_they_name():
    hero = GAME.sheet({"brawn": 3, "poise": 2, "job": "fighter", "level": 4})
    for use, dice, flat in [("all", 0, 1), ("brawn", 1, 0), ("ranged", 0, 10), ("ticked", 9, 9)]:
        hero.add("modifiers", name=use, use=use, dice=dice, flat=flat)
    rolls = [("brawn", ""), ("brawn", "melee"), ("poise", "ranged"), ("poise", "initiative")]
    formulas = [pools.pool_of(hero, *roll).formula for roll in rolls]
    assert formulas == ["4d6+1", "8d6+1", "2d6+11", "2d6+1"]


@given(st.integers())
def test_a_rolled_character_is_legal(seed):
    hero = rolled_up(GAME, seed)
    stats = [hero[stat.id] for stat in sheet.STATS]
    stats[0] -= hero["job"] == "Fighter"
    assert all(1 <= stat <= 6 for stat in stats)
    assert hero["job"] != "Lawyer" or hero["species"] == "Human"
    assert hero["hp"] == hero["hp_max"] == 10 + hero["guts"]
    casting = {"Black Wizard": hero["smarts"], "White Wizard": hero["soul"]}
    assert hero["mp"] == hero["mp_max"] == casting.get(hero["job"], 0)
    assert GAME.remarks(hero) == []


def test_a_new_level_takes_no_hp_from_someone_whose_maximum_was_raised_by_hand():
    hero = rolled_up(GAME, 1)
    before = hero["hp"]
    hero.set_maximum("hp", 99)
    growth.level_up([hero])
    assert hero["hp"] == before
