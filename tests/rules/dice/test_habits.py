"""Dice as books print them, and as people type them to Discord's bots."""

import re
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice import FormulaError, parse, parse_line, parse_notation, roll_line
from rules.dice.in_words import line_reading
from rules.dice.source import RandomDice
from tests.dice import ListedDice
from tests.rules.dice.helpers import sheet

SAME = {
    "4d6dl1": "4d6 drop lowest|4D6 Drop The Lowest|4d6, drop the lowest die|4d6 (drop lowest)"
    "|4d6 drop 1|4d6 dropping the lowest roll|4d6 drop low|4d6-L|4d6 - l|4d6 minus the lowest"
    "|4d6 and discard the lowest one|4d6drop lowest|4d6 ignore worst|4d6 without lowest",
    "4d6kh3": "4d6 keep 3|4d6 keep highest 3|4d6 keep the three highest|4d6 keep best 3|4d6 best 3"
    "|4d6 take the top three",
    "5d6dl2": "5d6-2L|5d6-L2|5d6 drop two lowest",
    "2d20kh+5": "2d20 keep highest + 5|2d20+5 keep highest|2d20+5, take the higher|d20+5 adv"
    "|adv d20+5|d20 adv +5|d20adv+5|1d20+5 with advantage|d20+5 (ADV)|2d20+5 adv|d20+5 w/ adv",
    "2d20kl": "d20 dis|d20 disadv|d20 at disadvantage|2d20 lowest|2d20 worst|dis d20",
    "2d20kh+1d4": "d20+1d4 adv",
    "2d20kl under 12": "d20 under 12 adv|d20 adv under 12",
    "{d6!, d6!}kh": "d6! adv",
    "(4d6dl)*2": "(4d6 drop lowest)*2|(4d6-L)x2|(4d6-L) x 2",
    "4d6dl+4d6dh": "4d6 drop lowest + 4d6 drop highest",
    "4d6dl1dh1": "4d6 drop lowest and drop highest",
    "{1d8, 1d6}kh": "{1d8, 1d6} keep highest",
    "2d6+1-1d4": "2d6 plus 1 minus 1d4|2d6 PLUS one minus d4|2W6+1-1w4|2к6+1-К4|2д6+1-д4",
    "3d6*10": "3d6 times 10|3d6 multiplied by 10|3d6 x10|3d6 x 10",
    "d20 vs 15": "d20 vs AC 15|d20 vs. dc15",
    "1d8[slashing]+2d6[fire]": "1d8 slashing + 2d6 fire|1d8 (slashing) plus 2d6 (fire)",
    "1d8+3[cold damage]+2d6[sneak attack]": "1d8+3 cold damage + 2d6 sneak attack",
    "1d6[goo]+1d4": "1d6 goo + 1d4",
    "1d6[fire]+2": "1d6 fire + 2",
    "2d6+@brawn-@größe": "2d6+brawn-Größe|2d6 plus BRAWN minus größe",
    "d20 under @brawn": "d20 under brawn",
    "(1d6*10+1d6)": "d66|1D66|W66",
    "d100": "d00",
}


@pytest.mark.parametrize("dialect", ["roll20", "foundry"])
@pytest.mark.parametrize(
    ("text", "plain"), [(text, plain) for plain, texts in SAME.items() for text in texts.split("|")]
)
def test_a_habit_means_what_its_notation_does(text, plain, dialect):
    meant = parse(plain, dialect, sheet).reading
    for comment in ("", " for luck", " # why"):
        if not (comment == " for luck" and "[" in plain):
            formula = parse(text + comment, dialect, sheet)
            assert (formula.reading, formula.comment) == (meant, comment.strip(" #"))


@pytest.mark.parametrize(
    "comment",
    [
        "drop the rope",
        "drop 2 coins",
        "keep watch",
        "take the high road",
        "take the higher ground",
        "take the best shot",
        "to take advantage of the guard",
        "to create an advantage",
        "plus a prayer",
        "to do my best",
        "to climb to the top",
        "fire",
        "sword + shield",
        "to fix R2-D2",
        "on 7-9 I run",
        "to hide under 3 crates",
        "to cast a level-2 spell",
        "disarm",
        "advance",
        "to hit, then run",
        "DC 15",
        "wish me luck :)",
    ],
)
def test_an_ordinary_comment_stays_one(comment):
    formula = parse(f"2d6 {comment}", numbers=sheet)
    assert (formula.reading, formula.comment) == ("2d6", comment)


@pytest.mark.parametrize(
    ("text", "spellings"),
    [
        ("1d20 for cover -2", ["1d20 -2", "1d20 # for cover -2"]),
        ("1d20 longsword +1", ["1d20 +1", "1d20 # longsword +1"]),
        ("1d20 to hit + brawn", ["1d20 + brawn", "1d20 # to hit + brawn"]),
        ("1d8 and 2d6", ["1d8 + 2d6", "1d8, 2d6", "1d8 # and 2d6"]),
        ("1d8 2d6", ["1d8 + 2d6", "1d8, 2d6"]),
        ("6d6 t5", ["6d6>=5"]),
        ("3d6 e6", ["3d6!", "3d6xo"]),
        ("3d6 exploding", ["3d6!"]),
        ("4d6 reroll 1s", ["4d6ro1", "4d6rr1"]),
        ("4d6 drop lowest reroll 1s", ["4d6ro1"]),
        ("d20 to hit 1d8+3 damage", ["d20, 1d8+3"]),
        ("8d6 fire / 2", ["(8d6)/2"]),
        ("4d6 lowest dropped", ["4d6dl1"]),
        ("6d10 8again", ["6d10!>=8"]),
        ("9d6 hits on 5+", ["9d6>=5"]),
        ("d20 Dis Pater", ["d20 # Dis Pater"]),
        ("2d6 mi2", ["2d6min2"]),
        ("d20+5 stealth with advantage", ["d20+5 with advantage"]),
        ("d20 stealth adv + 1d4", ["d20 adv"]),
        ("4d6 strength drop lowest", ["4d6dl1"]),
        ("2d6 gp x 10", ["(2d6)*2"]),
        ("2d6 to climb vs 8", ["2d6 # to climb vs 8"]),
        ("3x1d6", ["3#1d6", "(1d6)*3"]),
        ("d20+2 x8", ["8#d20+2", "(d20+2)*8"]),
        ("2d10x10", ["2d10*10", "2d10!10"]),
        ("4d6d1 x6", ["4d6d1*6", "6#4d6d1"]),
        ("2d66", ["2#d66", "d(66)"]),
        ("d20+5 d8+3", ["d20+5, d8+3"]),
        ("d20 d6", ["d20, d6"]),
        ("d100<=45+10", ["d100<=(45+10)", "(d100<=45)+10"]),
        ("1d100 <= 45 / 2 + 10", ["d100<=(45+10)"]),
        ("d20cs>=@brawn+2+d4 to jump", ["d100<=(45+10)"]),
        ("2d6 adv", ["3d6kh2", "{2d6, 2d6}kh"]),
        ("1d8+2d6 keep highest", ["{1d8, 2d6}kh1"]),
        ("1d20 drop lowest", []),
        ("d20 adv dis", []),
        ("d20 vs d20 adv", ["2d20kh vs d20"]),
        ("2d6 ! climbing", []),
        ("1d6*1,000", []),
        ("0#1d6", []),
        ("101#1d6", []),
        ("100#11d6", []),
    ],
)
def test_what_is_ambiguous_is_refused_with_spellings_that_work(text, spellings):
    with pytest.raises(FormulaError) as caught:
        parse_line(text, numbers=sheet)
    for spelling in spellings:
        assert spelling in str(caught.value)
        assert parse_line(spelling, numbers=sheet)


def test_a_name_of_two_words_is_not_cut_short():
    with pytest.raises(FormulaError, match=re.escape("@{Str mod}")):
        parse("d20+Str mod", numbers=lambda: {"str": 16, "str mod": 3})


@pytest.mark.parametrize(
    ("text", "reading", "comment", "comments"),
    [
        ("3#d4 goblins", "1d4, 3 times", "goblins", ["", "", ""]),
        ("2 # d4 # saves", "1d4, 2 times", "saves", ["", ""]),
        ("2 1d4", "1d4, 2 times", "", ["", ""]),
        ("4d6 drop lowest 2 times", "4d6, drop the lowest, 2 times", "", ["", ""]),
        ("d4 two times", "1d4, 2 times", "", ["", ""]),
        ("d20 to hit, d8 damage # axe", "1d20; 1d8", "axe", ["to hit", "damage"]),
        ("d20 adv; 2#d6", "2d20, keep the highest; 1d6, 2 times", "", ["", "", ""]),
    ],
)
def test_several_rolls_make_one_line(text, reading, comment, comments):
    line = parse_line(text)
    assert (line_reading(line), line.comment) == (reading, comment)
    assert [formula.comment for formula in line.formulas] == comments


def test_each_of_several_rolls_has_its_own_result():
    rolled = roll_line(parse_line("2#d20 vs 12"), ListedDice([11, 12]))
    assert rolled["totals"] == [11, 12]
    assert [each["success"] for each in rolled["rolls"]] == [False, True]


def test_d66_shows_only_digits_of_a_d6():
    dice = RandomDice(Random(0))
    totals = {total for _ in range(9) for total in roll_line(parse_line("99#d66"), dice)["totals"]}
    assert totals == {10 * tens + ones for tens in range(1, 7) for ones in range(1, 7)}


def test_notation_alone_has_no_habits():
    assert parse_notation("2d66x10").reading == "2d66, explode 10s"
    with pytest.raises(FormulaError, match="means nothing"):
        parse_notation("4d6 drop lowest")


WORDS = st.lists(st.sampled_from(["to", "hit", "the", "orc", "fire", "with", "my"]), max_size=3)
PARTS = st.sampled_from(["2d6", "d8", "+2", "- 1", "plus 3", "t5", "e6", "adv", "drop lowest"])


@given(WORDS, PARTS, WORDS)
def test_no_comment_swallows_a_part_of_the_roll(before, part, after):
    with suppress(FormulaError):
        assert part not in parse_line(" ".join(["3d20", *before, part, *after])).comment


@pytest.mark.parametrize(
    "words",
    ["keep higher stealth", "take the lowest (poisoned)", "drop worst STR", "highest 3 STR"],
)
def test_dice_to_keep_are_not_lost_in_a_label(words):
    with pytest.raises(FormulaError, match="would be lost in the comment"):
        parse(f"4d6 {words}")
