"""The four uses of a Narrative Point."""

from rules.fields import Field, Text, Toggle
from rules.moves import Button, Move, Play
from rules.reports import Report, line, outcome
from rules.sheet import Sheet

SURE = Toggle("sure", "Just succeed", hint="(a Narrative Point)")


def spend(sheet: Sheet) -> str:
    sheet.spend("narrative", 1, "Narrative Point")
    return f"{sheet.name} spends a Narrative Point"


def sure_input(play: Play) -> list[Field]:
    """Success can be bought only outside combat."""
    return [SURE] if play.actor["narrative"] and not play.world.fight else []


def pay_for_reroll(sheet: Sheet) -> str:
    return f"{spend(sheet)} to reroll"


def twist(play: Play) -> Report:
    change = play.choices["change"]
    return {
        "title": f"{spend(play.actor)} to change the scene",
        "lines": [outcome(change, good=True)],
        "recap": f"{play.actor.name} changes the scene: {change}",
    }


def recover(play: Play) -> Report:
    title = f"{spend(play.actor)} to recover"
    faces = play.dice.roll(1, 6)
    healed = play.actor.step("hits", faces[0])
    return {"title": title, "lines": [line(6, faces, "")], "outcome": f"+{healed} Hit Points"}


TWIST = Move(
    "twist",
    "Change the scene",
    twist,
    hint="For a Narrative Point, and with the GM's nod.",
    inputs=lambda play: [Text("change", "What turns out to be so?", required=True, longest=300)],
    offered=lambda play: play.actor["narrative"] > 0,
    folded=True,
)
RECOVER = Move(
    "recover",
    "Recover",
    recover,
    button=lambda play: Button("Recover 1d6 Hit Points", remark="for a Narrative Point"),
    offered=lambda play: (
        play.actor["narrative"] > 0 and 0 < play.actor["hits"] < play.actor.maximum("hits")
    ),
    folded=True,
)
