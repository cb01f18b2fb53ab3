"""Runs the worked examples in cases/, or in the folder that RULE_CASES names."""

import json
import os
from fractions import Fraction
from importlib import import_module
from pathlib import Path

import pytest

from rules.errors import Refusal
from tests.dice import ListedDice

FOLDER = Path(os.environ.get("RULE_CASES") or Path(__file__).parent / "cases")
CASES = [
    pytest.param(json.loads(line), id=f"{path.name}:{number}")
    for path in sorted(FOLDER.glob("*.jsonl"))
    for number, line in enumerate(path.read_text(encoding="utf-8").split("\n"), start=1)
    if line.strip()
]


def runner_for(rule):
    prefix, _, name = rule.partition(".")
    module = f"tests.rules.runners.{prefix}"
    return getattr(import_module(module), name)


def like(expected, actual):
    """JSON has no fractions, so cases write them as strings."""
    return str(actual) if isinstance(actual, Fraction) and isinstance(expected, str) else actual


def test_there_are_cases():
    assert CASES, f"no cases in {FOLDER}"


@pytest.mark.parametrize("case", CASES)
def test_case(case):
    run = runner_for(case["rule"])
    dice = ListedDice(case.get("dice", []))
    try:
        result = {"refused": False, **run(case["given"], dice)}
    except Refusal:
        if not case["expect"].get("refused"):
            raise
        result = {"refused": True}

    assert {key: like(value, result[key]) for key, value in case["expect"].items()} == case[
        "expect"
    ]
    assert not dice.left, "some listed dice were not used"
