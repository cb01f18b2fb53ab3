from fractions import Fraction

import pytest

from rules import games
from rules.chances import chances
from rules.errors import Refusal
from tests.rules.homemade.table import Sitting, told

GAME = games.LIBRARY["forged"]
ACTIONS = [
    "Hunt",
    "Study",
    "Survey",
    "Tinker",
    "Finesse",
    "Prowl",
    "Skirmish",
    "Wreck",
    "Attune",
    "Command",
    "Consort",
    "Sway",
]


@pytest.fixture
def table():
    sitting = Sitting(GAME)
    for sheet in (sitting.hero, sitting.other):
        sitting.set(sheet, dict.fromkeys(ACTIONS, 0) | {"Hunt": 2, "Study": 1, "Abilities": []})
    sitting.set(sitting.shared, {"Crew coin": 0})
    return sitting


def get(table, *names):
    return [table.get(table.hero, name) for name in names]


def crew(table, *names):
    return [table.get(table.shared, name) for name in names]


def levels(table):
    return [each["level"] for each in table.hero.items("harm-list")]


@pytest.mark.parametrize("seed", range(30))
def test_a_one_tap_scoundrel_is_legal(seed):
    table = Sitting(GAME, seed)
    dots = get(table, *ACTIONS)
    assert (sum(dots), max(dots)) == (7, 2)
    assert len(table.get(table.hero, "Abilities")) == 1
    assert all(get(table, "Playbook", "Heritage", "Background", "Friend", "Rival", "Vice"))


def test_zero_dice_are_never_a_critical(table):
    assert table.make("Act", {"Action": "Sway"}, dice=[6, 6])["outcome"] == "Success"
    assert table.make("Act", {"Action": "Hunt"}, dice=[6, 6])["outcome"] == "Critical"


def test_the_odds_of_two_dice(table):
    odds = chances(lambda dice: table.make("Act", {"Action": "Hunt"}, dice.roll(2, 6))["outcome"])
    assert odds == {
        "Bad": Fraction(1, 4),
        "Partial": Fraction(4, 9),
        "Success": Fraction(5, 18),
        "Critical": Fraction(1, 36),
    }
    assert table.button("Act", {"Action": "Hunt"}).chance == Fraction(3, 4)


@pytest.mark.parametrize(("dice", "stress"), [([6, 6], 2), ([6, 1], 3), ([2, 4], 5)])
def test_resisting_costs_six_less_the_roll(table, dice, stress):
    table.set(table.hero, {"Stress": 3})
    table.make("Resist", {"Attribute": "Insight"}, dice)
    assert get(table, "Stress") == [stress]


def test_harm_in_a_full_row_goes_up_and_empties_the_healing_clock(table):
    table.set(table.hero, {"Healing": 2})
    for _ in range(6):
        table.make("Suffer harm", {"Injury": "Cut", "Level": 1})
    assert levels(table) == [1, 1, 2, 2, 3, 4]
    assert get(table, "Healing") == [0]
    assert GAME.remarks(table.hero) == ["Fatal harm."]


@pytest.mark.parametrize(("face", "answers"), [(3, []), (4, ["Brag"])])
def test_clearing_more_stress_than_is_marked_overindulges(table, face, answers):
    table.set(table.hero, {"Stress": 3, "Activities": 1})
    said = told(table.make("Indulge your vice", dice=[face, 6], answers=answers))
    assert ("Overindulged" in said) == bool(answers)
    assert (*get(table, "Stress", "Activities"), *crew(table, "Heat")) == (0, 0, 2 * len(answers))


def test_nine_heat_becomes_a_wanted_level(table):
    table.set(table.shared, {"Heat": 8})
    table.make("Heat", {"It was": "Loud"})
    assert crew(table, "Heat", "Wanted") == [3, 1]
    assert "Cooperation" in told(table.make("Entanglement", dice=[6]))


def test_a_push_and_an_assist_add_dice_for_stress_and_effect_fills_a_clock(table):
    clock = table.card("The vault", size=8)
    choices = {
        "Action": "Study",
        "Bonus die": "Push",
        "Assisted by": "a twin",
        "Clock": "The vault",
    }
    table.make("Act", choices | {"Effect": "Great", "Position": "Desperate"}, dice=[6, 6, 1])
    assert get(table, "Stress", "Insight XP") == [2, 1]
    assert (table.get(table.other, "Stress"), clock["filled"]) == (1, 4)


def test_the_last_stress_box_is_a_trauma(table):
    table.set(table.hero, {"Stress": 8})
    table.make("Flashback", {"Price": 2})
    table.make("Name your trauma", {"Condition": "Cold"})
    assert get(table, "Stress", "Trauma", "Conditions") == [0, 1, ["Cold"]]


def test_in_a_group_action_the_best_counts_and_the_leader_pays_for_the_bad(table):
    table.friend("Bo")
    answers = [{"You": "Join in"}, {"You": "Join in"}, {"You": "Stay out"}]
    report = table.make("Lead a group action", {"Action": "Study"}, [5, 2], answers)
    assert told(report)[-1] == "The group: partial"
    assert get(table, "Stress") == [1]


def test_a_coin_lifts_a_recovery_and_a_full_clock_eases_every_harm(table):
    harm = ["Leg (Level 3)", "Battered (Level 1)"]
    table.set(table.hero, {"Harm": harm, "Coin": 1, "Activities": 2})
    table.make("Recover", {"Healer": 2}, dice=[6, 1], answers=["Spend a coin"])
    assert get(table, "Harm", "Healing", "Coin") == [["Leg"], 1, 0]
    assert levels(table) == [2]


def test_the_crew_s_coin_lifts_a_result_too(table):
    table.set(table.hero, {"Activities": 2})
    table.set(table.shared, {"Heat": 6, "Crew coin": 1})
    table.make("Reduce heat", {"Action": "Study"}, dice=[4], answers=["Spend the crew's coin"])
    assert crew(table, "Heat", "Crew coin") == [3, 0]
    assert "Standard, Heat" in table.asked[0][1].prompt


def test_an_extra_activity_has_a_price(table):
    with pytest.raises(Refusal, match="takes 1 Coin"):
        table.make("Train")
    table.set(table.shared, {"Rep": 1, "Heat": 4})
    table.make("Reduce heat", {"Action": "Study", "Pay with": "Rep"}, dice=[4])
    assert crew(table, "Rep", "Heat") == [0, 2]


@pytest.mark.parametrize(("war", "activities"), [(0, 2), (1, 1)])
def test_downtime_and_abstaining(table, war, activities):
    table.set(table.shared, {"At war": war})
    table.set(table.hero, {"Trauma": 2})
    table.make("Begin downtime")
    assert get(table, "Activities") == [activities]
    table.make("End downtime")
    assert get(table, "Stress") == [2]


@pytest.mark.parametrize(("theirs", "rep"), [(0, 0), (3, 2), (5, 4)])
def test_rep_follows_the_difference_in_tier(table, theirs, rep):
    table.set(table.shared, {"Tier": 3})
    table.make("Payoff", {"Their Tier": theirs, "Takings": 6})
    assert crew(table, "Rep", "Crew coin") == [rep, 6]


def test_twelve_rep_buys_a_tier_and_then_a_strong_hold(table):
    for expected in ([1, 0, 1, 0], [1, 1, 9, 0]):
        table.set(table.shared, {"Rep": 12, "Crew coin": 9})
        table.make("Develop the crew")
        assert crew(table, "Tier", "Strong hold", "Crew coin", "Rep") == expected


def test_a_crew_at_the_top_has_nothing_to_develop(table):
    table.set(table.shared, {"Rep": 12, "Crew coin": 50, "Tier": 4, "Strong hold": 1})
    assert not table.move("Develop the crew").offered(table.play(table.shared))


def test_a_trauma_from_abstaining_satisfies_the_vice(table):
    table.set(table.hero, {"Stress": 8, "Trauma": 1})
    for _ in range(2):
        table.make("End downtime")
    assert get(table, "Stress", "Trauma") == [0, 2]


def test_a_full_track_buys_a_dot_up_to_three_or_an_ability(table):
    table.set(table.hero, {"Insight XP": 12, "Playbook XP": 8, "Abilities": ["Scout"]})
    table.make("Advance: Insight", {"Action": "Hunt"})
    with pytest.raises(Refusal, match="stops at 3"):
        table.make("Advance: Insight", {"Action": "Hunt"})
    table.make("Advance: an ability", {"Ability": "Mule"})
    table.make("Choose load", {"Carrying": "Light"})
    assert get(table, "Hunt", "Playbook XP", "Load limit") == [3, 0, 5]


def test_engagement(table):
    assert table.make("Engagement", {"Disadvantages": 1}, [6, 3])["outcome"] == "Desperate"


def test_heat_that_was_filled_by_hand_becomes_a_wanted_level_before_it_is_reduced(table):
    table.set(table.shared, {"Heat": 9})
    table.make("Gain a wanted level")
    assert crew(table, "Heat", "Wanted") == [0, 1]
    table.set(table.shared, {"Heat": 9})
    table.set(table.hero, {"Activities": 1, "Coin": 0})
    table.make("Reduce heat", {"Action": "Study"}, dice=[1])
    assert crew(table, "Heat", "Wanted") == [0, 2]


def test_a_project_with_no_clock_says_how_far_it_went(table):
    table.set(table.hero, {"Activities": 1, "Coin": 0})
    assert "Two segments" in told(table.make("Work on a project", {"Action": "Study"}, dice=[4]))


def test_nobody_recovers_from_fatal_harm(table):
    table.set(table.hero, {"Harm": ["Drowned (Level 4)"]})
    assert not table.move("Recover").offered(table.play(table.hero))


def test_the_gms_chart_lists_its_chances_and_has_none_of_success(table):
    button = table.button("Engagement")
    assert (button.chance, "Desperate 50%" in button.remark) == (None, True)
