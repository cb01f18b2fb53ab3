from fractions import Fraction

import pytest

from rules import games
from rules.chances import chances
from rules.errors import Refusal
from tests.rules.homemade.table import Sitting, told

GAME = games.LIBRARY["24xx"]
KITS = {
    "Face": {"Reading People", "Deception", "Disguises"},
    "Muscle": {"Intimidation"},
    "Psychic": {"PsychOut"},
    "Medic": {"Medicine", "Electronics", "Medkit", "Cyber-surgery tools"},
    "Sneak": {"Climbing", "Stealth", "Climbing gear", "Night goggles"},
    "Tech": {"Hacking", "Electronics", "Repair tools", "Computer"},
}


@pytest.fixture
def table():
    sitting = Sitting(GAME)
    skills = ["Stealth (d8)", "Hacking (d12)"]
    sitting.set(sitting.hero, {"Skills": skills, "Gear": ["Comm", "Vest"]})
    return sitting


def get(table, *names):
    return [table.get(table.hero, name) for name in names]


def skills(table):
    return {each["name"]: int(each["die-die"]) for each in table.hero.items("skills-list")}


def broken(table):
    return [each["name"] for each in table.hero.items("gear-list") if each.get("broken-tick")]


@pytest.mark.parametrize("seed", range(60))
def test_a_one_tap_character_is_legal(seed):
    table = Sitting(GAME, seed)
    specialty, origin, gear, traits = get(table, "Specialty", "Origin", "Gear", "Traits")
    dice = skills(table)
    assert KITS[specialty] | {"Comm"} <= {*dice, *gear}
    assert len(dice) == len(table.get(table.hero, "Skills"))
    assert set(dice.values()) <= {8, 10, 12}
    increases = sum((die - 6) // 2 for die in dice.values())
    assert increases == 2 + {"Human": 3, "Android": 1, "Alien": 0}[origin]
    assert len(set(traits)) == 2 * (origin == "Alien")
    assert len({"Cyber-body", "Synth skin", "Case"} & set(gear)) == 2 * (origin == "Android")
    assert len({"Sword", "Firearm", "Cyber-arm"} & set(gear)) == (specialty == "Muscle")
    assert get(table, "Credits", "Bulky items") == [2, specialty in ("Medic", "Tech")]
    assert all(get(table, "Surname", "Nickname", "Demeanor"))


@pytest.mark.parametrize(
    ("choices", "said", "dice", "outcome"),
    [
        ({}, "1d6", [2], "Disaster"),
        ({"Skill": "Stealth"}, "1d8", [5], "Success"),
        ({"Skill": "Hacking", "Hindered": True}, "1d4", [4], "Setback"),
        ({"Hindered": True, "Circumstances help": True}, "1d4", [1, 6], "Success"),
        ({"Circumstances help": True}, "1d6", [2, 2], "Disaster"),
    ],
)
def test_the_highest_die_counts(table, choices, said, dice, outcome):
    assert said in table.button("Roll", choices).remark
    assert table.make("Roll", choices, dice=dice)["outcome"] == outcome


def test_the_odds_of_a_d8_with_help_and_of_a_lone_d4(table):
    def odds(choices, *sides):
        def outcome(source):
            dice = [source.roll(1, each)[0] for each in sides]
            return table.make("Roll", choices, dice=dice)["outcome"]

        return chances(outcome)

    helped = {"Skill": "Stealth", "Circumstances help": True}
    assert odds(helped, 8, 6) == {
        "Disaster": Fraction(1, 12),
        "Setback": Fraction(1, 4),
        "Success": Fraction(2, 3),
    }
    assert table.button("Roll", helped).chance == Fraction(11, 12)
    assert "Success" not in odds({"Hindered": True}, 4)


def test_an_ally_adds_their_die_and_shares_a_deadly_risk(table):
    choices = {"Their die": "d10", "Deadly": True}
    assert "1d10" in table.button("Roll with an ally", choices).remark
    assert "Setback" in told(
        table.make("Roll with an ally", choices, dice=[2, 3], answers=[{}, {}])
    )
    assert [len(table.get(each, "Injuries")) for each in table.party()] == [1, 1]


@pytest.mark.parametrize(("item", "is_dead"), [("", True), ("Vest", False)])
def test_a_deadly_disaster_kills_unless_something_breaks(table, item, is_dead):
    table.make("Roll", {"Deadly": True}, dice=[1], answers=[{"Break": item}])
    assert get(table, "Dead") == [is_dead]


def test_a_vest_turns_one_hit_into_a_hindrance_until_it_is_repaired(table):
    table.make("Take a hit", {"Break": "Vest"})
    assert (broken(table), *map(len, get(table, "Hindrances", "Injuries"))) == (["Vest"], 1, 0)
    items = table.move("Take a hit").fields(table.play(table.hero))[0]
    assert [each.label for each in items.options] == ["Comm"]
    table.make("Repair", {"Item": "Vest", "Pay for it": True})
    assert (broken(table), get(table, "Credits")) == ([], [1])


@pytest.mark.parametrize(("armour", "price"), [("Battle armor", 2), ("Hardsuit", 3)])
def test_heavy_armour_is_bulky_and_breaks_three_times(table, armour, price):
    table.set(table.hero, {"Credits": price})
    table.make("Buy", {"Item": f"{armour} (bulky, sturdy, 3 uses)"})
    assert get(table, "Credits", "Bulky items") == [0, 1]
    for _ in range(2):
        for now in ([], [], [armour]):
            table.make("Take a hit", {"Break": armour})
            assert broken(table) == now
        table.make("Repair", {"Item": armour})


def test_other_gear_breaks_at_once_and_a_repair_does_not_refill_it(table):
    table.set(table.hero, {"Gear": ["Flares (3 uses)"]})
    (flares,) = table.hero.parts("gear-list", {})
    flares["item-uses"] = 2
    table.make("Take a hit", {"Break": "Flares"})
    assert broken(table) == ["Flares"]
    table.make("Repair", {"Item": "Flares"})
    assert (broken(table), flares["item-uses"]) == ([], 2)


def test_an_androids_case_breaks_harmlessly(table):
    table.set(table.hero, {"Gear": ["Case (breaks harmlessly)"]})
    table.make("Take a hit", {"Break": "Case"})
    assert (broken(table), get(table, "Hindrances")) == (["Case"], [[]])


def test_recovery_ends_hindrances_and_only_the_injury_that_was_treated(table):
    table.set(table.hero, {"Injuries": ["Burn", "Cut"], "Hindrances": ["Dazed"]})
    table.make("Recover", {"Healed": "Cut"})
    assert get(table, "Injuries", "Hindrances") == [["Burn"], []]


def test_a_second_bulky_item_is_remarked_on(table):
    table.make("Buy", {"Item": "Rifle (bulky)"})
    assert GAME.remarks(table.hero) == []
    table.make("Buy something else", {"Item": "Ladder (bulky)"})
    assert "may hinder" in GAME.remarks(table.hero)[0]
    assert get(table, "Credits") == [0]


def test_what_is_not_listed_costs_the_price_that_is_agreed(table):
    table.make("Buy something else", {"Item": "Jetpack", "Price": 2})
    assert get(table, "Credits") == [0]


def test_a_ships_upgrade_costs_ten(table):
    with pytest.raises(Refusal, match="10 Credits"):
        table.make("Upgrade the ship")


def test_a_job_raises_one_skill_and_pays_a_d6(table):
    table.make("After a job", {"Or learn": "Cooking"}, dice=[4])
    assert (skills(table)["Cooking"], get(table, "Credits")) == (8, [6])
    for die in (10, 12):
        table.make("After a job", {"Raise": "Stealth"}, dice=[1])
        assert skills(table)["Stealth"] == die
    raised = table.move("After a job").fields(table.play(table.hero))[0]
    assert [each.label for each in raised.options] == ["Cooking"]


@pytest.mark.parametrize(
    "choices", [{}, {"Raise": "Stealth", "Or learn": "Cooking"}, {"Or learn": "stealth"}]
)
def test_a_job_raises_neither_two_skills_nor_none(table, choices):
    with pytest.raises(Refusal, match="one skill"):
        table.make("After a job", choices)


def test_the_dead_neither_help_nor_advance(table):
    table.set(table.other, {"Dead": True})
    asked = table.move("Roll with an ally").fields(table.play(table.hero))
    assert "Ally" not in [each.label for each in asked]
    assert not table.move("After a job").offered(table.play(table.other))


def test_a_job_search_is_rerolled_for_a_credit(table):
    said = told(table.make("Look for a job", dice=[2, 4, 5], answers=["Look again"] * 2))
    assert ("Two offers" in said, get(table, "Credits")) == (True, [0])
    assert "No work" in told(table.make("Look for a job", dice=[2]))
    assert "A dubious job" in told(table.make("Look for a job", dice=[3]))


@pytest.mark.parametrize(("die", "luck"), [(2, "Trouble"), (4, "Warning signs"), (5, "All quiet")])
def test_the_gm_tests_for_bad_luck(table, die, luck):
    assert table.make("Bad luck", dice=[die])["outcome"] == luck


@pytest.mark.parametrize("move", ["Roll", "Roll with an ally", "Take a hit"])
def test_the_dead_run_no_more_risks(table, move):
    table.set(table.hero, {"Dead": True})
    assert not table.move(move).offered(table.play(table.hero))
