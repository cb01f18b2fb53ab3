"""Runs the examples in docs/dice.md."""

import re
from pathlib import Path

import pytest

from rules.chat import read
from rules.dice import FormulaError, parse_line, roll_line
from rules.random_tables import read_table
from tests.dice import ListedDice
from tests.rules.dice.helpers import rolled

DOCS = Path(__file__).parents[3] / "docs"
PAGE = (DOCS / "dice.md").read_text(encoding="utf-8")


def rows_under(heading):
    section = PAGE.split(f"## {heading}\n")[1].split("\n## ")[0]
    lines = [line for line in section.splitlines() if line.startswith("| `")]
    assert lines
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]


def code_in(cell):
    return re.findall(r"`(.+?)`", cell)


def check(typed, example, dialect):
    faces, outcome = example.replace("−", "-").split(" → ")
    for text in code_in(typed):
        result = rolled(text, map(int, faces.split()), dialect)
        verdict = {True: ", success", False: ", failure", None: ""}[result.get("success")]
        assert f"{result['total']}{verdict}" == outcome


@pytest.mark.parametrize(
    "row", rows_under("Notation") + rows_under("In words") + rows_under("Modifiers"), ids=str
)
def test_notation(row):
    check(row[0], row[2], "roll20")
    check(row[0], row[2], "foundry")


@pytest.mark.parametrize("row", rows_under("Dialects"), ids=str)
def test_dialects(row):
    check(row[0], row[2], "roll20")
    check(row[0], row[4], "foundry")


@pytest.mark.parametrize("row", rows_under("Chat"), ids=str)
def test_chat(row):
    assert all(map(read, code_in(row[0])))


@pytest.mark.parametrize("row", rows_under("Limits"), ids=str)
def test_limits(row):
    for text in code_in(row[0]):
        with pytest.raises(FormulaError):
            parse_line(text)


def test_random_table():
    page = (DOCS / "random-tables.md").read_text(encoding="utf-8")
    assert read_table(page.split("```\n")[1]).formula == "2d6"


@pytest.mark.parametrize("row", rows_under("Several rolls"), ids=str)
def test_several_rolls(row):
    faces, totals = row[2].split(" → ")
    for text in code_in(row[0]):
        result = roll_line(read(text).line, ListedDice(map(int, faces.split())))
        assert ", ".join(map(str, result["totals"])) == totals
