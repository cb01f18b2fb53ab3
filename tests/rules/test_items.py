from random import Random

import pytest

from rules import items, small_sheets
from rules.fields import USES, Choice, Die, Items, Number, Option, Text, Toggle

COLUMNS = [
    Text("name", "Item"),
    Die("damage", "Damage"),
    Number("armor", "Armor"),
    Toggle("bulky", "Bulky"),
    Choice("kind", "Kind", options=[Option("w", "Weapon"), Option("o", "Odd thing")]),
]
PACK = Items("pack", "Pack", singular="item", columns=COLUMNS, is_carried=True)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("Chainmail (2 Armor, bulky)", {"name": "Chainmail", "armor": 2, "bulky": True}),
        (" chainmail(ARMOR: +2 , Bulky) ", {"name": "chainmail", "armor": 2, "bulky": True}),
        ("Bow d6", {"name": "Bow", "damage": "6"}),
        ("Shield (1)", {"name": "Shield", "armor": 1}),
        ("Torch (3 uses)", {"name": "Torch", USES.id: 3}),
        ("Scroll (1 use, odd thing)", {"name": "Scroll", USES.id: 1, "kind": "o"}),
        ("Sword (d8, my father's)", {"name": "Sword (my father's)", "damage": "8"}),
        ("Rope (50 ft)", {"name": "Rope (50 ft)"}),
        ("Potion(s)", {"name": "Potion(s)"}),
        ("(odd)", {"name": "(odd)"}),
    ],
)
def test_what_is_typed_fills_the_columns(text, values):
    assert items.typed(text, PACK) == values


def test_a_column_of_words_takes_what_is_left_over():
    columns = [Text("name", "Spell"), Number("cost", "MP"), Text("effect", "Effect")]
    spells = Items("spells", "Spells", singular="spell", columns=columns)
    typed = items.typed("Spark (3 MP, lights a fire)", spells)
    assert typed == {"name": "Spark", "cost": 3, "effect": "lights a fire"}


def test_the_order_and_case_of_details_make_no_difference():
    random = Random(0)
    for _ in range(200):
        armor, uses = random.randint(-5, 30), random.randint(1, 99)
        details = [
            random.choice([f"{armor} Armor", f"Armor {armor}"]),
            f"{uses} uses",
            "d10",
            "bulky",
        ]
        random.shuffle(details)
        typed = ", ".join(random.choice([str.upper, str.lower])(each) for each in details)
        wanted = {"name": "Axe", "armor": armor, USES.id: uses, "damage": "10", "bulky": True}
        assert items.typed(f"Axe ({typed})", PACK) == wanted


def test_the_example_that_is_shown_can_be_typed():
    assert items.typed(items.example(PACK), PACK)["name"] == "Name"


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Hull 5/8", ["Hull", 5, 8]),
        ("Gold coins: 40", ["Gold coins", 40, 0]),
        ("Heat", ["Heat", 0, 0]),
    ],
)
def test_a_shared_sheets_number_may_have_a_maximum(text, wanted):
    assert list(small_sheets.number(text).values()) == wanted
