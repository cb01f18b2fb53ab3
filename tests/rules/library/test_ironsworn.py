from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules import games
from rules.errors import Refusal
from tests.rules.homemade.table import Sitting, told

GAME = games.LIBRARY["ironsworn"]
STATS = ["Edge", "Heart", "Iron", "Shadow", "Wits"]
STRONG, WEAK, MISS = [6, 1, 2], [4, 1, 10], [1, 9, 10]
DEBILITIES = "Wounded Shaken Unprepared Encumbered Maimed Corrupted Cursed Tormented"
MOVES = """Face Danger, Secure an Advantage, Gather Information, Heal, Resupply, Make Camp,
Undertake a Journey, Reach Your Destination, Compel, Sojourn, Draw the Circle, Forge a Bond,
Test Your Bond, Aid Your Ally, Write Your Epilogue, Enter the Fray, Strike, Clash, Turn the Tide,
End the Fight, Battle, Endure Harm, Face Death, Companion Endure Harm, Endure Stress,
Face Desolation, Out of Supply, Face a Setback, Swear an Iron Vow, Reach a Milestone,
Fulfill Your Vow, Forsake Your Vow, Advance, Pay the Price, Ask the Oracle"""


@pytest.fixture
def table():
    sitting = Sitting(GAME)
    put(sitting, **dict.fromkeys(STATS, 2), Vows=["Find her (Rank 2)"], Assets=["Hound (Health 4)"])
    return sitting


def put(table, **values):
    table.set(table.hero, values)


def get(table, *names):
    return [table.get(table.hero, name) for name in names]


def supply(table):
    return table.get(table.shared, "Supply")


def cells(table, name, *columns):
    return [[item.get(c, 0) for c in columns] for item in table.hero.items(table.field(name).id)]


def test_it_has_all_35_moves():
    names = {each.strip() for each in MOVES.split(",")}
    assert len(names) == 35
    assert names <= {each.label for each in (*GAME.moves, *GAME.fight_moves)}


@pytest.mark.parametrize("seed", range(30))
def test_a_one_tap_character_is_legal(seed):
    table = Sitting(GAME, seed)
    assert sorted(get(table, *STATS)) == [1, 1, 2, 2, 3]
    assert get(table, "Health", "Spirit", "Momentum", "Momentum.max") == [5, 5, 2, 10]
    assert len(set(*get(table, "Assets"))) == 3
    (background,), (opening,) = cells(table, "Vows", "rank")
    assert background in (4, 5)
    assert opening in (1, 2, 3)
    assert supply(table) == 5


def test_a_roll_reads_as_it_is_said(table):
    said = told(table.make("Face Danger", dice=[4, 3, 9], answers=["Lose 1 momentum"]))
    assert said[:2] == ["4 + 2 = 6 against 3 and 9", "Weak hit"]
    assert get(table, "Momentum") == [1]


def test_the_odds_at_plus_two(table):
    seen = Counter()
    for dice in product(range(1, 7), range(1, 11), range(1, 11)):
        put(table, Momentum=0)
        seen[told(table.make("Battle", dice=dice))[1]] += 1
    assert seen == {"Strong hit": 139, "Weak hit": 262, "Miss": 199}
    assert table.button("Face Danger").chance == Fraction(139 + 262, 600)


def test_the_score_stops_at_ten_and_a_tie_loses(table):
    report = table.make("Battle", {"Adds": 3}, [6, 10, 4])
    assert (report["total"], told(report)[1]) == (10, "Weak hit")
    assert table.make("Gather Information", {"Adds": 3, "Bond": True}, [6, 10, 4])["total"] == 10


def test_burning_cancels_only_dice_under_momentum_and_resets_it(table):
    put(table, Momentum=7)
    said = told(table.make("Battle", dice=[1, 6, 7], answers=["Burn momentum"]))
    assert "Weak hit" in said
    assert get(table, "Momentum") == [2]
    ((_, question),) = table.asked
    assert [each.note for each in question.inputs[0].options] == ["", "Makes it: Weak hit"]


def test_negative_momentum_cancels_a_matching_action_die(table):
    put(table, Momentum=-4)
    report = table.make("Battle", dice=[4, 2, 5])
    assert report["total"] == 2
    assert "Miss" in told(report)


def test_matching_challenge_dice_bring_a_twist(table):
    assert "A match: something unexpected" in told(table.make("Battle", dice=[6, 3, 3]))


def test_a_reroll_is_for_one_roll(table):
    put(table, Reroll=True)
    said = told(table.make("Battle", dice=[6, 1, 9, 2], answers=["Reroll the unbeaten dice"]))
    assert {"6 + 2 = 8 against 1 and 2", "Strong hit"} <= set(said)
    assert get(table, "Reroll") == [False]


@pytest.mark.parametrize(("count", "most", "reset"), [(1, 9, 1), (2, 8, 0), (8, 2, 0)])
def test_debilities_lower_momentum_until_they_are_cleared(table, count, most, reset):
    put(table, Momentum=10, **dict.fromkeys(DEBILITIES.split()[1:count], True))
    put(table, Health=0)
    table.make("Endure Harm", dice=[1, 10, 10], answers=["Mark wounded"])
    assert get(table, "Momentum.max", "Momentum reset") == [most, reset]
    put(table, Momentum=0)
    table.make("Heal", dice=STRONG)
    assert get(table, "Momentum.max", "Health") == [most + 1, 2]


def test_an_advantage_adds_to_the_next_action_roll_and_not_to_progress(table):
    table.make("Secure an Advantage", dice=STRONG, answers=["Add 1 to your next move"])
    assert table.make("Write Your Epilogue", dice=[1, 2])["total"] == 0
    assert [table.make("Battle", dice=STRONG)["total"] for _ in range(2)] == [9, 8]


def test_a_progress_roll_counts_full_boxes_and_ignores_momentum(table):
    put(table, Vows=["Find her (Rank 3, Ticks 27)"], Momentum=10)
    report = table.make("Fulfill Your Vow", dice=[6, 3])
    assert told(report)[:2] == ["6 against 6 and 3", "Weak hit"]
    assert get(table, "XP", "Vows") == [2, []]


def test_a_progress_roll_s_button_shows_whole_boxes(table):
    put(table, Vows=["Find her (Rank 2, Ticks 27)"])
    assert table.button("Fulfill Your Vow").remark.startswith("6 against 2d10")


@pytest.mark.parametrize(("rank", "ticks"), [(1, 12), (2, 8), (3, 4), (4, 2), (5, 1)])
def test_rank_sets_a_mark_and_the_experience(table, rank, ticks):
    put(table, Vows=[f"Mine (Rank {rank})"])
    table.make("Reach a Milestone")
    assert cells(table, "Vows", "ticks") == [[ticks]]

    friend, card = table.friend("Bo"), table.card("Ours", 40, 20, ticks, 4)
    table.make("Reach a Milestone", {"Vow": "", "Card": "Ours"})
    assert card["filled"] == 20 + ticks
    table.make("Fulfill Your Vow", {"Vow": "", "Card": "Ours"}, [1, 2])
    assert [table.get(each, "XP") for each in (table.hero, friend)] == [rank, rank]
    assert get(table, "Vows") == [["Mine"]]


def test_a_milestone_is_for_one_vow(table):
    table.card("Ours", 40, 0, 4, 4)
    with pytest.raises(Refusal, match="just one vow"):
        table.make("Reach a Milestone", {"Card": "Ours"})


def test_a_vow_that_misses_is_taken_up_again_or_forsaken(table):
    put(table, Vows=["Find her (Rank 2, Ticks 16)"])
    table.make("Fulfill Your Vow", dice=[9, 10], answers=["Recommit, at a higher rank"])
    assert cells(table, "Vows", "rank", "ticks") == [[3, 4]]
    table.make("Fulfill Your Vow", dice=[9, 10, *WEAK], answers=["Forsake it"])
    assert get(table, "Vows", "Spirit") == [[], 2]


@pytest.mark.parametrize("words", ["Slay the wyrm", "Go north, then home (if I can)"])
def test_a_sworn_vow_is_written_down(table, words):
    table.make("Swear an Iron Vow", {"Vow": words, "Rank": "Extreme"}, STRONG)
    assert cells(table, "Vows", "name", "rank")[-1] == [words, 4]
    assert get(table, "Momentum") == [4]


def test_a_journey_is_a_card(table):
    with pytest.raises(Refusal, match="needs a card"):
        table.make("Undertake a Journey")
    card = table.card("To the coast", 40, 0, 8, 4)
    table.make("Undertake a Journey", dice=WEAK)
    assert (card["filled"], supply(table)) == (8, 4)
    assert "Miss" in told(table.make("Reach Your Destination", dice=[2, 5]))
    assert card["filled"] == 4


def offered(table):
    play = table.play(table.hero)
    return {move.label for move in GAME.fight_moves if move.offered(play)} - {"Enter the Fray"}


def test_a_fight_from_the_fray_to_its_end(table):
    foe = table.foe("Dangerous foe")
    assert not offered(table)
    table.make("Enter the Fray", dice=WEAK, answers=["Take initiative"])
    assert offered(table) == {"Strike", "Turn the Tide"}
    table.make("Strike", dice=WEAK)
    assert table.get(foe, "Ticks") == 16
    assert offered(table) == {"Clash", "Turn the Tide"}

    table.make("Clash", dice=MISS + WEAK, answers=["Endure its harm"])
    assert get(table, "Health") == [3]
    table.make("Clash", dice=STRONG, answers=["Take 1 momentum"])
    assert table.get(foe, "Ticks") == 32
    assert offered(table) == {"Strike", "Turn the Tide", "End the Fight"}
    assert told(table.make("End the Fight", dice=[7, 2]))[0] == "8 against 7 and 2"
    assert GAME.combat.is_down(foe)
    assert not offered(table)


@pytest.mark.parametrize(("is_armed", "ticks"), [(True, 12), (False, 8)])
def test_a_strong_strike_deals_one_more_harm(table, is_armed, ticks):
    foe = table.foe("Formidable foe")
    put(table, Initiative=True, **{"Deadly weapon": is_armed, "In combat": True})
    table.make("Strike", dice=STRONG)
    assert (table.get(foe, "Ticks"), get(table, "Initiative")) == (ticks, [True])


def test_a_foe_deals_its_rank(table):
    table.make("Harm", dice=WEAK, by=table.foe("Extreme foe"))
    assert get(table, "Health") == [1]


def test_the_tide_turns_once_a_fight(table):
    table.make("Enter the Fray", dice=MISS)
    table.make("Turn the Tide")
    assert offered(table) == {"Strike"}
    assert table.make("Strike", dice=WEAK)["total"] == 7
    assert get(table, "Momentum") == [3]


def test_harm_overflows_into_momentum_and_then_iron_is_rolled(table):
    put(table, Health=1, Iron=3)
    assert "4 + 3 = 7 against 1 and 10" in told(table.make("Endure Harm", {"Harm": 3}, WEAK))
    assert get(table, "Health", "Momentum") == [0, 0]


@pytest.mark.parametrize(
    ("move", "meter", "mark"),
    [("Endure Harm", "Health", "Maimed"), ("Endure Stress", "Spirit", "Corrupted")],
)
def test_harm_and_stress_are_endured_alike(table, move, meter, mark):
    table.make(move, dice=STRONG, answers=["Shake it off"])
    assert get(table, meter, "Momentum") == [5, 1]
    table.make(move, dice=MISS)
    assert get(table, meter, "Momentum") == [4, 0]
    put(table, **{meter: 1})
    table.make(move, dice=MISS, answers=[f"Mark {mark.lower()}"])
    assert get(table, meter, mark) == [0, True]
    said = told(table.make(move, dice=[*MISS, 10], answers=["Risk the table"]))
    assert said[-1].startswith("Face De")


def test_a_companion_endures_harm(table):
    table.make("Companion Endure Harm", {"Harm": 5}, STRONG)
    assert (cells(table, "Assets", "health"), get(table, "Momentum")) == ([[1]], [1])


def test_death_is_faced(table):
    table.make("Face Death", dice=WEAK, answers=["Return, cursed"])
    assert get(table, "Cursed", "Lost") == [True, False]
    table.make("Face Death", dice=MISS)
    assert GAME.combat.is_down(table.hero)


def test_the_last_supply_leaves_all_unprepared_and_more_hits_a_meter(table):
    friend = table.friend("Bo")
    table.set(table.shared, {"Supply": 1})
    table.make("Face Danger", dice=WEAK, answers=["Lose 1 supply"])
    assert [table.get(each, "Unprepared") for each in (table.hero, friend)] == [True, True]
    table.make("Face Danger", dice=WEAK, answers=["Lose 1 supply", "Spirit"])
    assert get(table, "Spirit") == [4]
    assert not table.move("Resupply").offered(table.play(table.hero))
    table.make("Sojourn", dice=WEAK, answers=["Equip", "Provision"])
    assert (supply(table), table.get(friend, "Unprepared")) == (3, False)


def test_momentum_lost_below_its_floor_is_a_setback(table):
    put(table, Momentum=-5, Health=0, Vows=["Find her (Rank 2, Ticks 20)"])
    answers = ["Spirit", "A mark of progress"]
    table.make("Endure Harm", {"Harm": 3}, WEAK, answers)
    assert get(table, "Momentum", "Spirit") == [-6, 4]
    assert cells(table, "Vows", "ticks") == [[12]]


def test_healing_yourself_uses_the_lower_of_wits_and_iron(table):
    friend = table.friend("Bo")
    put(table, Wits=3, Iron=1, Health=1)
    table.set(friend, {"Health": 1})
    assert table.make("Heal", dice=STRONG)["total"] == 7
    assert table.make("Heal", {"Ally": "Bo"}, WEAK, ["Lose 1 supply"])["total"] == 7
    assert (get(table, "Health"), table.get(friend, "Health"), supply(table)) == ([3], 3, 4)


def test_a_weak_resupply_costs_momentum(table):
    table.set(table.shared, {"Supply": 1})
    table.make("Resupply", dice=STRONG)
    table.make("Resupply", dice=WEAK, answers=["2 supply for 2 momentum"])
    assert (supply(table), get(table, "Momentum")) == (5, [0])


def test_camp_gives_two_benefits_but_no_health_to_the_wounded(table):
    put(table, Health=0, Spirit=1, Wounded=True)
    assert table.make("Make Camp", dice=[1, 1, 2], answers=[["Relax", "Prepare"]])["total"] == 6
    (_, question), *_ = table.asked
    assert [each.label for each in question.inputs[0].options] == ["Relax", "Focus", "Prepare"]
    assert get(table, "Spirit", "Journey bonus") == [2, 1]


def test_a_bond_gives_a_sojourn_one_more_benefit_and_a_focus_adds_to_one(table):
    put(table, Health=0, Wounded=True)
    table.make("Sojourn", {"Bond": True}, STRONG, [["Mend", "Recuperate", "Plan"]])
    assert get(table, "Health", "Wounded", "Momentum") == [3, False, 4]
    table.make("Focus a Sojourn", {"On": "Health"}, STRONG)
    assert get(table, "Health") == [5]


def test_bonds_are_forged_tested_and_counted_as_ticks(table):
    put(table, Bonds=list("ABCDEFG"))
    table.make("Forge a Bond", {"With": "Saltmere"}, STRONG)
    assert table.make("Write Your Epilogue", dice=[1, 5])["total"] == 2
    table.make("Test Your Bond", {"With": "Saltmere"}, MISS)
    assert get(table, "Bonds") == [list("ABCDEFG")]


def test_aid_goes_to_the_ally(table):
    friend = table.friend("Bo")
    table.make("Aid Your Ally", {"Ally": "Bo"}, STRONG, ["They take 2 momentum"])
    assert [table.get(each, "Momentum") for each in (table.hero, friend)] == [2, 4]


def test_each_boast_earns_momentum(table):
    table.make("Draw the Circle", dice=STRONG, answers=[["Grant first strike", "To the death"]])
    assert get(table, "Momentum", "Initiative") == [5, False]


def test_an_asset_costs_three_and_an_upgrade_two(table):
    put(table, XP=5)
    table.make("Advance", {"Asset": "Archer"})
    table.make("Upgrade an asset", {"Asset": "Archer"})
    assert get(table, "Assets", "XP") == [["Hound", "Archer"], 0]
    assert cells(table, "Assets", "abilities")[-1] == [2]
    with pytest.raises(Refusal, match="too little"):
        table.make("Advance")


@pytest.mark.parametrize(
    ("odds", "least"),
    [("Almost certain", 11), ("Likely", 26), ("Even", 51), ("Unlikely", 76), ("Small chance", 91)],
)
def test_the_oracle_says_yes_from_its_number(table, odds, least):
    assert "Yes" in told(table.make("Ask the Oracle", {"Odds": odds}, [least]))
    assert "No" in told(table.make("Ask the Oracle", {"Odds": odds}, [least - 1]))
    assert table.button("Ask the Oracle", {"Odds": odds}).chance == Fraction(101 - least, 100)


def test_the_oracle_has_ten_matches(table):
    said = (told(table.make("Ask the Oracle", dice=[n]))[-1] for n in range(1, 101))
    assert sum(each.startswith("A match") for each in said) == 10


@pytest.mark.parametrize(("again", "total"), [(6, "6 + 2 = 8"), (4, "0 + 2 = 2")])
def test_a_cancelled_action_die_can_be_rerolled_and_cancelled_again(table, again, total):
    put(table, Reroll=True, Momentum=-4)
    answers = ["Reroll the action die", *["Keep it"] * (again == 4)]
    said = told(table.make("Battle", dice=[4, 3, 5, again], answers=answers))
    assert [each for each in said if "against" in each][-1] == f"{total} against 3 and 5"


@pytest.mark.parametrize("dice", [WEAK, MISS])
def test_aid_short_of_a_strong_hit_costs_both_their_initiative(table, dice):
    both = table.hero, table.friend("Bo")
    for each in both:
        table.set(each, {"In combat": True, "Initiative": True})
    table.make("Aid Your Ally", {"Ally": "Bo"}, dice)
    assert not any(table.get(each, "Initiative") for each in both)


def test_a_sojourns_one_benefit_is_none_that_a_debility_blocks(table):
    table.party = lambda: [table.hero]
    put(table, Health=0, Wounded=True)
    table.make("Sojourn", dice=WEAK, answers=["Mend"])
    assert "Recuperate" not in [each.label for each in table.asked[0][1].inputs[0].options]


def test_a_focus_is_not_on_what_a_debility_blocks(table):
    put(table, Health=1, Wounded=True)
    with pytest.raises(Refusal, match="no debility"):
        table.make("Focus a Sojourn", {"On": "Health"}, MISS)


def test_partaking_takes_no_supply_once_health_is_full(table):
    table.party = lambda: [table.hero]
    put(table, Health=4)
    table.make("Make Camp", dice=STRONG, answers=[["Recuperate", "Partake"]])
    assert (supply(table), *get(table, "Health")) == (5, 5)


def test_hurrying_is_not_offered_at_full_momentum(table):
    put(table, Momentum=10)
    table.card("The pass", 40, step=8, per_box=4)
    table.make("Undertake a Journey", dice=STRONG)
    assert supply(table) == 5


def test_a_bond_is_not_forged_twice(table):
    put(table, Bonds=["Kara"])
    with pytest.raises(Refusal, match="no bond with"):
        table.make("Forge a Bond", {"With": "Kara"}, STRONG)
