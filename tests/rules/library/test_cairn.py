"""Cairn's worked examples and rules, each played from the shipped file."""

from fractions import Fraction

import pytest

from rules import games
from rules.chances import chances
from rules.errors import Refusal
from tests.rules.homemade.table import Sitting, as_sent, told

GAME = games.LIBRARY["cairn"]
SCORES = {"HP": 3, "STR": 10, "DEX": 10, "WIL": 10}


def full(**scores):
    return {key: n for name, n in (SCORES | scores).items() for key in (f"{name}.max", name)}


def sitting(gear=("Sword (d8)",), foe="Root Goblin", **scores):
    table = Sitting(GAME)
    table.set(table.hero, full(**scores) | {"Inventory": gear, "Pockets": []})
    table.foe(foe)
    return table


def struck(dice, gear=(), **scores):
    """The hero, after an enhanced attack by a foe."""
    table = sitting(gear, **scores)
    table.make("Attack", {"Enhanced": True}, dice, by=table.other)
    return table


def has(table, *names):
    return tuple(table.get(table.hero, name) for name in names)


# The worked examples


@pytest.mark.parametrize(
    ("score", "die", "passes"), [(12, 12, True), (12, 13, False), (0, 1, True), (20, 20, False)]
)
def test_a_save_is_the_score_or_less_but_1_passes_and_20_fails(score, die, passes):
    assert sitting(DEX=score).make("Save", {"Ability": "DEX"}, [die])["success"] is passes


def test_landing_on_0_hp_scars_by_the_damage_after_armor_and_needs_no_save():
    table = struck([4], ["Helmet (+1 Armor)"])
    assert has(table, "HP", "STR", "Scars", "Deprived") == (0, 10, ["Walloped"], True)


def test_damage_past_hp_lowers_str_and_the_save_is_against_what_is_left():
    table = struck([5, 9], HP=2, STR=11)
    assert has(table, "STR", "Critical damage", "Scars") == (8, True, [])
    assert GAME.combat.is_down(table.hero)
    assert not GAME.combat.is_down(struck([5, 8], HP=2, STR=11).hero)


def test_of_two_attackers_only_the_highest_die_counts():
    table = sitting(HP=6)
    goblins, dice = [table.other, table.foe("Root Goblin")], iter([2, 5])
    table.roll = lambda count, sides: [next(dice) for _ in range(count)]
    GAME.combat.together(goblins, table.hero, table)
    assert has(table, "HP") == (1,)


def test_casting_with_nine_slots_filled_leaves_no_hp():
    table = sitting(["Spellbook (Sleep)", *["Tent (bulky)"] * 4])
    table.make("Cast a spell")
    assert has(table, "HP") == (0,)
    assert table.get(table.hero, "Inventory")[-1] == "Fatigue"
    assert not table.move("Rest").offered(table.play(table.hero))


def test_a_d8_against_3_hp_and_1_armor_scars_one_in_8_and_is_critical_5_in_16():
    def attack(dice):
        table = sitting(["Shield (1 Armor)"], "Hooded Man")
        table.roll = dice.roll
        move, play = table.move("Attack"), table.play(table.other)
        move.make(play, as_sent(move.fields(play), {}))
        return bool(table.get(table.hero, "Scars")), table.get(table.hero, "Critical damage")

    odds = chances(attack)
    assert (odds[True, False], odds[False, True]) == (Fraction(1, 8), Fraction(5, 16))


# Fights


def sides_rolled(table, move="Attack", choices=None, by=None):
    rolled = []
    table.roll = lambda count, sides: rolled.extend([sides] * count) or [1] * count
    move, play = table.move(move), table.play(by or table.hero)
    move.make(play, as_sent(move.fields(play), choices or {}))
    return rolled


@pytest.mark.parametrize(
    ("gear", "choices", "sides"),
    [
        (["Rope", "Dagger (d6)", "Sword (d8)"], {}, [8]),
        (["Rope"], {}, [4]),
        (["Sword (d8)"], {"Impaired": True}, [4]),
        (["Sword (d8)"], {"Enhanced": True}, [12]),
        (["Two knives (d6+d6)"], {}, [6, 6]),
    ],
)
def test_an_attack_rolls_the_right_dice(gear, choices, sides):
    assert sides_rolled(sitting(gear), choices=choices) == sides


def test_two_weapons_deal_the_higher_die():
    table = sitting(["Sword (d8)", "Dagger (d6)"], "Hooded Man")
    with pytest.raises(Refusal, match="a second weapon"):
        table.make("Two weapons", {"Other hand": "Sword"})
    table.make("Two weapons", {"Other hand": "Dagger"}, [2, 5])
    assert table.get(table.other, "HP") == 7
    table = sitting(foe="Wood Troll", HP=6)
    table.make("Attack", dice=[2, 5], by=table.other)
    assert has(table, "HP") == (1,)


def test_armor_adds_up_to_3_and_can_stop_a_blow():
    table = struck([3], ["Plate (3 Armor, bulky)", "Shield (+1 Armor)"])
    assert has(table, "Armor", "HP", "Scars") == (3, 3, [])


def test_a_blast_rolls_for_each_target():
    table = sitting(foe="Wood Troll", HP=6)
    friend = table.friend("Wenlan")
    table.set(friend, full(HP=6) | {"Inventory": []})
    targets = {"Targets": [table.hero.name, "Wenlan"]}
    assert table.button("Blast", targets, by=table.other).chance is None
    table.make("Blast", targets, [1, 2, 4, 3], by=table.other)
    assert (table.get(table.hero, "HP"), table.get(friend, "HP")) == (4, 2)


def test_a_detachment_hits_harder_and_only_a_blast_hits_it_fully():
    table = sitting(["Sword (d8)", "Fire oil (d6, blast)"])
    table.set(table.other, {"Detachment": True})
    assert sides_rolled(table) == [4]
    assert sides_rolled(table, "Blast") == [6]
    assert sides_rolled(table, by=table.other) == [12]


def test_the_last_str_is_death_with_no_save():
    table = struck([12], HP=2, STR=10)
    assert GAME.remarks(table.hero) == ["With no STR, you are dead."]
    assert GAME.combat.is_down(table.hero)


@pytest.mark.parametrize(("ability", "word"), [("DEX", "paralysed"), ("WIL", "delirious")])
def test_a_character_with_no_dex_or_wil_is_out(ability, word):
    hero = sitting(**{ability: 0}).hero
    assert word in GAME.remarks(hero)[0]
    assert GAME.combat.is_down(hero)


def test_a_foe_gets_no_scar_and_fights_on_with_no_hp_or_wil():
    table = sitting()
    table.set(table.other, {"WIL": 0})
    table.make("Attack", dice=[4])
    assert table.get(table.other, "Scars") == []
    assert not GAME.combat.is_down(table.other)


def test_a_foe_that_fails_morale_is_out_and_characters_never_test_it():
    table = sitting()
    table.make("Morale", dice=[8], by=table.other)
    assert not GAME.combat.is_down(table.other)
    table.make("Morale", dice=[9], by=table.other)
    assert GAME.combat.is_down(table.other)
    assert not table.move("Morale").offered(table.play(table.hero))


def test_going_first_and_retreating_are_dex_saves():
    table = sitting(DEX=5)
    assert table.button("Retreat").chance == Fraction(1, 4)

    def goes_first(dice):
        table.roll = dice.roll
        return GAME.combat.first(table.hero, table)["success"]

    assert chances(goes_first)[True] == Fraction(1, 4)


# Scars


@pytest.mark.parametrize(
    ("row", "dice", "mending", "score", "becomes"),
    [
        (1, [3, 6], None, "HP.max", 6),
        (2, [5], None, "HP.max", 5),
        (2, [1], None, "HP.max", 2),
        (3, [], [4], "HP.max", 7),
        (4, [1], [3, 4], "HP.max", 7),
        (5, [], [1, 2], "HP.max", 5),
        (6, [3, 5, 5, 5], None, "DEX", 15),
        (7, [], [6, 6, 1], "DEX.max", 13),
        (8, [10, 3], None, "WIL.max", 13),
        (8, [11], None, "WIL.max", 10),
        (9, [6, 6, 6], None, "WIL.max", 18),
        (10, [2, 6], None, "WIL.max", 16),
        (11, [], [1, 1], "HP.max", 2),
    ],
)
def test_each_scar_has_its_effect(row, dice, mending, score, becomes):
    table = struck([row, *dice], HP=row)
    if mending:
        table.make("Mend a scar", dice=mending)
    assert has(table, score, "Deprived", "Critical damage") == (becomes, False, False)
    assert not table.move("Mend a scar").offered(table.play(table.hero))


def test_deprivation_lasts_until_every_scar_that_brought_it_has_mended():
    table = struck([3], HP=3)
    table.set(
        table.hero,
        {
            "Scars": [
                "Walloped (Row 3, mending, deprives)",
                "Mortal Wound (Row 11, mending, deprives)",
            ],
            "Critical damage": True,
        },
    )
    table.make("Mend a scar", {"Scar": "Walloped"}, [4])
    assert has(table, "Deprived", "Critical damage") == (True, True)
    table.make("Mend a scar", dice=[1, 1])
    assert has(table, "Deprived", "Critical damage") == (False, False)


def test_a_scar_with_no_tick_for_deprivation_ends_that_all_the_same():
    table = sitting()
    table.set(table.hero, {"Scars": ["Walloped (Row 3, mending)"], "Deprived": True})
    table.make("Mend a scar", dice=[4])
    assert has(table, "Deprived") == (False,)


def test_a_head_wound_compares_with_the_present_score():
    table = sitting(HP=6)
    table.set(table.hero, {"STR": 4})
    table.make("Attack", dice=[6, 1, 2, 2, 3], by=table.other)
    assert has(table, "STR", "STR.max") == (7, 10)


@pytest.mark.parametrize(("dice", "after"), [([10], (0, 12)), ([9, 6, 6, 6], (9, 18))])
def test_the_doomed_die_or_grow_at_their_next_critical_save(dice, after):
    table = struck([12], HP=12)
    table.make("Attack", dice=[1, *dice], by=table.other)
    assert has(table, "STR", "HP.max", "Doomed") == (*after, False)


def test_a_save_that_the_target_passes_is_bad_news_for_the_attacker():
    table = sitting(["Rope"], "Hooded Man")
    lines = table.make("Attack", dice=[5, 1], by=table.other)["lines"]
    assert {line["text"]: line["good"] for line in lines if "good" in line} == {
        "Wound": True,
        "Pass": False,
    }


# Magic and recovery


def test_a_risky_casting_is_a_wil_save():
    report = sitting(["Spellbook (Web)"]).make("Cast a spell", {"At risk": True}, [11])
    assert "Fail" in told(report)


def test_a_scroll_takes_no_slot_works_once_and_brings_no_fatigue():
    table = sitting(["Rope"] * 9)
    table.set(table.hero, {"Pockets": ["Scroll (Web)"]})
    assert GAME.remarks(table.hero) == []
    table.make("Read a scroll", {"Scroll": "Scroll (Web)"})
    assert has(table, "Pockets", "Inventory") == ([], ["Rope"] * 9)


def test_only_a_scroll_can_be_read():
    table = sitting()
    table.set(table.hero, {"Pockets": ["Lucky coin", "Scroll (Web)"]})
    (asked,) = table.move("Read a scroll").inputs(table.play(table.hero))
    assert [each.label for each in asked.options] == ["Scroll (Web)"]


def test_rest_restores_hp_a_night_fatigue_and_a_week_abilities():
    table = sitting(["Fatigue", "Fatigue"])
    table.set(table.hero, {"HP": 0, "STR": 4})
    table.make("Rest")
    assert has(table, "HP", "STR", "Inventory") == (3, 4, ["Fatigue"] * 2)
    table.make("Safe night")
    assert has(table, "STR", "Inventory") == (4, [])
    table.make("Week with a healer")
    assert has(table, "STR") == (10,)


def test_the_deprived_recover_nothing_and_tire_each_day():
    table = sitting([])
    table.make("Day deprived")
    table.set(table.hero, {"HP": 0, "Deprived": True})
    for move in ("Day deprived", "Everyone rests", "Safe night"):
        table.make(move)
    assert has(table, "HP", "Inventory") == (0, ["Fatigue"])
    assert not table.move("Week with a healer").offered(table.play(table.hero))


def test_aid_ends_critical_damage():
    table = struck([5, 20])
    table.make("Give aid", {"Target": table.hero.name}, by=table.friend("Wenlan"))
    assert not GAME.combat.is_down(table.hero)


def test_reactions_and_fate_follow_their_tables():
    table = sitting()
    throws = [[1, 1], [1, 2], [2, 3], [3, 3], [4, 4], [4, 5], [5, 6], [6, 6]]
    moods = [table.make("Reaction", dice=each)["outcome"] for each in throws]
    assert moods == ["Hostile", *["Wary"] * 2, *["Curious"] * 2, *["Kind"] * 2, "Helpful"]
    assert [table.make("Die of Fate", dice=[n])["success"] for n in (3, 4)] == [False, True]


# Making a character


@pytest.mark.parametrize("seed", [*range(150), 456])  # who has only a torch to spare
def test_a_one_tap_character_is_legal_and_can_carry_its_gear(seed):
    table = Sitting(GAME, seed)
    hp, age, gold, gear = has(table, "HP", "Age", "Gold", "Inventory")
    assert all(3 <= each <= 18 for each in (*has(table, "STR", "DEX", "WIL"), gold))
    assert (1 <= hp <= 6, 12 <= age <= 50) == (True, True)
    assert all(has(table, "Background", "Physique", "Misfortune", "Pockets"))
    assert "Rations" in gear
    assert any(item.get("damage-die") for item in table.hero.items("inventory-list"))
    assert GAME.remarks(table.hero) == []


def test_a_count_in_brackets_is_not_armor():
    assert has(sitting(["Arrows (20)", "Helmet (+1 Armor)"]), "Armor") == (1,)


def test_the_dead_do_not_rest():
    with pytest.raises(Refusal, match="can't do that"):
        sitting(STR=0).make("Rest")


@pytest.mark.parametrize(
    ("strength", "said"), [(5, "Out of danger"), (0, "Nothing that aid can mend")]
)
def test_aid_says_whether_it_helped(strength, said):
    table = sitting()
    table.set(table.friend("Bo"), {"STR": strength, "Critical damage": True})
    assert said in told(table.make("Give aid", {"Target": "Bo"}))


def test_the_dead_do_not_tire():
    table = sitting(gear=())
    table.set(table.hero, {"STR": 0, "Deprived": True})
    table.make("Day deprived")
    assert has(table, "Inventory") == ([],)
