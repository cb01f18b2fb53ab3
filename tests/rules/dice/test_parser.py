import pickle

import pytest

from rules.dice import FormulaError, parse
from tests.rules.dice.helpers import sheet


@pytest.mark.parametrize(
    ("text", "formula", "comment"),
    [
        ("  2d6+1   # why # not ", "2d6+1", "why # not"),
        ("2d6#why", "2d6", "why"),
        ("2d6[#1 fire] to burn", "2d6[#1 fire]", "to burn"),
        ("2 d 6 + 1 for luck", "2 d 6 + 1", "for luck"),
        ("4d6 kh 3 stats", "4d6 kh 3", "stats"),
        ("2d6 vs 7 underwater", "2d6 vs 7", "underwater"),
        ("2d6 max damage", "2d6", "max damage"),
        ("4d6 kh3vs7", "4d6 kh3vs7", ""),
        ("1d6+@thunder clap", "1d6+@thunder", "clap"),
        ("2d6 min 2", "2d6 min 2", ""),
        ("2d6 sd save", "2d6 sd", "save"),
        ("2d6 sad", "2d6", "sad"),
        ("2d6 x-ray", "2d6", "x-ray"),
        ("2d6 (sneak attack)", "2d6", "(sneak attack)"),
        ("2d6 2nd try", "2d6", "2nd try"),
        ("2d6 3 goblins", "2d6", "3 goblins"),
        ("1 + floor (1d6 / 2) dex", "1 + floor (1d6 / 2)", "dex"),
        ("1d6+@{hit points} Ouch", "1d6+@{hit points}", "Ouch"),
        ("２ｄ６　＃ なぜ", "２ｄ６", "なぜ"),
    ],
)
def test_the_comment_starts_where_the_formula_stops(text, formula, comment):
    parsed = parse(text, numbers=sheet)
    assert (parsed.text, parsed.comment) == (formula, comment)


@pytest.mark.parametrize(
    ("text", "culprit", "cause"),
    [
        ("  ２ｄ６fire", "fire", "means nothing"),
        ("2d6 + wits", "wits", "no number called “wits”"),
        ("2d6 + @Wits", "@Wits", "no number called “Wits”"),
        ("2d6 +", "+", "missing after"),
        ("2d", "d", "number of sides"),
        ("2d6 1d4", "1", "sign such as +"),
        ("2d6²", "²", "not part of dice notation"),
        ("2 d6zz", "zz", "means nothing"),
        ("4d6 kh3.", "3.", "not part of dice notation"),
        ("1d20 5 vs 10", "5", "sign such as +"),
        ("2d6 x 2", "x 2", "To multiply"),
        ("1d20+5>15", ">", "“vs” or “under”"),
        ("1d20 vs goblin", "goblin", "# before a comment"),
        ("(2d6", "(", "never closed"),
        ("2d6[fire", "[", "ends with ]"),
        ("1+3d6>=14", "3d6>=14", "no face meets"),
        ("2d6<7", "2d6<7", "every face meets"),
        ("1d2r1r2", "1d2r1r2", "never end"),
        ("1d1000000!>1", "1d1000000!>1", "never end"),
        ("1d6/(2-2)", "1d6/(2-2)", "divides by zero"),
        ("600d6+401d6", "401d6", "too many dice"),
        ("1d1000001", "1d1000001", "sides"),
        ("(3/2)d6", "(3/2)d6", "whole number"),
        ("(-1)d6", "(-1)d6", "negative"),
        ("3d6f1", "3d6f1", "count those first"),
        ("3d6cs>3df=1", "3d6cs>3df=1", ">= or <="),
        ("{1d6,1d8}!", "{1d6,1d8}!", "dice inside"),
        ("{2d6+2}k1", "{2d6+2}k1", "commas"),
        ("8d6s2", "s2", "takes no number"),
        ("5d6>4sf<2", "sf", "Foundry's"),
        ("2**1d4", "**", "powers"),
        ("1d20+?{Bonus}", "?", "queries"),
        ("1d20, 1d6", "1d20, 1d6", "Only one roll"),
        ("{1d20,,1d6}", ",", "number missing"),
        ("9" * 16, "9" * 16, "too many digits"),
        ("(" * 21 + "1" + ")" * 21, "(", "20 deep"),
        ("1d6" + "k1" * 21, "k1", "20 modifiers"),
        ("1" + "+1" * 250, "1", "500 characters"),
    ],
)
def test_a_refusal_names_the_cause_and_points_at_it(text, culprit, cause):
    with pytest.raises(FormulaError) as caught:
        parse(text, numbers=sheet)
    assert cause in str(caught.value)
    assert text[caught.value.start : caught.value.end] == culprit


@pytest.mark.parametrize("text", ["5d6cs>4x", "1d20cs>19cf<2", "3d6df=1cs>3"])
def test_foundry_modifiers_that_would_undo_each_other_are_refused(text):
    with pytest.raises(FormulaError):
        parse(text, "foundry")


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("2d6ro<2", "2d6, reroll 1s and 2s once"),
        ("4d6k3+2", "(4d6, keep the highest 3) + 2"),
        ("{2d6+2d8}k3", "2d6 and 2d8 together, keep the highest 3"),
        ("8d6sd>4", "8d6, highest first, count dice of 4 or more"),
        ("2d20kl", "2d20, keep the lowest"),
        ("2d4kh1!", "2d4, explode 4s, keep the highest"),
        ("5d6>4f1", "5d6, count dice of 4 or more, take one away for 1s"),
        ("2d6 under @Brawn", "2d6, needing under (brawn 3)"),
    ],
)
def test_a_formula_is_read_back_in_plain_words(text, reading):
    assert parse(text, numbers=sheet).reading == reading


def test_the_sheet_is_fetched_only_for_a_reference():
    parse("2d6[@home] # ask @gm", numbers=lambda: pytest.fail("fetched"))


def test_sheet_numbers_are_never_remembered():
    readings = {parse("1d6+@a", numbers=lambda n=n: {"a": n}).reading for n in (1, 2)}
    assert len(readings) == 2


@pytest.mark.parametrize("text", ["d6" + "+1" * 249, "-(1+2*" * 20 + "d6" + ")" * 20, "{d4,d6}k"])
def test_formulas_pickle(text):
    assert pickle.loads(pickle.dumps(parse(text))) == parse(text)


def test_errors_pickle_whole():
    error = pickle.loads(pickle.dumps(FormulaError("No.", 2, 5)))
    assert (str(error), error.start, error.end) == ("No.", 2, 5)


def test_x_before_a_sheets_number_explodes_however_high_that_is():
    assert "explode" in parse("1d6x@skill", numbers=lambda: {"skill": 7}).reading
