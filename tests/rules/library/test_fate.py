from fractions import Fraction

import pytest

from rules import games
from rules.chances import chances
from rules.errors import Refusal
from tests.rules.homemade.table import Sitting, told

GAME = games.LIBRARY["fate"]
APPROACHES = {"Careful": 0, "Clever": 2, "Flashy": 1, "Forceful": 3, "Quick": 2, "Sneaky": 1}
BOXES = ("Stress 1", "Stress 2", "Stress 3")
CONSEQUENCES = ("Mild", "Moderate", "Severe")
CAREFULLY = {"Defend with": "Careful"}


def dice(*totals):
    """Four Fate dice for each."""
    return [(n < abs(total)) * (1 if total > 0 else -1) for total in totals for n in range(4)]


@pytest.fixture
def table():
    """Two characters face each other, with nothing to spend."""
    sitting = Sitting(GAME)
    sitting.other = GAME.sheet({**sitting.hero.values, "name": "Bo"}, "other")
    for sheet in (sitting.hero, sitting.other):
        sitting.set(sheet, APPROACHES | {"Fate points": 0})
    return sitting


def mine(table, *names):
    return [table.get(table.hero, name) for name in names]


def theirs(table, *names):
    return [table.get(table.other, name) for name in names]


def hit(table, shifts, *answers):
    """A Forceful attack of so many shifts on a Careful defence."""
    style = ["Deal every shift"] * (shifts >= 3)
    return table.make("Attack", dice=dice(shifts - 3, 0), answers=[CAREFULLY, *style, *answers])


def offered(table):
    return [each.label for each in table.asked[-1][1].inputs[0].options]


@pytest.mark.parametrize("seed", range(30))
def test_a_one_tap_character_is_legal(seed):
    table = Sitting(GAME, seed)
    assert sorted(mine(table, *APPROACHES)) == [0, 1, 1, 2, 2, 3]
    assert all(mine(table, "High concept", "Trouble", "Third aspect"))
    assert len(table.get(table.hero, "Stunts")) == 1
    assert mine(table, "Refresh", "Fate points", "Free invokes") == [3, 3, 0]
    assert not any(mine(table, *BOXES, *CONSEQUENCES))
    assert GAME.remarks(table.hero) == []


def test_a_tie_overcomes_at_a_minor_cost(table):
    report = table.make("Overcome", {"Approach": "Flashy", "Difficulty": 2}, dice=[1, 1, -1, 0])
    assert told(report) == ["1 + 1 = 2 against 2", "Tie", "You do it, at a minor cost."]


def test_the_odds_with_an_approach_equal_to_the_difficulty(table):
    even = {"Approach": "Clever", "Difficulty": 2}

    def outcome(source):
        table.set(table.hero, {"Free invokes": 0})
        return told(table.make("Overcome", even, dice=source.roll(4, "F")))[1]

    assert table.button("Overcome", even).chance == Fraction(50, 81)
    assert chances(outcome) == {
        "Failure": Fraction(31, 81),
        "Tie": Fraction(19, 81),
        "Success": Fraction(26, 81),
        "Success with style": Fraction(5, 81),
    }


def test_a_stunt_adds_two_and_each_helper_one(table):
    choices = {"Approach": "Careful", "Stunt": True, "Helpers": 3}
    assert table.make("Overcome", choices, dice=dice(0))["total"] == 5
    assert mine(table, "Free invokes") == [1]


@pytest.mark.parametrize(
    ("kind", "shifts", "invokes", "remark"),
    [
        ("New", -1, 0, "It may backfire"),
        ("New", 0, 1, "Only a boost"),
        ("New", 2, 1, None),
        ("New", 3, 2, None),
        ("Discovered", -1, 0, "It may backfire"),
        ("Discovered", 0, 1, None),
        ("Known", -1, 0, None),
        ("Known", 0, 1, None),
        ("Known", 1, 1, None),
        ("Known", 3, 2, None),
    ],
)
def test_an_advantage_gives_free_invokes(table, kind, shifts, invokes, remark):
    choices = {"Difficulty": 3, "The aspect is": kind, "Aspect": "On fire"}
    said = told(table.make("Create an advantage", choices, dice=dice(shifts)))
    assert mine(table, "Free invokes", "Advantages") == [invokes, ["On fire"] * bool(invokes)]
    assert {"It may backfire", "Only a boost"} & set(said) == {remark} - {None}


def test_a_known_aspect_gets_more_invokes_and_is_listed_once(table):
    for kind in ("New", "Known"):
        choices = {"Difficulty": 3, "The aspect is": kind, "Aspect": "On fire"}
        table.make("Create an advantage", choices, dice=dice(1))
    assert mine(table, "Free invokes", "Advantages") == [2, ["On fire"]]


def test_a_failed_advantage_can_be_the_foes_to_invoke(table):
    answers = [CAREFULLY, "Have the aspect, but they invoke it free"]
    table.make("Create an advantage against", dice=dice(-4, 0), answers=answers)
    assert theirs(table, "Free invokes") == [1]


@pytest.mark.parametrize(("shifts", "boosts"), [(0, [1, 0]), (-2, [0, 0]), (-3, [0, 1])])
def test_a_tied_attack_and_a_stylish_defence_each_give_a_boost(table, shifts, boosts):
    table.make("Attack", dice=dice(-3, -shifts), answers=[CAREFULLY])
    assert [*mine(table, "Free invokes"), *theirs(table, "Free invokes")] == boosts
    assert not any(theirs(table, *BOXES))


@pytest.mark.parametrize(
    ("style", "box", "boosts"), [("Deal every shift", 3, 0), ("Trade one shift for a boost", 2, 1)]
)
def test_five_against_two_is_three_shifts_or_two_and_a_boost(table, style, box, boosts):
    answers = [{"Defend with": "Quick"}, style, f"Stress box {box}"]
    table.make("Attack", dice=dice(2, 0), answers=answers)
    assert theirs(table, *BOXES) == [False, box == 2, box == 3]
    assert mine(table, "Free invokes") == [boosts]


def test_four_shifts_with_only_boxes_free_take_one_out(table):
    table.set(table.other, dict.fromkeys(CONSEQUENCES, "Ouch"))
    assert "Taken out" in told(hit(table, 4))
    assert GAME.combat.is_down(table.other)


def test_one_shift_with_the_first_box_used_marks_the_second(table):
    table.set(table.other, {"Stress 1": True})
    hit(table, 1, "Stress box 2")
    assert theirs(table, *BOXES) == [True, True, False]
    assert not GAME.combat.is_down(table.other)


def test_consequences_and_one_box_share_a_hit_and_each_consequence_is_a_free_invoke(table):
    hit(table, 7, "Mild consequence (2)", "Moderate consequence (4)", "Stress box 1")
    assert offered(table) == ["Stress box 1", "Severe consequence (6)", "Be taken out"]
    assert list(map(bool, theirs(table, *CONSEQUENCES))) == [True, True, False]
    assert mine(table, "Free invokes") == [2]


def test_both_sides_invoke_after_the_roll_and_can_answer_each_other(table):
    table.set(table.hero, {"Fate points": 1, "Free invokes": 1})
    table.set(table.other, {"Fate points": 1})
    steps = ["Invoke: +2", "Keep it", "Invoke: +2 to defend", "Free invoke: reroll"]
    table.make("Attack", dice=dice(-3, 0, -2), answers=[CAREFULLY, *steps, "Stress box 1"])
    assert mine(table, "Fate points", "Free invokes") + theirs(table, "Fate points") == [0, 0, 0]


def test_a_defender_has_their_stunt_and_can_reroll(table):
    table.set(table.other, {"Free invokes": 1})
    answers = [CAREFULLY | {"Defensive stunt": True}, "Free invoke: reroll the defence"]
    assert "Miss" in told(table.make("Attack", dice=dice(0, 0, 2), answers=answers))


def test_nobody_is_asked_to_invoke_once_they_have_won(table):
    table.set(table.hero, {"Fate points": 3})
    table.make("Overcome", dice=dice(0))
    table.foe("Lackey")
    assert "Taken out" in told(table.make("Attack", dice=dice(-4, 0)))


def test_a_foe_invokes_with_the_gms_points(table):
    table.foe("Duellist")
    table.set(table.shared, {"GM fate points": 1})
    said = told(table.make("Attack", dice=dice(1, 0), answers=["Invoke: +2 to defend"]))
    assert ("Miss" in said, table.get(table.shared, "GM fate points")) == (True, 0)


@pytest.mark.parametrize(("approach", "defence"), [("Forceful", 2), ("Quick", 0), ("Clever", -2)])
def test_a_mook_defends_with_the_approach_that_it_is_met_with(table, approach, defence):
    table.foe("Thug")
    table.set(table.hero, {approach: defence})
    report = table.make("Attack", {"Approach": approach}, dice=dice(0, 0))
    assert "Boost" in told(report)
    assert "Careful" not in repr(report)


def test_a_mook_marks_its_boxes_unasked_and_takes_no_consequence(table):
    table.foe("Guard")
    for is_down in (False, False, True):
        table.make("Attack", dice=dice(-2, 0))
        assert GAME.combat.is_down(table.other) == is_down
    assert theirs(table, *BOXES, "Mild") == [True, True, False, ""]


@pytest.mark.parametrize(("is_mental", "order"), [(0, 2), (1, 0)])
def test_the_order_is_by_quick_or_by_careful(table, is_mental, order):
    table.set(table.shared, {"Mental conflict": is_mental})
    assert GAME.combat.initiative(table.hero, table)[0] == order


def test_conceding_pays_for_the_consequences_of_this_conflict_only(table):
    table.set(table.other, {"Severe": "An old wound"})
    hit(table, 2, "Mild consequence (2)")
    table.make("Concede", by=table.other)
    assert (theirs(table, "Fate points"), GAME.combat.is_down(table.other)) == ([2], True)


def test_a_compel_earns_a_point_or_costs_one(table):
    with pytest.raises(Refusal, match="too little"):
        table.make("Refuse a compel")
    table.make("Accept a compel")
    assert mine(table, "Fate points") == [1]
    table.make("Refuse a compel")
    assert mine(table, "Fate points") == [0]


def test_a_session_starts_at_refresh_or_with_what_was_left(table):
    table.set(table.hero, {"Fate points": 4, "Stunts": ["Old Friend (used)"]})
    table.make("Before a session")
    assert mine(table, "Fate points") + theirs(table, "Fate points") == [4, 3]
    assert [each["used-tick"] for each in table.hero.items("stunts-list")] == [False]


@pytest.mark.parametrize("rested", [False, True])
def test_a_scene_clears_stress_and_gives_the_gm_a_point_for_each_character(table, rested):
    table.set(table.shared, {"GM fate points": 5})
    hit(table, 7, "Mild consequence (2)", "Moderate consequence (4)", "Stress box 1")
    table.make("Before a scene", {"They have rested": rested})
    assert list(map(bool, theirs(table, "Stress 1", "Mild", "Moderate"))) == [
        False,
        not rested,
        True,
    ]
    assert (mine(table, "Free invokes"), table.get(table.shared, "GM fate points")) == ([0], 2)


def test_one_consequence_is_recovered_from_at_a_time(table):
    table.set(table.hero, {"Moderate": "Limping", "Severe": "Cursed"})
    table.make("Recover", answers=["Moderate, after the next session"])
    assert mine(table, "Moderate", "Severe") == ["", "Cursed"]


def test_three_victories_win_a_contest(table):
    scores = []
    for shifts in (0, 3, -1):
        table.make("Contest", {"Rival bonus": 3}, dice=dice(shifts, 0))
        scores.append(mine(table, "Victories", "Rival victories"))
    assert scores == [[0, 0], [2, 0], [2, 1]]
    assert "The contest is won" in told(table.make("Contest", dice=dice(0, 0)))
    assert mine(table, "Victories", "Rival victories") == [0, 0]


def test_a_minor_milestone_swaps_approaches_or_exchanges_a_stunt(table):
    swap = ["Swap two approaches", {"Swap": "Careful", "With": "Forceful"}]
    table.make("Minor milestone", answers=swap)
    table.make("Minor milestone", answers=["Exchange a stunt", {"Stunt": "Lucky"}])
    assert mine(table, "Careful", "Forceful", "Stunts") == [3, 0, ["Lucky"]]


def test_stunts_past_three_cost_refresh_down_to_one(table):
    table.set(table.hero, {"Stunts": list("ABC")})
    for refresh in (2, 1):
        table.make("Minor milestone", answers=["Take a stunt", {"Stunt": "More"}])
        assert mine(table, "Refresh") == [refresh]
    table.make("Minor milestone", answers=["No other change"])
    assert "Take a stunt" not in offered(table)


def test_greater_milestones_raise_an_approach_up_to_five_and_then_refresh(table):
    table.make("Significant milestone", {"Raise": "Forceful"}, answers=["No other change"])
    major = {"Raise": "Forceful", "New high concept": "Queen"}
    table.make("Major milestone", major, answers=["No other change"])
    assert mine(table, "Forceful", "Refresh", "High concept") == [5, 4, "Queen"]
    (stats,) = table.move("Significant milestone").fields(table.play(table.hero))
    assert "Forceful" not in [each.label for each in stats.options]


@pytest.mark.parametrize(
    ("shifts", "outcome", "boosts"),
    [(-1, "Failure", 0), (0, "Tie", 0), (2, "Success", 0), (3, "Success with style", 1)],
)
def test_a_defence_against_a_hazard_and_an_opposed_overcome_read_alike(
    table, shifts, outcome, boosts
):
    assert outcome in told(table.make("Defend", {"Difficulty": 3}, dice=dice(shifts)))
    table.set(table.hero, {"Free invokes": 0})
    opposed = table.make("Overcome against", dice=dice(shifts, 3), answers=[CAREFULLY])
    assert (outcome in told(opposed), mine(table, "Free invokes")) == (True, [boosts])


def test_a_question_says_what_has_been_spent_so_far(table):
    table.set(table.hero, {"Fate points": 3})
    table.make("Overcome", {"Difficulty": 8}, dice=dice(0), answers=["Invoke: +2", "Keep it"])
    assert table.asked[-1][1].lines[0] == {"text": "Invoke: +2", "working": "Fate points −1"}


def test_an_aspect_that_backfires_is_not_listed_twice(table):
    table.set(table.hero, {"Advantages": ["Fire"]})
    answers = [CAREFULLY, "Have the aspect, but they invoke it free"]
    table.make("Create an advantage against", {"Aspect": "Fire"}, dice(-4, 0), answers)
    assert mine(table, "Advantages") == [["Fire"]]
