from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from rules.dice import FormulaError, parse, roll
from rules.dice.odds import TooHard, estimate, odds
from rules.dice.source import faces_of
from tests.dice import ListedDice
from tests.rules.dice.helpers import ANY_TEXT, DIALECTS, sheet

MODIFIERS = "kh kl2 dh dl1 ro1 ro<2 xo min2 max2 >2 cs>=2 f1 df=1 cf1 sd"
TERMS = st.builds(
    lambda dice, modifiers: dice + "".join(modifiers),
    st.sampled_from(["d4", "2d3", "3d2", "2dF", "0d6", "(1d2)d3", "1d(1d2+1)"]),
    st.lists(st.sampled_from(MODIFIERS.split()), max_size=2),
)
SHAPES = "A;A;A-B;A*d2;round(A/2);abs(A-3)/d2;{A,d4}kl1;{A,d3,2}dl1>2;A vs 3;A under d4"
SHAPES += ";{A+2d2}k2;{d4+A}>2"
FORMULAS = st.builds(
    lambda shape, term: shape.replace("A", term).replace("B", "2d2"),
    st.sampled_from(SHAPES.split(";")),
    TERMS,
)


class NeedsDice(Exception):
    pass


class Script(ListedDice):
    def roll(self, count, sides):
        if not self.left:
            raise NeedsDice(count, sides)
        return super().roll(count, sides)


def every_roll(formula, faces=(), chance=Fraction(1), floor=0):
    """Each way that the dice can fall, with its chance, leaving out those rarer than `floor`."""
    try:
        yield roll(formula, Script(faces)), chance
    except NeedsDice as need:
        count, sides = need.args
        chance /= len(faces_of(sides)) ** count
        for throw in product(faces_of(sides), repeat=count) if chance > floor else ():
            yield from every_roll(formula, faces + throw, chance, floor)


@settings(max_examples=200)
@given(FORMULAS, DIALECTS)
def test_odds_agree_with_brute_force_over_the_roller(text, dialect):
    try:
        formula = parse(text, dialect)
        found = odds(formula)
    except (FormulaError, TooHard):
        reject()
    totals, successes = Counter(), 0
    for result, chance in every_roll(formula):
        totals[Fraction(result["total"])] += chance
        successes += chance * result.get("success", Fraction(result["total"]) >= 1)

    assert found.mean == sum(total * chance for total, chance in totals.items())
    assert (found.low, found.high) == (min(totals), max(totals))
    assert found.chance == successes or (found.chance is None and not formula.goal)
    if len(totals) <= 24:
        assert [bar.probability for bar in found.bars] == [float(totals[t]) for t in sorted(totals)]


@pytest.mark.parametrize(
    "text", ["d6!", "d4!p", "2d6!!kh1", "d6!6>5", "d6r<2", "d6!min3", "d6!ro1"]
)
def test_odds_of_open_ended_rolls_are_close_to_brute_force(text):
    formula = parse(text)
    mean = sum(each["total"] * chance for each, chance in every_roll(formula, floor=1e-6))
    assert float(odds(formula).mean) == pytest.approx(float(mean), rel=0.005)


def test_exploding_dice_have_no_highest_total_unless_something_caps_it():
    exploding, capped = odds(parse("2d6!")), odds(parse("2d6!!max9"))
    assert (exploding.low, exploding.high, exploding.about) == (2, None, True)
    assert exploding.bars[-1].label.endswith("+")
    assert capped.high == 18


def test_a_counted_pool_gives_the_chance_of_at_least_one():
    assert odds(parse("2d6>6")).chance == Fraction(11, 36)
    assert odds(parse("2d6")).chance is None


@pytest.mark.parametrize("text", ["d100 under 38", "d23*2 vs 8", "20d6 vs 21", "d20/d6 vs 2"])
def test_no_bar_mixes_success_with_failure(text):
    found = odds(parse(text))
    assert len(found.bars) <= 24
    assert sum(bar.probability for bar in found.bars if bar.succeeds) == pytest.approx(found.chance)


@pytest.mark.parametrize("text", ["1000d6", "d1000000", "4d6!kh3", "d20cs<=(d6)", "6/(d2-1)"])
def test_what_is_too_hard_can_be_estimated(text):
    with pytest.raises(TooHard):
        odds(parse(text))
    assert estimate(parse(text), Random(0), 50).about


def test_an_estimate_is_near_the_truth():
    found = estimate(parse("2d6 under 7"), Random(0), 2000)
    assert float(found.chance) == pytest.approx(5 / 12, abs=0.03)
    assert float(found.mean) == pytest.approx(7, abs=0.2)


def test_an_estimate_stops_early_when_rolls_are_big():
    assert float(estimate(parse("1000d6"), Random(0), 10**9).mean) == pytest.approx(3500, abs=30)


def test_a_roll_that_is_always_refused_has_no_odds():
    with pytest.raises(FormulaError, match="too many dice"):
        estimate(parse("1000d2!"), Random(0), 5)


@settings(max_examples=200)
@given(ANY_TEXT, DIALECTS)
def test_any_formula_has_odds_or_is_refused(text, dialect):
    with suppress(FormulaError):
        formula = parse(text, dialect, sheet)
        try:
            found = odds(formula)
        except TooHard:
            found = estimate(formula, Random(0), 30)
        assert len(found.bars) <= 24
        assert sum(bar.probability for bar in found.bars) == pytest.approx(1)


def test_min_and_max_have_exact_odds_and_read_plainly():
    formula = parse("max(1, d6 - @armour) + min(@armour, 9)", numbers=lambda: {"armour": 2})
    assert odds(formula).mean == Fraction(1 + 1 + 1 + 2 + 3 + 4, 6) + 2
    assert formula.reading.startswith("(the highest of 1 and 1d6 − (armour 2)) + (the lowest of")
