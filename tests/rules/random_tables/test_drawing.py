import pytest

from rules.errors import Refusal
from rules.random_tables import Drawer, read_table, version1
from tests.dice import ListedDice

TABLES = {
    "Loot": "1 A [[Weapons]] and [[1d4]] coins\n2 [[2t[Weapons]]]\n3 [[Loot]]\n4 See [[Page 9]]",
    "Weapons": "Axe\nBow",
    "d6 Sky": "Rain\nSun",
    "d4": "[[d6 Sky]] for [[d4]] days",
    "Hen": "[[Egg]]",
    "Egg": "[[1t[Hen]]]",
    "Mood": "2d6\n6- Cold\n7-9 Wary\n10+ Warm",
}


def drawn(name, faces, number=None):
    tables = {key: read_table(text) for key, text in TABLES.items()}
    dice = ListedDice(faces)
    _, pieces = Drawer(tables.get, "roll20", dice).draw(name, tables[name], number)
    assert not dice.left
    return "".join(each if isinstance(each, str) else str(each["total"]) for each in pieces)


def test_tables_roll_on_tables():
    assert drawn("Loot", [1, 2, 3]) == "A Bow and 3 coins"
    assert drawn("Loot", [3, 3, 2, 1, 2]) == "Axe, Bow"
    assert drawn("Loot", [4]) == "See [[Page 9]]"


def test_a_tables_name_can_start_with_dice_but_bare_dice_are_a_roll():
    assert drawn("d4", [1, 2, 3]) == "Sun for 3 days"


def test_a_loop_is_named():
    with pytest.raises(Refusal, match="loop: Hen → Egg → Hen"):
        drawn("Hen", [1] * 30)


def test_a_row_is_looked_up_with_no_roll():
    assert [drawn("Mood", [], number) for number in (-1, 7, 15)] == ["Cold", "Wary", "Warm"]
    with pytest.raises(Refusal, match="no row for 3"):
        drawn("Weapons", [], 3)


@pytest.mark.parametrize(
    ("text", "formula", "last"),
    [
        ("d8 Weather\nRain\nSun", "1d3", "Sun"),
        ("1,a,3,c\n2,b,4,d", "1d2", "b, 4, d"),
        ("1. 2\n2. 3\n3. 4", "1d3", "4"),
        ("3d1000\n3-100 a\n101-3000 b", "3d1000", "b"),
        ("a\n[[/r 5 plus 2]]", "1d2", "[[/r 5 # plus 2]]"),
        ("1-65\ta\n66\tb", "1d66", "b"),
        ("a\n[[d66]] [[4d6 drop lowest]]", "1d2", "[[d(66)]] [[4d6 # drop lowest]]"),
        ("a\n[[2d10x10]] [[3d6x10]] [[Inn]]", "1d2", "[[2d10x=10]] [[3d6x10]] [[Inn]]"),
    ],
)
def test_a_table_from_a_version_1_file_keeps_its_meaning(text, formula, last):
    table = read_table(version1.upgraded(text))
    assert (table.formula, table.rows[-1].text) == (formula, last)


def test_a_draw_cannot_grow_past_its_limit():
    long = read_table("x " * 24_000)
    with pytest.raises(Refusal, match="60,000 characters"):
        Drawer({"B": long}.get, "roll20", ListedDice([1] * 9)).draw("A", read_table("[[9t[B]]]"))
