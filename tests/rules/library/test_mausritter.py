from fractions import Fraction

import pytest

from rules import games
from rules.chances import chances
from rules.errors import Refusal
from tests.rules.homemade.table import Sitting, as_sent, told

GAME = games.LIBRARY["mausritter"]
ATTRIBUTES = ("STR", "DEX", "WIL")
SWORD = "Sword (d6, medium, 3 uses)"
NEEDLE = "Needle (d6, light, 3 uses)"
COAT = "Coat (Armour 1, Bulk 2, 3 uses)"
SPELL = "Fireball (spell, 3 uses)"
RATIONS = "Rations (food, 3 uses)"


@pytest.fixture
def table():
    sitting = Sitting(GAME)
    full = {"STR": 9, "DEX": 8, "WIL": 10, "HP": 3}
    put(sitting, **{f"{name}.max": value for name, value in full.items()}, **full)
    put(sitting, Inventory=[SWORD, RATIONS], Pips=0, Grip="One paw")
    return sitting


def put(table, **values):
    table.set(table.hero, values)


def get(table, *names):
    return [table.get(table.hero, name) for name in names]


def uses(table):
    return [each["item-uses"] for each in table.hero.items("inventory-list")]


def bitten(table, *dice):
    return told(table.make("Attack", dice=dice, by=table.other))


def offered(table, name, sheet=None):
    return table.move(name).offered(table.play(sheet or table.hero))


@pytest.mark.parametrize("seed", range(60))
def test_a_one_tap_mouse_is_legal(seed):
    table = Sitting(GAME, seed)
    scores = get(table, *ATTRIBUTES)
    assert scores == get(table, "STR.max", "DEX.max", "WIL.max")
    assert all(2 <= each <= 12 for each in scores)
    assert all(1 <= each <= 6 for each in get(table, "HP", "Pips"))
    assert all(get(table, "Background", "Birthsign", "Coat", "Pattern", "Detail"))
    assert get(table, "Level", "XP", "Grit") == [1, 0, 0]
    items = [each for each in get(table, "Inventory")[0] if each not in ("Stones", "Arrows")]
    assert {"Torches", "Rations"} < set(items)
    assert len(items) == 5 + (max(scores) <= 9) + (max(scores) <= 7)
    assert any(int(each.get("damage-die", 0)) for each in table.hero.items("inventory-list"))


def step(table, name, dice=(), answers=()):
    table.move = lambda name: GAME.move(name)
    return table.make(name, dice=dice, answers=answers)


@pytest.mark.parametrize(
    ("hp", "pips", "background", "items"),
    [
        (1, 1, "Test subject", ["Magic Missile", "Lead coat"]),
        (3, 4, "Trash collector", ["Trashhook", "Mirror"]),
        (6, 6, "Pauper noblemouse", ["Felt hat", "Perfume"]),
    ],
)
def test_hp_and_pips_give_the_background(table, hp, pips, background, items):
    put(table, Inventory=[], Pips=pips, **{"HP.max": hp})
    step(table, "make_background")
    assert get(table, "Background", "Inventory") == [background, items]


def test_a_weak_mouse_sees_two_items_and_takes_one_or_both(table):
    put(table, Inventory=[], **{"WIL.max": 9})
    step(table, "make_extra_gear", dice=[36], answers=["Item B"])
    assert {"Felt hat", "Perfume"} < {line["text"] for line in table.asked[0][1].lines}
    put(table, **{f"{name}.max": 7 for name in ATTRIBUTES})
    step(table, "make_extra_gear", dice=[32])
    assert get(table, "Inventory") == [["Perfume", "Set of loaded dice", "Mirror"]]


def test_advantage_keeps_the_lower_die_and_disadvantage_the_higher(table):
    for edge, outcome in (("Advantage", "Pass"), ("Disadvantage", "Fail")):
        report = table.make("Save", {"Attribute": "DEX", edge: True}, dice=[15, 8])
        assert report["outcome"] == outcome


def test_the_odds_of_a_save_with_advantage(table):
    button = table.button("Save", {"Attribute": "STR", "Advantage": True})
    assert button.chance == Fraction(279, 400)


@pytest.mark.parametrize(
    ("dice", "outcome"),
    [([3, 4], "Wins"), ([4, 3], "Loses"), ([9, 13], "Wins"), ([10, 12], "Loses"),
     ([5, 5], "Neither wins"), ([10, 13], "Neither wins")],
)  # fmt: skip
def test_the_lowest_pass_wins_an_opposed_save(table, dice, outcome):
    assert outcome in told(table.make("Opposed save", {"Attribute": "STR"}, dice=dice))


@pytest.mark.parametrize(
    ("ambush", "die", "is_first"), [(0, 8, True), (0, 9, False), (1, 20, True)]
)
def test_a_dex_save_or_an_ambush_goes_first(table, ambush, die, is_first):
    table.set(table.shared, {"Ambush": ambush})
    table.roll = lambda count, sides: [die] * count
    assert GAME.combat.first(table.hero, table)["success"] == is_first


@pytest.mark.parametrize(
    ("items", "values", "dice"),
    [
        ([RATIONS, SWORD], {}, "1d6"),
        ([SWORD], {"Grip": "Both paws"}, "1d8"),
        ([NEEDLE, NEEDLE], {"Grip": "Two weapons"}, "2d6"),
        ([NEEDLE], {"Grip": "Two weapons"}, "1d6"),
        (["Spear (d10)", SWORD], {"Grip": "Both paws"}, "1d10"),
        ([RATIONS], {}, "1d4"),
    ],
)
def test_an_attack_rolls_only_damage(table, items, values, dice):
    put(table, Inventory=items, **values)
    assert dice in table.button("Attack").remark
    assert "1d4" in table.button("Attack", {"Impaired": True}).remark
    assert "1d12" in table.button("Attack", {"Enhanced": True}).remark


def test_two_light_weapons_deal_the_better_die(table):
    put(table, Inventory=[NEEDLE, NEEDLE], Grip="Two weapons")
    table.make("Attack", dice=[1, 2])
    assert table.get(table.other, "HP") == 1


def test_damage_that_just_empties_hp_needs_no_save(table):
    bitten(table, 3)
    assert get(table, "HP", "STR", "Conditions") == [0, 9, []]


def test_damage_beyond_hp_lowers_str_and_then_tests_it(table):
    put(table, HP=2)
    assert "Critical damage" in bitten(table, 5, 7)
    assert get(table, "HP", "STR", "Conditions", "Incapacitated") == [0, 6, ["Injured"], True]
    assert GAME.combat.is_down(table.hero)


def test_a_foe_s_wound_is_told_in_parts_that_add_up(table):
    mouse = table.foe("Mouse").values
    table.other = table.other.part("npc.1", GAME.npc_defaults)  # as in a fight, its HP is hidden
    table.other.update(dict(mouse))
    put(table, Inventory=[NEEDLE])
    said = told(table.make("Attack", dice=[4, 1]))
    assert {"Mouse: HP −3", "Mouse: STR −1"} <= set(said)


def test_a_mouse_who_passes_fights_on_at_no_hp(table):
    put(table, HP=2)
    bitten(table, 5, 6)
    assert not GAME.combat.is_down(table.hero)


def test_armour_stops_one_however_much_is_worn(table):
    put(table, Inventory=[COAT, COAT])
    assert "Stopped by armour" in bitten(table, 1)
    bitten(table, 3)
    assert get(table, "HP") == [1]


@pytest.mark.parametrize(
    ("attribute", "word"), [("STR", "Dead"), ("DEX", "can't move"), ("WIL", "insensible")]
)
def test_an_attribute_at_zero_puts_a_mouse_out(table, attribute, word):
    table.make("Take damage", {"Damage": 13, "Attribute": attribute})
    assert word in GAME.remarks(table.hero)[0]
    assert GAME.combat.is_down(table.hero)


def test_a_spider_hurts_dex_and_has_its_own_critical_damage(table):
    table.foe("Spider")
    bitten(table, 5, 7)
    assert get(table, "STR", "DEX", "Conditions") == [9, 6, []]


def test_the_incapacitated_get_up_once_tended_and_rested(table):
    put(table, Incapacitated=True, HP=0, **{"HP.max": 6})
    with pytest.raises(Refusal, match="tend"):
        table.make("Short rest")
    table.make("Short rest", {"Tended": True}, dice=[2])
    assert get(table, "HP", "Incapacitated") == [3, False]


def test_turns_bring_encounters_burn_lights_and_kill_the_untended(table):
    put(table, Incapacitated=True)
    turns = [told(table.make("Next Turn", dice=dice)) for dice in ([], [], [2], [], [])]
    assert "An omen" in turns[2]
    assert get(table, "STR") == [9]
    assert {"An encounter", "An hour has passed"} < set(told(table.make("Next Turn", dice=[1])))
    assert (get(table, "STR"), table.get(table.shared, "Turns")) == ([0], 0)


@pytest.mark.parametrize(
    ("values", "is_encumbered"),
    [
        ({}, False),
        ({"Conditions": ["Hungry"]}, True),
        ({"Conditions": ["Hungry"], "Level": 2}, False),
        ({"Conditions": ["Hungry", "Hungry"], "Level": 2}, True),
        ({"Pips": 250}, False),
        ({"Pips": 251}, True),
    ],
)
def test_ten_full_slots_are_fine_and_one_more_hinders_saves(table, values, is_encumbered):
    put(table, Inventory=[COAT] * 5, **values)
    assert bool(GAME.remarks(table.hero)) == is_encumbered
    assert table.button("Save").chance == Fraction(9, 20) ** (1 + is_encumbered)
    assert table.button("Save", {"Advantage": True}).chance >= Fraction(9, 20)


def test_what_was_used_in_a_fight_wears_on_four_or_more(table):
    put(table, Inventory=[SWORD, COAT, "Arrows (1 use)"])
    table.make("After the fight", dice=[3, 4])
    assert uses(table) == [3, 2, 1]
    table.make("After the fight", {"Protection": "", "Other": "Arrows"}, dice=[6, 5])
    assert uses(table) == [2, 2]


def test_what_is_picked_twice_wears_once(table):
    table.make("After the fight", {"Other": "Sword"}, dice=[5])
    assert uses(table) == [2, 3]


def test_the_dead_gain_no_level(table):
    put(table, XP=1000, STR=0)
    assert not offered(table, "Level up")


def test_an_improvised_weapon_always_wears(table):
    put(table, Inventory=["Stick (d6, fragile, 3 uses)"])
    table.make("After the fight", dice=[1])
    assert uses(table) == [2]


def test_a_meal_marks_a_dot_and_ends_hunger(table):
    put(table, Conditions=["Hungry", "Drained"])
    table.make("Mark usage", {"Item": "Rations"})
    assert (uses(table), *get(table, "Conditions")) == ([3, 2], ["Drained"])


def test_a_long_rest_takes_a_meal_and_restores_hp_or_else_an_attribute(table):
    put(table, HP=1, STR=2, WIL=2)
    table.make("Long rest")
    assert get(table, "HP", "STR") == [3, 2]
    table.make("Long rest", dice=[4], answers=["Restore WIL"])
    assert (get(table, "STR", "WIL"), uses(table)) == ([2, 6], [3, 1])
    put(table, Inventory=[])
    with pytest.raises(Refusal, match="meal"):
        table.make("Long rest")


def test_a_full_rest_restores_everything(table):
    put(table, HP=0, STR=1, DEX=1, WIL=1, Conditions=["Injured"])
    table.make("Full rest")
    assert get(table, "HP", *ATTRIBUTES, "Conditions") == [3, 9, 8, 10, []]


def test_a_miscast(table):
    put(table, Inventory=[SPELL])
    report = table.make("Cast a spell", {"Power": 3}, dice=[2, 4, 6, 3, 8])
    assert (report["total"], uses(table)) == (12, [1])
    assert get(table, "WIL", "Conditions") == [7, ["Drained"]]
    with pytest.raises(Refusal, match="uses left"):
        table.make("Cast a spell", {"Power": 2})


def test_the_odds_of_a_miscast_with_three_dice(table):
    move = table.move("Cast a spell")

    def miscasts(dice):
        put(table, Inventory=[SPELL], WIL=10, Conditions=[])
        # Only the spell's own dice matter, so all that follow them show 1.
        throws = [dice.roll(3, 6)]
        table.roll = lambda count, sides: throws.pop() if throws else [1] * count
        play = table.play(table.hero)
        return "Miscast" in told(move.make(play, as_sent(move.fields(play), {"Power": 3})))

    assert chances(miscasts)[True] == Fraction(91, 216)


def test_treasure_and_gifts_give_xp(table):
    table.make("Treasure brought home", {"Worth in pips": 900, "Shares": 3})
    put(table, Pips=60)
    table.make("Donate", {"Gift": 50})
    assert get(table, "XP", "Pips") == [305, 10]


@pytest.mark.parametrize(
    ("level", "xp", "grit"),
    [(2, 1000, 1), (3, 3000, 2), (4, 6000, 2), (5, 11_000, 3), (6, 16_000, 3)],
)
def test_each_level_has_its_xp_hit_dice_and_grit(table, level, xp, grit):
    put(table, Level=level - 1, XP=xp - 1)
    assert not offered(table, "Level up")
    put(table, XP=xp)
    table.make("Level up", dice=[10, 8, 1, *[6] * min(level, 4)])
    assert get(table, "Level", "Grit", "HP.max") == [level, grit, 6 * min(level, 4)]
    assert get(table, *ATTRIBUTES, "STR.max") == [10, 8, 10, 10]


def test_hit_dice_that_are_no_higher_add_one(table):
    put(table, XP=1000)
    table.make("Level up", dice=[1, 1, 1, 1, 2])
    assert get(table, "HP", "HP.max") == [4, 4]


def test_morale_is_a_foes_wil_save(table):
    assert table.button("Morale", by=table.foe("Rat")).chance == Fraction(8, 20)
    assert not offered(table, "Morale")


def test_a_pasted_creature_has_its_armour_and_critical_damage():
    text = "Shade\n4 HP, 1 Armor, STR 5, DEX 10, WIL 10, d6 touch\nCritical damage: Possess"
    (shade,) = GAME.combat.read_foes(text)
    assert {"Armour 1", "Critical Possess"} <= set(shade.stats)


@pytest.mark.parametrize(
    ("attack", "harmed"),
    [
        ("d6 sting (damages DEX instead of STR)", ["Damages DEX"]),
        ("d8 wail (damages WIL)", ["Damages WIL"]),
        ("wail (d8, Damages WIL)", ["Damages WIL"]),
        ("d6 sting (armour 2)", []),
    ],
)
def test_a_pasted_attack_says_what_it_damages(attack, harmed):
    (wasp,) = GAME.combat.read_foes(f"Wasp\n4hp, STR 5, DEX 10, WIL 10\nAttacks: {attack}")
    assert [each for each in wasp.stats if each.startswith(("Damages", "Armour"))] == harmed


def test_turns_untended_start_again_after_any_recovery(table):
    put(table, Incapacitated=True, **{"Turns untended": 5})
    before = GAME.sheet(dict(table.hero.values))
    put(table, Incapacitated=False)
    GAME.follow(before, table.hero)
    assert get(table, "Turns untended") == [0]


def test_a_weapon_goes_with_its_last_dot_and_a_spell_stays(table):
    put(table, Inventory=["Cutlass (d12, 1 use)", "Grow (spell, 1 use)"])
    for item in ("Cutlass", "Grow"):
        table.make("Mark usage", {"Item": item})
    assert get(table, "Inventory") == [["Grow"]]


def test_a_gift_takes_only_the_pips_that_earn_xp(table):
    put(table, Pips=19, XP=0)
    table.make("Donate", {"Gift": 19})
    assert get(table, "Pips", "XP") == [9, 1]


def test_a_mouse_who_is_down_is_not_said_to_be_standing(table):
    table.foe("Rat")
    put(table, HP=0, Incapacitated=True)
    assert "No worse, but still down" in bitten(table, 1, 2)


@pytest.mark.parametrize(
    ("grip", "weapon", "dice"),
    [("Both paws", "Blade (d10, medium)", "1d10"), ("Two weapons", "Thorn (d8, light)", "1d8")],
)
def test_a_grip_never_shrinks_a_weapon(table, grip, weapon, dice):
    table.foe("Rat")
    put(table, Inventory=[weapon, NEEDLE], Grip=grip)
    assert dice in table.button("Attack").remark


def test_the_last_ration_frees_its_slot(table):
    put(table, Inventory=["Rations (food, 1 uses)"], HP=1)
    table.make("Long rest")
    assert get(table, "Inventory") == [[]]
