import html
import re
import string
import time

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from sessions.plumbing.markdown import escape, render

LONGEST = 100_000


def filled(unit, opening=""):
    return (opening + unit * LONGEST)[:LONGEST]


@pytest.mark.parametrize(
    "formula",
    [
        "2d6*10",
        "2d6*10*3",
        "10*d6",
        "d%*2",
        "4dF*2",
        "3d6!*2",
        "2d6*-1",
        "(1d6+1)*10",
        "2*(1d6+1)",
        "(d4+1)*(d6+1)",
        "2d6*@level",
        "@STR*@level",
        "STR*2",
        "2d6 * 10",
    ],
)
def test_dice_keep_their_stars_inside_emphasis_and_out(formula):
    assert render(f"{formula} or {formula}") == f"<p>{formula} or {formula}</p>\n"
    assert render(f"*take {formula} gold*") == f"<p><em>take {formula} gold</em></p>\n"
    assert render(f"**{formula}**") == f"<p><strong>{formula}</strong></p>\n"


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("2d6*10 or 1d4*5", "2d6*10 or 1d4*5"),
        ("2d6*level or d4*level", "2d6*level or d4*level"),
        ("*2d6* and *3*", "<em>2d6</em> and <em>3</em>"),
        ("*10*gp", "<em>10</em>gp"),
        ("(*2d6*)", "(<em>2d6</em>)"),
        ("un*believ*able", "un<em>believ</em>able"),
        ("*Sword*(d6)", "<em>Sword</em>(d6)"),
        ("**Gold**2", "<strong>Gold</strong>2"),
        ("***2d6*10***", "<em><strong>2d6*10</strong></em>"),
        ("造成*2d6*伤害", "造成<em>2d6</em>伤害"),
        ("`2*3` and 2\\*3", "<code>2*3</code> and 2*3"),
    ],
)
def test_emphasis_still_works_beside_dice(text, shown):
    assert render(text) == f"<p>{shown}</p>\n"


def lines_of(text):
    return [line.strip(" \t") for line in re.split("[\r\n]", text) if line.strip(" \t")]


PIECES = [*string.punctuation, *" \t\n\r\n", "    ", "a", "1", "10", "amp;", "---", "http://a.b"]
ANY = st.characters(exclude_characters="\0", exclude_categories=["Cs"])  # neither can be stored


@settings(max_examples=1000)
@given(st.lists(st.sampled_from(PIECES) | ANY, max_size=30).map("".join))
@example("10. Downing")
@example("  - a\n 1) b\r+ c")
@example("    code\n\n\tmore")
@example("a|b\n:-")
@example("a\n ===")
def test_escaped_text_is_shown_as_it_was_typed(text):
    shown = re.sub("</?p>|<br>", "", render(escape(text)))
    assert "<" not in shown
    assert lines_of(html.unescape(shown)) == lines_of(text)


def test_escaping_leaves_ordinary_sentences_alone():
    text = "Gorp's 2 bees (level 1) fled - well, mostly! \n1.5 days: over."
    assert escape(text) == text


REPEATS = [*string.punctuation, "![", "[a\n", "[a](", "![a](", "*a", "_*", "- a\n", "=\n", "> - "]
HARD = {unit: filled(unit, "a\n") for unit in REPEATS} | {
    "tables of missing cells": filled("|a" * 250 + "\n" + "|-" * 250 + "\n" + "a\n" * 250 + "\n"),
    "one long address, often": filled("[a]", "[a]: " + "x" * 50_000 + "\n\n"),
    "quotes that run on": filled("b\n", ">" * 90 + "a\n"),
    "pictures in pictures": "![" * 45 + "a*" * 49_000 + "](b)" * 45,
}


@pytest.mark.parametrize("name", HARD)
def test_no_punctuation_makes_a_text_slow_or_huge(name):
    start = time.thread_time()
    shown = render(HARD[name])
    assert time.thread_time() - start < 1.5
    assert len(shown) < 20 * LONGEST


@pytest.mark.parametrize("text", ["![" * 25_000 + "<b>The end", "- " * 60 + "a\n\n<b>The end"])
def test_a_text_that_is_too_intricate_is_shown_whole_as_it_was_typed(text):
    assert "too intricate" in render(text)
    assert html.escape(text) in render(text)


@pytest.mark.parametrize(
    ("unit", "opening", "tag"),
    [
        ("The **old** bridge is *not* safe: [ask](https://a.b/c).\n\n", "", "<strong>"),
        ("- A sword, 10 gp\n", "", "<li>"),
        ("| 12 | A sword | 10 gp |\n", "| d20 | What | Price |\n|-|-|-|\n", "<td>"),
    ],
)
def test_the_longest_ordinary_text_is_still_formatted(unit, opening, tag, monkeypatch):
    monkeypatch.setattr("sessions.plumbing.markdown.MAX_SECONDS", 10)  # on a busy machine too
    assert render(filled(unit, opening)).count(tag) > 1000
