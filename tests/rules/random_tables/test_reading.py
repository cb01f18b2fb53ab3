from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice.source import RandomDice
from rules.errors import Refusal
from rules.random_tables import (
    MAX_CHARACTERS,
    Corrections,
    Drawer,
    RandomTable,
    Row,
    as_markdown,
    read_table,
    tables_in,
)
from rules.random_tables.dice import loose_dice
from tests.dice import ListedDice
from tests.rules.runners.tables import chances_of


@pytest.mark.parametrize(
    "text",
    [
        "1\tRain\n2-3\tSwords, rusty\n4\t3 goblins",
        '\ufeffLoot,\r\n,\r\nd4,Result\r\n1,Rain\r\n2–3,"Swords, rusty"\r\n4,3 goblins\r\n',
        "1,Rain\r2-3,Swords, rusty\r\r4,3 goblins",
        "01;Rain;;\n02 - 03;Swords, rusty;;\n04;3 goblins;;",
        "| d4 | Loot |\n|:--|---|\n| 1 | Rain |\n| 2-3 | Swords, rusty |\n| 4 | 3 goblins |",
        "Loot\n1. Rain\n2-3. Swords, rusty\n4. 3 goblins",
        "```csv\n1.0,Rain\n2-3,Swords, rusty\n4.0,3 goblins\n```",
        "1 Rain\n2-3 Swords, rusty\n4 3 goblins",
        "4: 3 goblins\n2 to 3: Swords, rusty\n1: Rain",
        "1. Rain\n2-3 Swords, rusty\n4. 3 goblins",
        "Rain\t1\nSwords, rusty\t2-3\n3 goblins\t4",
        'Loot,d4\nRain,1\n"Swords, rusty",2-3\n3 goblins,4',
        "d4\nLoot\n1\nRain\n2-3\nSwords, rusty\n4\n3 goblins",
        "1\t2-3\t4\nRain\tSwords, rusty\t3 goblins",
        "1. Rain 2-3. Swords, rusty 4. 3 goblins",
        "**1.** Rain\n**2-3.** Swords, rusty\n**4.** 3 goblins",
        "From,To,Loot\n1,1,Rain\n2,3,Swords, rusty\n4,4,3 goblins",
    ],
)
def test_rows_with_ranges(text):
    rows = ((1, 1, "Rain"), (2, 3, "Swords, rusty"), (4, 4, "3 goblins"))
    assert read_table(text) == RandomTable("1d4", tuple(Row(*row) for row in rows))


@pytest.mark.parametrize("between", [", ", "; ", "\t"])
@pytest.mark.parametrize("heading", ["", "Loot:\n", "Loot: "])
def test_entries_on_one_line_are_split(heading, between):
    entries = ["1,000 coins", "[[max(1, d4)]] rats", "A sword (old, bent)"]
    assert [row.text for row in read_table(heading + between.join(entries)).rows] == entries


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("1/2 Rain\n3/4 Sun", [(1, 2, "Rain"), (3, 4, "Sun")]),
        ("Rain,1-3\nSun,4", [(1, 3, "Rain"), (4, 4, "Sun")]),
        (
            "1 Rain 3 Fog\n2 Sun 4 Ice",
            [(1, 1, "Rain"), (2, 2, "Sun"), (3, 3, "Fog"), (4, 4, "Ice")],
        ),
        ("1. Lose 3 Coins\n2. Win 4 Gems", [(1, 1, "Lose 3 Coins"), (2, 2, "Win 4 Gems")]),
        ("1 - 2 Axes\n2 - Rope", [(1, 1, "2 Axes"), (2, 2, "Rope")]),
        ("1 - Rope\n2 - 3 Axes\n3 - Pot", [(1, 1, "Rope"), (2, 2, "3 Axes"), (3, 3, "Pot")]),
        ("1 - Rope\n2 - 3 Axes\n4 - Pot", [(1, 1, "Rope"), (2, 3, "Axes"), (4, 4, "Pot")]),
        ("1-6, Rain, heavy", [(1, 6, "Rain, heavy")]),
        ("1 Rain\n2 Lose 3 Coins", [(1, 1, "Rain"), (2, 2, "Lose 3 Coins")]),
        ("1 Room 7 North\n2 Room 9 South", [(1, 1, "Room 7 North"), (2, 2, "Room 9 South")]),
    ],
)
def test_numbers_among_the_words_are_rows_only_if_they_make_a_table(text, rows):
    assert [row[:3] for row in read_table(text).rows] == rows


@pytest.mark.parametrize("mark", ["", "- ", "• ", "•\t", "1. "])
@pytest.mark.parametrize("heading", ["", "# Loot\n", "Loot:\n\n", "d3 Loot\n", "Result\n"])
def test_a_plain_list_loses_its_bullets_and_heading(mark, heading):
    entries = ["3 goblins", "Swords, rusty", "Rain; then hail"]
    table = read_table(heading + "\n".join(mark + entry for entry in entries))
    assert (table.formula, [row.text for row in table.rows]) == ("1d3", entries)


@pytest.mark.parametrize(
    "entries",
    [
        ["1 troll", "3 goblins", "5 wolves"],
        ["3 Goblins", "2 Wolves", "10 Rats"],
        ["2-8 goblins", "1-4 wolves", "A dragon"],
        ["1,000 coins", "2,500 coins", "A gem"],
        ["1d2 goblins", "1.5 kg of salt", "10:30 train"],
        ['"Halt!" cries a guard', '"Why?', "Silence"],
        ["Rain", "1 Troll and 2 Goblins"],
        ["Rain", "Sun", "Fog", "1 Troll, 2 Goblins, 3 Rats"],
        ["Only this"],
    ],
)
def test_entries_are_not_mistaken_for_ranges_or_quoting(entries):
    assert [row.text for row in read_table("\n".join(entries)).rows] == entries


@pytest.mark.parametrize(
    ("text", "formula"),
    [
        ("2-6\ta\n7-12\tb", "2d6"),
        ("3-10\ta\n11-18\tb", "3d6"),
        ("01-95\ta\n96-00\tb", "1d100"),
        ("01-99\ta\n00\tb", "1d100"),
        ("00-49\ta\n50-99\tb", "1d100-1"),
        ("11-36\ta\n41-66\tb", "1d6*10+1d6"),
        ("1d6+1\tResult\n2-4\ta\n5-7\tb", "1d6+1"),
        ("1 - Nothing\n2 - Rats\n3 - 6 Orcs", "1d6"),
        ("1. A\t7. G\n2. B\t8. H\n3. C\n4. D\n5. E\n6. F", "1d8"),
        ("1-2 Rain\t5. Fog\n3-4 Sun\t6. Ice", "1d6"),
        ("Prices rise 10%\nPrices fall 20%\nTaxes rise 25%\nWages fall 50%", "1d4"),
    ],
)
def test_the_dice_follow_from_the_rows(text, formula):
    assert read_table(text).formula == formula


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1\ta\n\n4-6\tb", "No row covers 2–3, between lines 1 and 3"),
        ("1 Rain\n2 Sun\n4 Hail", "No row covers 3"),
        ("2-3\ta\n4-5\tb", "No row covers 1, before line 1"),
        ("d6\tResult\n1-2\ta\n3-5\tb", "No row covers 6, after line 3"),
        ("d4\tResult\n1-4\ta\n5-6\tb", "heading says 1d4, but the rows run from 1 to 6"),
        ("1-3\ta\n3-6\tb", "Lines 1 and 2 both cover 3"),
        ("1\ta\n3-2\tb", "Line 2 has its range backwards"),
        ("1\ta\nb\n4\tc", "Line 2 .* needs a number"),
        ("1\ta\n2-Mar\tb\n4-May\tc", "Line 2 .* into a date"),
        ("1-Feb\ta\n3\tb\n4\tc", "Line 1 .* into a date"),
        ("1\ta\n2\t\n3\tc", "Line 2 has a number but no entry"),
        ("Rain\n[[2d6+]] rats", "Line 2 has a roll that won't work"),
        ("\n \n", "Paste or type"),
        pytest.param("a\n" * 1001, "1,000 rows", id="rows"),
        pytest.param("a" * 50_001, "50,000 characters", id="characters"),
    ],
)
def test_faults_are_named_by_number_and_line(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_table(text)


def test_a_draw_rolls_the_entrys_own_dice():
    table = read_table("1-2\tRain\n3-4\t[[2d6]] rats")
    (result,), (rats, words) = Drawer({}.get, "roll20", ListedDice([3, 4, 5])).draw("A", table)
    assert (result["total"], rats["total"], words) == (3, 9, " rats")


BITS = [
    *'012\t,;|"-. \n\n\r\0aB',
    "1-6",
    "11",
    "66",
    ">",
    "*",
    "00",
    "d6",
    "d66",
    "2d6",
    "\n1\t",
    "\n2\t",
]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(BITS), max_size=20).map("".join))
def test_any_text_gives_a_table_that_can_be_rolled_or_a_refusal(text):
    with suppress(Refusal):
        assert Drawer({}.get, "roll20", RandomDice(Random(0))).draw("A", read_table(text)).pieces


@pytest.mark.parametrize("ends", [("6 or less", "10-12"), ("2-6", "10+"), ("6-", "10 or more")])
def test_an_open_range_needs_its_dice_named(ends):
    rows = "{}: Miss\n7-9: Cost\n{}: Hit".format(*ends)
    with pytest.raises(Refusal, match="Say which dice"):
        read_table(rows)
    assert list(chances_of(read_table(f"2d6\n{rows}")).values()) == [
        Fraction(n, 36) for n in (15, 15, 6)
    ]


def seen(text, **corrections):
    (only,) = tables_in(text, Corrections(**corrections))
    assert only.reading, only.problem
    return only.reading.table


@pytest.mark.parametrize(
    ("text", "formula", "rows"),
    [
        ("1-50\ta\n51-99\tb\n0\tc", "1d100", "1–50 a|51–99 b|100 c"),
        ("d100\n00-49 a\n50-99 b", "1d100-1", "0–49 a|50–99 b"),
        ("4dF\tLuck\n-4 to -1\ta\n0\tb\n+1 to +4\tc", "4df", "-4 to -1 a|0 b|1–4 c"),
        ("2d6\n≤6\ta\n7, 8, 9\tb\n>9\tc", "2d6", "6 or less a|7–9 b|10+ c"),
        ("Rain\t75%\nSun\t25%", "1d100", "1–75 Rain|76–100 Sun"),
        ("Folk,Weight\nElf,0.5\nOrc,1.5", "1d4", "1 Elf|2–4 Orc"),
        ("3 Odd Finds\n1 Egg\n2 Jug\n3 Key", "1d3", "1 Egg|2 Jug|3 Key"),
        ("1\n2\n3\nEgg\nJug\nKey", "1d3", "1 Egg|2 Jug|3 Key"),
        ("2 3-11 12\nBad Fair Good", "2d6", "2 Bad|3–11 Fair|12 Good"),
        ("1\t2\nEgg\tJug\n3\t4\nKey\tNet", "1d4", "1 Egg|2 Jug|3 Key|4 Net"),
        ("d4\tA\nEgg\tKey\nJug\tNet", "1d4", "1 Egg|2 Jug|3 Key|4 Net"),
        ("d2\tA\n1\tEgg\nd2\tA\n2\tJug", "1d2", "1 Egg|2 Jug"),
        ("d2\tA\tLevel\tB\n1\ta\t1\tb\n2\tc\t2\td", "1d2", "1 a, 1, b|2 c, 2, d"),
        ("d3\tGold\n1\t10\n2\t20\n3\t50", "1d3", "1 10|2 20|3 50"),
        ("- 1-3: Rain\n- 4-6: Sun", "1d6", "1–3 Rain|4–6 Sun"),
        ("- 1 troll\n- 2 ogres", "1d2", "1 1 troll|2 2 ogres"),
        ("On a 1-3, rain\nOn a 4, sun", "1d4", "1–3 rain|4 sun"),
        ("Weather (d6): 1-3 rain, 4-5 sun, 6 fog", "1d6", "1–3 rain|4–5 sun|6 fog"),
        ("d3: rain, sun, fog", "1d3", "1 rain|2 sun|3 fog"),
        ("Rain 75%\nSun 25%", "1d100", "1–75 Rain|76–100 Sun"),
        ("75% Rain\n25% Sun", "1d100", "1–75 Rain|76–100 Sun"),
        ("Rain (1-3)\nSun (4)", "1d4", "1–3 Rain|4 Sun"),
        ("Room 1\nRoom 2", "1d2", "1 Room 1|2 Room 2"),
        ("d3 A\n1 Egg\n2 Jug\nd3 A\n3 Key", "1d3", "1 Egg|2 Jug|3 Key"),
        ("1 Al 1 A\n2 Bo 2 B\n3 Cy 3 C", "1d3", "1 Al|2 Bo|3 Cy|1 A|2 B|3 C"),
        ("d4\tA\td4\tB\n1-2\ta\t1\tc\n3-4\tb\t2-4\td", "1d4", "1–2 a|3–4 b|1 c|2–4 d"),
        ("Name\tJob\nAl\tCook\nBo\tSmith", "1d2", "1 Al, Cook|2 Bo, Smith"),
        ("d20 (2d10 at night)\n1-10 A\n11-20 B", "1d20", "1–10 A|11–20 B"),
        ('```json\n{"results": [{"range": [1, 2], "text": "Gem"}]}\n```', "1d2", "1–2 Gem"),
        ("> 1. Rain\n>\n> 2. Fog", "1d2", "1 Rain|2 Fog"),
        ("Dagger (d4)\nSword (d8)", "1d2", "1 Dagger (d4)|2 Sword (d8)"),
        ("1d6 Goblins\n2d4 Wolves", "1d2", "1 1d6 Goblins|2 2d4 Wolves"),
    ],
)
def test_other_ways_of_printing_a_table(text, formula, rows):
    table = seen(text)
    assert (table.formula, "|".join(f"{r.numbers} {r.text}" for r in table.rows)) == (formula, rows)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1\ta\t4\tc\n2\tb\t5\td", "No row covers 3"),
        ("d6\tResult\n2-Jan\tRain\n4-Mar\tSun\n6-May\tFog", "into a date"),
        ("1-3 Rain\n4-5 Sun\n6Fog", "Line 3 .* needs a number"),
        ("|a|b|\n|-|-|\n|1|c|d|", "more cells than the header"),
        ("Weight\tFolk\n3\tElf\nlots\tOrc", "Line 3 needs a weight"),
        ("2 3-11 12\nBad Fair Very good", "3 numbers, and each needs one entry"),
        ('{"results": [{"range": [1]}]}', "results.0.range"),
        ('{"name": "Rats"', "starts as JSON"),
    ],
)
def test_a_layout_that_leaves_something_over_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_table(text)


def test_the_gm_corrects_a_reading():
    assert seen("Weather\nRain\nSun", headings=1) == read_table("Rain\nSun")
    assert len(seen("Result\nRain", headings=0).rows) == 2
    assert seen("1 troll\n2 ogres", is_list=True).rows[1].text == "2 ogres"
    assert seen("2-6 a\n7-12 b", dice="d4+d8").formula == "1d4+1d8"
    assert seen("Rain\nSun", dice="d6").rows[1].numbers == "4–6"
    beyond = seen("d4\n1-4 a\n5-6 b", dice="d4")
    assert chances_of(beyond) == {"a": 1, "b": 0}
    assert read_table(as_markdown(beyond)) == beyond
    with pytest.raises(AssertionError, match="fixed set of whole totals"):
        seen("1-6 a\n7+ b", dice="d6!")


def test_columns_are_one_result_or_rolled_separately():
    text = "d2\tName\tTrade\n1\tAl\tCook\n2\tBo\tSmith"
    assert [row.text for row in seen(text).rows] == ["Al, Cook", "Bo, Smith"]
    apart = seen(text, columns="separately")
    drawn = Drawer({}.get, "roll20", ListedDice([1, 2])).draw("Folk", apart)
    assert "".join(drawn.pieces) == "**Name:** Al\n**Trade:** Smith"
    assert read_table(as_markdown(apart)) == apart
    assert seen(as_markdown(apart), columns="together") == seen(text)


def test_tables_stacked_in_one_are_each_found():
    text = "# Folk\n|d3|Job|\n|-|-|\n|1|a|\n|2|b|\n|3|c|\n|**d2**|**Mood**|\n|1|d|\n|2|[[e|f]]|"
    found = tables_in(text, Corrections())
    assert [(each.name, each.reading.table.formula) for each in found] == [
        ("Job", "1d3"),
        ("Mood", "1d2"),
    ]


def test_any_text_at_the_limit_is_answered():
    for unit in (
        "1 ",
        "1\n",
        "1,",
        "| 1 ",
        "a\n\n",
        "1 a\n",
        "# a\n",
        "d6 ",
        "[[",
        "(",
        "1 a 2 b ",
    ):
        with suppress(Refusal):
            found = tables_in(unit * (MAX_CHARACTERS // len(unit)), Corrections())
            assert all(each.reading or each.problem for each in found)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("## Sky\nRain\nSun\n\n## Towns\nAsh, Elm, Oak", ["Sky", "Towns"]),
        ("Sky\n1 Rain\n2 Sun\n\nd3 Mood\nSad\nGlad\nMad", ["Sky", "Mood"]),
        ("## Sky (d2)\nLook up.\n\n- Rain\n- Sun\n## Pet (d2)\n- Cat\n\n- Rat", ["Sky", "Pet"]),
    ],
)
def test_plain_lists_in_a_chapter_are_found(text, names):
    assert [each.name for each in tables_in(text, Corrections()) if each.reading] == names


def test_dice_in_a_result_keep_their_multipliers():
    text = "1d6 × 1,000 cp, 2d6x10 sp, d4+1 rats and R2D2"
    assert loose_dice(text) == ["1d6*1000", "2d6*10", "d4+1"]


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("1d4+1 × 10 gp", "(1d4+1)*10"),
        ("3d6 x 100gp", "3d6*100"),
        (r"1d4 \* 10 gp", "1d4*10"),
        ("1d100+1,000 gp", "1d100+1000"),
        ("2d6 — 3 of them wounded", "2d6"),
        ("Wolves 2d4 – 12 HP each", "2d4"),
        ("Goblin · spear 1d6 · 5 HP", "1d6"),
        ("1d6–1 rats", "1d6-1"),
        ("1d6 – 1 rats", "1d6 - 1"),
        ("1d6·10 gp", "1d6*10"),
    ],
)
def test_dice_in_a_result_are_read_as_a_book_prints_them(text, dice):
    assert loose_dice(text) == [dice]


def test_no_part_of_a_longer_formula_is_taken_for_the_whole():
    assert loose_dice("1d6/2, 1d6*1.5, 1d6*10+5 or 2d6+@Might") == []
    assert loose_dice("1d8+2d6*10, 1d6/day or 1d6/1d8") == ["1d8+2d6*10", "1d6", "1d8"]


@pytest.mark.parametrize(
    ("form", "last"),
    [
        ("{}. {}", "A knight, 5 squires"),
        ("{}. {}", "Chest with 1,500 gp"),
        ("{} {}", "Chest with 1,500 gp"),
        ("{} - {}", "20 silver"),
        ("{},{}", "100 gp"),
    ],
)
def test_a_number_in_an_entry_stays_in_it(form, last):
    entries = ["Cat", "Dog", "Rope", last]
    table = read_table("\n".join(form.format(*each) for each in enumerate(entries, 1)))
    assert (table.formula, [row.text for row in table.rows]) == ("1d4", entries)


def test_shares_that_nearly_make_a_hundred_are_weights():
    table = read_table("Rain 33%\nSun 33%\nFog 33%")
    assert [(row.text, row.high) for row in table.rows] == [("Rain", 33), ("Sun", 66), ("Fog", 99)]


@pytest.mark.parametrize("title", ["Reaction (2d6 + CHA)", "Weather (d6, +1 in winter)"])
def test_dice_with_a_modifier_in_the_title_are_not_swapped_for_others(title):
    with pytest.raises(Refusal, match="rows run from 1 to 15"):
        read_table(f"{title}\n1-5 Cold\n6-8 Mild\n9-15 Warm")


def test_rows_that_start_with_amounts_one_after_another_stay_rows():
    (found,) = tables_in("1 - 2 Goblins\n2 - 3 Wolves\n3 - Ogre\n4 - Troll", Corrections())
    assert [row.text for row in found.reading.table.rows] == [
        "2 Goblins",
        "3 Wolves",
        "Ogre",
        "Troll",
    ]
