"""A game with every kind of field, which no shared code has heard of."""

from dataclasses import replace

from rules.fields import Choice, Counter, Items, Notes, Number, Option, Text, Toggle
from rules.games import badassery
from rules.making import Making, Step
from rules.moves import Move

SIZES = [Option("d6", "Small"), Option("d10", "Large")]

ODD = replace(
    badassery.GAME,
    id="odd",
    title="Odd Jobs",
    blurb="A game of every kind of field.",
    own_fields=[
        *(Number(name.lower(), name) for name in ("Action", "Wits", "Ego", "Level")),
        Counter("luck", "Luck"),
        Choice("calling", "Calling", options=SIZES),
        Choice("pet", "Pet", options=SIZES, optional=True),
        Toggle("cursed", "Cursed"),
        Items(
            "units",
            "Units",
            singular="unit",
            columns=[
                Text("name", "Unit", required=True),
                Number("figures", "Figures"),
                Choice("size", "Size", options=SIZES, default="d6"),
                Toggle("mounted", "Mounted"),
            ],
        ),
        Items("debts", "Debts", singular="debt", columns=[Text("to", "To"), Number("sum", "Sum")]),
        Notes("story", "Story"),
    ],
    making=Making([Step("Begin", Move("begin", "Begin", lambda play: None))]),
    moves=[],
    remarks=lambda sheet: [],
    suggestions=lambda play: {},
    combat=None,
    shared_moves=(),
)
