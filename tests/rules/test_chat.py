from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.chat import Help, RollCommand, Speech, TableCommand, pieces, read, roll_pieces
from rules.dice import FormulaError
from rules.dice.source import RandomDice
from rules.errors import Refusal
from tests.dice import ListedDice
from tests.rules.dice.helpers import ANY_TEXT, sheet


@pytest.mark.parametrize(
    ("text", "mode"),
    [
        ("2d6", None),
        (" 2d6 # why", None),
        ("/R 2d6 to climb", None),
        ("/r2d6", None),
        ("2d6 to climb", None),
        ("!roll 2d6", None),
        ("!R2d6", None),
        ("!gmroll 2d6", "gm"),
        ("/pr 2d6", "public"),
        ("／ｇｒ　2d6", "gm"),
        (" /GMroll 2d6", "gm"),
        ("/br 2d6", "blind"),
        ("/selfroll 2d6", "self"),
    ],
)
def test_roll_commands(text, mode):
    command = read(text)
    assert (command.line.text, command.mode) == ("2d6", mode)


@pytest.mark.parametrize(
    "text",
    [
        "2",
        "3-4",
        "d20 is my favourite",
        "d",
        "dad",
        "round(2)",
        "2d6 goblins appear",
        "!run",
        "w",
        "[[a+1]]",
        "[[Old Town]]",
        "[[3 Musketeers]]",
    ],
)
def test_everything_else_is_said_as_typed(text):
    assert read(text) == Speech((text,))


def test_emotes_and_help():
    assert read("/me waves") == read("/EM waves") == Speech(("waves",), emote=True)
    assert read("/help") == read("/?") == Help()


@pytest.mark.parametrize("name", ['"Old Tom"', "“Old Tom”", "[Old Tom]"])
def test_a_whisper_names_its_recipient(name):
    assert read(f"/w {name} psst") == Speech(("psst",), to="Old Tom")
    assert read("/W GM psst").to == "GM"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("/sr 2d6", "/blindroll.*/selfroll"),
        ("/wisper Tom a secret", "no command /wisper"),
        ("/w", "who the whisper is for"),
        ('/w "Old Tom a secret', "who the whisper is for"),
        ("/w Tom", "Type a message"),
        ("/w Tom /r 2d6", r"\[\[2d6\]\]"),
        ("I sneak [[/gmr 2d6]]", "seen by all"),
        ("[[600d6]] [[600d6]]", "too many dice"),
        ("2d6<7", "“vs” or “under”"),
        ("/r", "Type some dice"),
        ("  ", "Type a message"),
    ],
)
def test_a_slip_is_refused_and_never_said_aloud(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


@pytest.mark.parametrize("text", [" /gmroll  2d6zz", "/w Tom take [[1d4]] and [[ 2d6zz ]]"])
def test_errors_point_into_the_whole_line(text):
    with pytest.raises(FormulaError) as caught:
        read(text)
    assert text[caught.value.start : caught.value.end] == "zz"


def test_inline_rolls_are_rolled_in_order():
    found = pieces("[[1d6[fire]]] and [[/r 1d4+@brawn]] at [[Inn]], [[2*3]]", "roll20", sheet)
    said = roll_pieces(found, ListedDice([5, 1]))
    totals = [each if isinstance(each, str) else each["total"] for each in said]
    assert totals == [5, " and ", 4, " at [[Inn]], ", 6]


def test_the_limit_on_dice_covers_the_whole_message():
    text = "[[999d6]] [[1d6!]]"
    with pytest.raises(FormulaError, match="too many dice") as caught:
        roll_pieces(pieces(text), ListedDice([6] * 1000))
    assert text[caught.value.start : caught.value.end] == "1d6!"


@given(st.sampled_from(["{}", "/{}", "/r {}", "/w {}", "a [[{}]] b"]), ANY_TEXT)
def test_any_line_is_understood_or_refused(shape, text):
    with suppress(Refusal):
        said = read(shape.format(text), "roll20", sheet)
        if isinstance(said, Speech):
            assert roll_pieces(said.pieces, RandomDice(Random(0)))
        else:
            assert isinstance(said, RollCommand | TableCommand | Help)


def test_an_inline_roll_inside_another_is_part_of_it():
    (rolled,) = roll_pieces(pieces("[[1d20+[[1d4]]]]"), ListedDice([15, 3]))
    assert rolled["total"] == 18


@pytest.mark.parametrize(
    "text",
    [
        "4d6 drop lowest",
        "d20+5 adv",
        "2W6",
        "4#d20 goblins",
        "!rr 6 d20",
        "1d8 cold + d6 fire",
        "d20 to hit, d8 damage",
    ],
)
def test_a_roll_in_words_needs_no_command(text):
    assert isinstance(read(text), RollCommand)


def test_several_inline_rolls_are_each_shown():
    first, between, second = roll_pieces(pieces("[[2#1d6]]"), ListedDice([2, 5]))
    assert (first["total"], between, second["total"]) == (2, ", ", 5)


@pytest.mark.parametrize(
    "text",
    [
        "d20 to sneak\n/w gm I steal the gem",
        "/r d20 # sneak\n/w gm I steal the gem",
        "\\w gm I steal the gem",
        "!w gm I steal the gem",
        "Hello\n!gmroll d20",
        "Hello\n/wgm I steal the gem",
    ],
)
def test_no_slip_sends_a_secret_to_everyone(text):
    with pytest.raises(Refusal, match="nothing was sent"):
        read(text)


def test_an_exclamation_that_looks_like_a_command_is_talk():
    assert read("!troll ahead") == Speech(("!troll ahead",))
