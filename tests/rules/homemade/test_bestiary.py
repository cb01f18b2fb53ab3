"""Monsters as books print them. They are all made up for these tests."""

import textwrap

import pytest

from rules import games
from rules.errors import Refusal

GAME = """
name = "Hedges"
fight = { health = "HP", down = "@STR < 1" }
field = [
  { name = "HP", kind = "counter", maximum = "d6" },
  { name = "STR", kind = "counter", maximum = "3d6", also = "Strength" },
  { name = "Armor", also = "Armour, AC" },
  { name = "Face", kind = "text" },
  { name = "Wants", kind = "text", who = "monsters" },
  { name = "Swarm", kind = "tick", who = "monsters", also = "Warband scale" },
  { name = "Lore", kind = "list", carried = false, column = [{ name = "Die", kind = "die" }] },
  { name = "Gear", kind = "list", column = [
    { name = "Die", kind = "die" }, { name = "Blast", kind = "tick", also = "area" }, %s
  ] },
]
"""


def game(more="", column='{ name = "Dual", kind = "tick" }'):
    return games.game_from(games.read_file((GAME % column + more).encode()))


def read(text, **how):
    found = game(**how).combat.read_foes(text)
    return [
        (r.name, r.problem) if r.problem else (r.name, ", ".join(r.stats), r.notes) for r in found
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Bog Imp\n4 HP, 1 Armor, 8 STR, fork (d6)",
        "---\nlayout: page\n---\n\n# Bog Imp\n\n4 HP, 1 Armor, 8 STR, _fork_ (d6)\n",
        "## Beasts\n**Bog Imp**  \r\n**4** HP, 1\u00a0Armor, 8 STR, fork (1d6 damage).\r\n",
        "\ufeff### Bog Imp\n\n:::statblock\n4hp, STR 8, Armour 1  \nAttacks: d6 fork\n:::",
        "- **Bog Imp:** HP 4; Strength 8; AC 1; ATK fork (d6)",
        "Bog Imp — 4 HP • 1 Armor • 8 STR • fork (d6)",
        "| Bog Imp | HP 4 | STR 8 | AC 1 | fork (d6) |",
        "Bog Imp\tHP 4\tSTR 8\tAC 1\tfork (d6)",
        "Bog Imp\nHP 4 STR 8 Armor 1 fork (d6)",
        "Bog Imp\n- HP: 4\n- STR: 8\n- Armor: 1\n- Attack: fork (d6)",
        "Bog Imp\n4 HP, 1 Armor,\n8 STR, fork (d6)",
        "Bog Imp\n4 HP, 1 Armor, 8 STR,\nfork (d6)",
    ],
)
def test_every_layout_gives_the_same_monster(text):
    assert read(text) == [("Bog Imp", "HP 4, STR 8, Armor 1, fork (Die d6)", "")]


@pytest.mark.parametrize(
    ("printed", "stats", "notes"),
    [
        ("bite (d8+d8)", ", bite (Die d8, Dual)", ""),
        ("bite (d6+d8)", ", bite (d6+d8) (Die d8)", ""),
        ("spit (d10, _area_)", ", spit (Die d10, Blast)", ""),
        ("horns (d8+d8 blast)", ", horns (Die d8, Blast, Dual)", ""),
        ("axe (d8) or sling (d4)", ", axe (Die d8), sling (Die d4)", ""),
        ("butt or kick (d6)", ", butt or kick (Die d6)", ""),
        ("Attacks: d8 pin or d4 sting (numbs)", ", pin (Die d8), sting (numbs) (Die d4)", ""),
        ("_swarm_", ", Swarm", ""),
        ("AC 7 [12]", ", Armor 7", "AC 7 [12]"),
        (
            "MOV 40', NA d8 (3d10). Shy, but curious.",
            "",
            "MOV 40', NA d8 (3d10). Shy, but curious.",
        ),
        ("a charm (one of: Rust, Mend)", "", "a charm (one of: Rust, Mend)"),
        ("crush (2d6)", "", "crush (2d6)"),
        ("face of a man, 9 HP", "", "face of a man, 9 HP"),
    ],
)
def test_what_names_no_field_is_carried_if_it_has_a_die_and_else_noted(printed, stats, notes):
    assert read(f"Imp\n4 HP, 8 STR, {printed}") == [("Imp", f"HP 4, STR 8{stats}", notes)]


def test_with_no_column_for_a_pair_it_stays_in_the_name():
    ((_, stats, _),) = read("Imp\n4 HP, 8 STR, bite (d8+d8)", column="")
    assert stats.endswith("bite (d8+d8) (Die d8)")


def test_each_monster_of_a_page_has_its_own_notes():
    page = """
    # Beasts
    ## Moth Host
    Seen at dusk.
    :::statblock
    **Warband scale**
    2d6 HP, STR 9
    :::
    Wants: a lamp
    ### Kinds
    1. **Grey** — Twice the size. 12hp, STR 15
    ## Ditch Eel
    3 HP, 5 STR
    - Mends: 2 HP
    """
    notes = (
        "Seen at dusk.\nKinds\n1. Grey — Twice the size. 12hp, STR 15\nHP is the average of 2d6."
    )
    assert read(page) == [
        ("Moth Host", "HP 7, STR 9, Wants a lamp, Swarm", notes),
        ("Ditch Eel", "HP 3, STR 5", "- Mends: 2 HP"),
    ]


def test_what_cannot_be_read_is_named_with_the_reason():
    page = "A foreword.\n# Orc\nHD 1, ML 8\n# Mist\nNo stats.\n# Dog\n2 HP\n# Husk\n2 HP, 0 STR"
    assert read(page) == [
        ("A foreword.", "No line of stats was found under this."),
        ("Orc", "None of its stats is a field of this game."),
        ("Mist", "No line of stats was found under this."),
        ("Dog", "It needs a number for: STR."),
        ("Husk", "With these stats, it would be down from the start."),
    ]


def test_lines_with_no_names_are_still_separate_monsters():
    assert [each[0] for each in read("4 HP, 8 STR\n5 HP, 9 STR")] == [
        "Unnamed foe 1",
        "Unnamed foe 2",
    ]


def test_an_empty_paste_has_no_monsters_and_a_huge_one_is_refused():
    assert read(" \n") == []
    with pytest.raises(Refusal, match="200,000 characters"):
        read("a" * 200_001)


def test_a_game_file_takes_the_same_lines():
    stats = "4hp, 1 Armour, 8 STR, fork (d6) or spit (d4, blast), swarm"
    made = game(f'monster = [{{ name = "Imp", stats = "{stats}" }}]')
    assert made.combat.foes[0].values == made.combat.read_foes(f"Imp\n{stats}")[0].values


@pytest.mark.parametrize("stats", ["Gaer Fork (d6)", "Armro (d6)", "Armro d6", "swram", "4 PH"])
def test_in_a_game_file_a_misspelt_field_is_still_a_mistake(stats):
    with pytest.raises(Refusal, match="There is no field called"):
        game(f'monster = [{{ name = "Imp", stats = "{stats}" }}]')


def test_a_line_of_several_attacks_is_no_monster():
    (imp,) = read("Imp\n4hp, STR 8\nAttacks: d6 pin, d8 bite\nVenom: d4 STR, d4 WIL")
    assert imp == ("Imp", "HP 4, STR 8, pin (Die d6), bite (Die d8)", "Venom: d4 STR, d4 WIL")


HIT_DICE = """
name = "Dice"
fight = { health = "HP" }
field = [{ name = "HD" }, { name = "HP", kind = "counter", maximum = "d8", for_monsters = "%s" }]
monster = [{ name = "Ox", stats = "HD 3" }]
"""


def test_a_game_can_work_out_what_a_monster_lacks():
    combat = games.game_from(games.read_file((HIT_DICE % "4 * @HD").encode())).combat
    pasted = combat.read_foes("Imp: HD 1, AC 13, ML 7\nOgre\nAC 5 [14], HD 4+1 (19hp), ML 10")
    assert [each.values["hp"] for each in (*combat.foes, *pasted)] == [12, 4, 19]


@pytest.mark.parametrize("wrong", ["4 * @HT", "d8"])
def test_that_formula_is_checked(wrong):
    with pytest.raises(Refusal, match="for_monsters"):
        games.read_file((HIT_DICE % wrong).encode())


@pytest.mark.parametrize("width", range(14, 110, 3))
def test_a_monster_reads_the_same_however_narrow_its_column(width):
    stats = "4 HP, 1 Armor, 12 STR, short sword (d6) or long bent bow (d8, blast), swarm"
    (narrow,) = read(f"Bandit\n{textwrap.fill(stats, width)}")
    assert narrow == read(f"Bandit\n{stats}")[0]


def test_the_last_word_of_a_sentence_is_no_tick():
    ((_, stats, notes),) = read("Bandit\n4 HP, 8 STR\n- Four or more are a\nswarm.")
    assert ("Swarm" in stats, notes.endswith("swarm.")) == (False, True)


@pytest.mark.parametrize(
    ("cut", "whole"),
    [
        ("6 HP, 12 STR, Hunter’s Bow\n(d8)", "6 HP, 12 STR, Hunter’s Bow (d8)"),
        ("6 HP, 12 STR, 2 claws\n(d6+d6)", "6 HP, 12 STR, 2 claws (d6+d6)"),
        ("6 HP, 1 Armor\n(hide), 12 STR", "6 HP, 1 Armor (hide), 12 STR"),
        ("HP 4, Armor\n1, STR 12", "HP 4, Armor 1, STR 12"),
        ("6 HP, 12 STR\n(d6 appear)", "6 HP, 12 STR\n\n(d6 appear)"),
        ("6 HP, 12 STR, bite (d8)\n(In packs)", "6 HP, 12 STR, bite (d8)\n\n(In packs)"),
        ("6 HP, 8 STR, bite (d8\nBear\n8 HP, 9 STR", "6 HP, 8 STR, bite (d8\n\nBear\n8 HP, 9 STR"),
    ],
)
def test_only_a_line_that_was_cut_goes_on_in_the_next(cut, whole):
    assert read(f"Wolf\n{cut}") == read(f"Wolf\n{whole}")
