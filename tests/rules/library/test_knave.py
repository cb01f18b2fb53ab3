from fractions import Fraction

import pytest

from rules import games
from rules.errors import Refusal
from tests.dice import ListedDice
from tests.rules.homemade.table import Sitting, told

GAME = games.LIBRARY["knave"]
ABILITIES = ("STR", "DEX", "CON", "INT", "WIS", "CHA")
SWORD = "Sword (d8, Bulk 2, Quality 3)"
GAMBESON = "Gambeson (Armor 1, Quality 3)"
SHIELD = "Shield (Armor 1, Quality 1)"


@pytest.fixture
def table():
    sitting = Sitting(GAME)
    put(sitting, **dict.fromkeys(ABILITIES, 1), **{"HP.max": 20}, HP=20, Gear=[SWORD])
    sitting.foe("Ogre")  # HD 4, HP 16, armor 13, a d10 club
    return sitting


def put(table, **values):
    table.set(table.hero, values)


def get(table, *names):
    return [table.get(table.hero, name) for name in names]


def qualities(table):
    return [each["quality"] for each in table.hero.items("gear-list")]


def offered(table, name):
    return table.move(name).offered(table.play(table.hero))


@pytest.mark.parametrize("seed", range(60))
def test_a_one_tap_knave_is_legal(seed):
    table = Sitting(GAME, seed)
    assert all(1 <= each <= 6 for each in get(table, *ABILITIES))
    hp, most, armor, gear = get(table, "HP", "HP.max", "Armor defense", "Gear")
    assert 1 <= hp == most <= 8
    assert 11 <= armor <= 16
    assert gear.count("Rations") == 2
    items = table.hero.items("gear-list")
    assert [each["quality"] for each in items if int(each.get("damage-die", 0))] == [3]
    plain = [each for each in items if not each.get("quality") and each["name"] != "Arrows"]
    assert len(plain) == 6
    assert all(get(table, "Background", "Physique", "Vice", "Alignment"))
    assert not GAME.remarks(table.hero)


def test_a_save_must_exceed_fifteen(table):
    put(table, STR=2)
    report = table.make("Save", dice=[13])
    assert (report["total"], report["outcome"]) == (15, "Failure")
    assert table.make("Save", dice=[14])["outcome"] == "Success"


@pytest.mark.parametrize(
    ("choices", "chance"),
    [
        ({}, Fraction(3, 10)),
        ({"Advantage": True}, Fraction(51, 100)),
        ({"Disadvantage": True}, Fraction(9, 100)),
        ({"Advantage": True, "Disadvantage": True}, Fraction(3, 10)),
        ({"To beat": 11}, Fraction(1, 2)),
    ],
)
def test_the_odds_of_a_save_at_plus_one(table, choices, chance):
    assert table.button("Save", choices).chance == chance


@pytest.mark.parametrize(("die", "is_first"), [(3, False), (4, True)])
def test_one_die_each_round_says_which_side_starts(table, die, is_first):
    table.roll = ListedDice([die]).roll
    assert GAME.combat.first(table.shared, table)["success"] == is_first
    assert GAME.combat.each_round


def test_an_attack_must_exceed_armor_and_deals_the_bare_die(table):
    assert "Miss" in told(table.make("Attack", dice=[12]))
    assert "Hit" in told(table.make("Attack", dice=[13, 5]))
    assert table.get(table.other, "HP") == 11


def test_a_ranged_attack_uses_wis_and_an_ideal_weapon_adds_a_die(table):
    put(table, WIS=5, Gear=["Bow (d6, ranged)"])
    table.make("Attack", {"Ideal weapon": True}, dice=[9, 2, 3])
    assert table.get(table.other, "HP") == 11


def test_a_twenty_adds_a_die_and_damages_armor(table):
    put(table, Gear=[GAMBESON])
    table.make("Attack", dice=[20, 3, 5], by=table.foe("Tomb guardian"))
    assert (get(table, "HP"), qualities(table)) == ([12], [2])


def test_the_defender_picks_the_armor_and_no_quality_destroys_it(table):
    put(table, Gear=[SWORD, GAMBESON, SHIELD])
    assert get(table, "Armor defense", "Armor bonus") == [13, 3]
    table.make("Attack", dice=[20, 1, 1], answers=["Shield"], by=table.other)
    assert get(table, "Gear", "Armor defense") == [["Sword", "Gambeson"], 12]


def test_a_twenty_is_no_sure_hit(table):
    table.set(table.other, {"Armor defense": 21})
    assert "Miss" in told(table.make("Attack", dice=[20]))


def test_a_one_damages_the_weapon_until_it_breaks(table):
    for left in ([2], [1], []):
        table.make("Attack", dice=[1])
        assert qualities(table) == left


def test_the_defender_may_roll_instead(table):
    put(table, Gear=[GAMBESON])
    table.set(table.other, {"Gear": [SWORD]})
    assert "Miss" in told(table.make("Defender rolls", dice=[13], by=table.other))
    assert "Hit" in told(table.make("Defender rolls", dice=[12, 4], by=table.other))
    table.make("Defender rolls", dice=[1, 3, 5], by=table.other)
    assert (get(table, "HP"), qualities(table)) == ([8], [2])
    table.make("Defender rolls", dice=[20], by=table.other)
    assert table.other.items("gear-list")[0]["quality"] == 2


@pytest.mark.parametrize(("damage", "state"), [(4, "Unconscious"), (5, "Dead")])
def test_zero_is_unconscious_and_less_is_dead(table, damage, state):
    put(table, HP=4)
    table.make("Attack", dice=[19, damage], by=table.other)
    assert GAME.remarks(table.hero)[0].startswith(state)
    assert GAME.combat.is_down(table.hero)
    assert offered(table, "Safe haven") == (state != "Dead")


def test_a_stunt_is_an_opposed_save_that_deals_nothing(table):
    assert "It fails" in told(table.make("Stunt", dice=[13]))
    assert "It works" in told(table.make("Stunt", dice=[14]))
    assert table.get(table.other, "HP") == 16


def test_advantage_can_buy_a_stunt_as_well_as_an_attack(table):
    report = table.make("Attack", {"And a stunt": True}, dice=[13, 1, 14], answers=["DEX"])
    assert {"Hit", "It works"} < set(told(report))
    with pytest.raises(Refusal, match="not with advantage"):
        table.make("Attack", {"And a stunt": True, "Advantage": True})


@pytest.mark.parametrize(
    ("values", "is_over"),
    [
        ({"Copper": 99}, False),
        ({"Copper": 100}, True),
        ({"Spellbooks": ["Sleep"]}, True),
        ({"Spellbooks": ["Sleep"], "CON": 2}, False),
    ],
)
def test_slots_are_con_defense(table, values, is_over):
    put(table, Gear=["Chest (Bulk 11)"], **values)
    assert bool(GAME.remarks(table.hero)) == is_over


def test_a_repair_costs_a_tenth_of_the_price(table):
    put(table, Gear=["Gambeson (Armor 1, Quality 1, Dents 2)"], Copper=10)
    table.make("Repair", {"Price when new": 60})
    assert (qualities(table), get(table, "Copper")) == ([2], [4])
    with pytest.raises(Refusal, match="too little"):
        table.make("Repair", {"Price when new": 60})


def test_a_repair_puts_back_only_the_quality_that_was_lost(table):
    put(table, Gear=[SWORD], Copper=10)
    table.make("Attack", dice=[1])
    table.make("Repair")
    assert qualities(table) == [3]
    with pytest.raises(Refusal):
        table.make("Repair")


def test_a_meal_and_sleep_heal_some_and_a_haven_all(table):
    put(table, HP=0, CON=2, Gear=["Rations"])
    table.make("Eat and sleep", dice=[5])
    assert get(table, "HP", "Gear") == [7, []]
    with pytest.raises(Refusal, match="Rations"):
        table.make("Eat and sleep")
    table.make("Safe haven")
    assert get(table, "HP") == [20]


def test_a_book_is_read_once_a_day_at_its_level(table):
    put(table, Spellbooks=["Sleep (Level 1)", "Web (Level 2)"], INT=3)
    with pytest.raises(Refusal, match="your level"):
        table.make("Cast a spell", {"Book": "Web"})
    put(table, Level=2)
    assert "It takes hold" in told(table.make("Cast at a foe", {"Book": "Web"}, dice=[12]))
    table.make("Cast a spell")
    assert not offered(table, "Cast a spell")
    table.make("Eat and sleep", {"Other food": True})
    assert offered(table, "Cast a spell")


def test_morale_breaks_above_the_rating(table):
    assert table.make("Morale", dice=[4, 4], by=table.other)["outcome"] == "Holds"
    assert table.make("Morale", dice=[4, 5], by=table.other)["outcome"] == "Breaks"


@pytest.mark.parametrize("name", [each.label for each in GAME.combat.foes])
def test_a_monster_follows_from_its_hit_dice(table, name):
    foe = table.foe(name)
    hit_dice = table.get(foe, "HD")
    assert table.get(foe, "HP") == 4 * hit_dice
    assert table.button("Monster save", by=foe).chance == Fraction(5 + hit_dice, 20)
    assert table.button("Attack", by=foe).chance == Fraction(9 + hit_dice, 20)


@pytest.mark.parametrize(("dice", "most"), [([2, 3], 8), ([3, 4], 7), ([8, 4], 12)])
def test_a_level_rerolls_hp_and_raises_three_abilities(table, dice, most):
    put(table, XP=800, **{"HP.max": 7}, HP=7)
    assert not offered(table, "Level up")
    table.make("Award XP", {"Risk": "High"})
    table.make("Level up", dice=dice, answers=[["STR", "CON", "CHA"]])
    assert get(table, "Level", "HP.max", *ABILITIES) == [2, most, 2, 1, 2, 1, 1, 2]
    assert not offered(table, "Level up")


def test_no_ability_passes_ten(table):
    put(table, XP=1000, STR=10, DEX=10, CON=10)
    table.make("Level up", dice=[1, 1])
    assert get(table, *ABILITIES) == [10, 10, 10, 2, 2, 2]


def test_a_meal_takes_one_use_of_a_stack(table):
    put(table, Gear=["Rations (2 uses)"])
    assert any("loses a use of Rations" in each for each in told(table.make("Eat and sleep")))
    assert get(table, "Gear") == [["Rations"]]
    table.make("Eat and sleep")
    assert get(table, "Gear") == [[]]


def test_a_critical_hit_damages_armor_whatever_its_wearer_says(table):
    put(table, Gear=[SHIELD, GAMBESON])
    with pytest.raises(Refusal, match="Pick the piece"):
        table.make("Attack", dice=[20, 1, 1], answers=[{"Item": ""}], by=table.other)


def test_a_monster_casts_at_its_hit_dice(table):
    table.set(table.other, {"Spellbooks": ["Web (Level 2)"]})
    assert "Web: Cast today is ticked" in told(table.make("Cast a spell", by=table.other))
