"""A rename changes what things are called, and nothing about how the game plays."""

from copy import deepcopy

import pytest

from rules import games
from rules.games.homemade.drafts import renaming, tree
from rules.games.homemade.drafts.writing import Written
from rules.games.homemade.trial import Trial
from tests.rules.homemade.helpers import load

GAME = """
name = "Test"
fight = { health = "HP", initiative = "d6 + @Might" }
shared = [{ name = "Alarm" }, { name = "Heat" }]
table = [{ name = "Loot", entries = ["Helm (1 Armour, bulky)", "Cap (Armour [[d1]])"] }]
monster = [
  { name = "Ogre", stats = "9 HP; Might: 3; Gear Hide (Armour 2); Pack Bag; Pack.Weight 4" },
]
field = [
  { name = "Might", start = 2 },
  { name = "Wits", start = 5 },
  { name = "HP", kind = "counter", maximum = "20 + @{Might}" },
  { name = "Motto", kind = "text", start = "@Might is right" },
  { name = "Load", kind = "computed", formula = "10 * @Gear.Weight + @Pack.Weight + @Wits" },
  { name = "Gear", kind = "list", table = "Loot", column = [
    { name = "Armour" }, { name = "Weight", start = 1 }, { name = "Bulky", kind = "tick" },
  ], start = "Mail (Armour 2, Weight: 3), Cloak (Armour of kings)" },
  { name = "Pack", kind = "list", start = "Tent (Weight 7)", column = [{ name = "Weight" }] },
]

[[move]]
name = "Hit"
target = "enemy"
roll = "d6 + @Stat + @Tool.Weight + @Tool.in.Gear + @Tool.is.Tool"
against = "@target.Gear.Armour + @target.Stat"
only_if = "@Wits > 4"
ask = [
  { name = "Stat", kind = "stat", of = "Might, Wits" },
  { name = "Tool", kind = "item", of = "Gear" },
]
changes = [
  "target.Might loses 9, then HP", "Tool.Weight loses 9, then Armour", "table.Heat gains 1",
]

[[move]]
name = "Stir"
who = "table"
changes = ["Alarm gains 9 + @Heat, then Heat"]
"""
SOURCE = load(GAME).definition
NAMES = ["Might", "Wits", "HP", "Load", "Gear", "Pack", "Gear/Armour", "Gear/Weight", "Gear/Bulky"]
NAMES += ["Pack/Weight", "Hit/Stat", "Hit/Tool", "Alarm", "Heat", "Loot"]


def part_at(draft, path):
    part = tree.root(draft)
    for name in path.split("/"):
        part = next(each for each in part.walk() if each.name == name)
    return part


def renamed(*renames, source=SOURCE):
    """The review of a draft in which each is renamed in turn, as on a page of its own."""
    draft = tree.opened(deepcopy(source), source, 1)
    for part, name in [(part_at(draft, path), name) for path, name in renames]:
        part.values["name"] = name
        renaming.follow_renames(draft)
    return games.review(Written(draft, keeps_removed=True).raw)


def played(source, seed):
    """Every stored value after each move has been made."""
    game = games.game_from(source)
    trial = Trial(game, seed)
    total = game.computed[0].work(trial.hero)
    game.fight_moves[0].make(trial.play(trial.hero), {})
    game.shared_moves[0].make(trial.play(trial.shared), {})
    sheets = (trial.hero, trial.other, trial.shared)
    return total, [{k: v for k, v in s.values.items() if k[0] != "_"} for s in sheets]


def assert_plays_the_same(review):
    mistakes, source = review
    assert not mistakes
    assert [played(source, seed) for seed in range(4)] == [played(SOURCE, n) for n in range(4)]


@pytest.mark.parametrize("name", ["Zest", "Odds, ends: (2)", "Cloak and dagger", "Successes"])
@pytest.mark.parametrize("path", NAMES)
def test_a_game_plays_the_same_after_any_rename(path, name):
    assert_plays_the_same(renamed((path, name)))


@pytest.mark.parametrize(
    "pair", [("Might", "Wits"), ("Gear", "Pack"), ("Gear/Armour", "Gear/Weight"), ("Alarm", "Heat")]
)
def test_a_game_plays_the_same_after_two_names_are_swapped(pair):
    one, other = (path.rpartition("/")[2] for path in pair)
    assert_plays_the_same(renamed((pair[0], other), (pair[1], one)))


@pytest.mark.parametrize("slip", ["", "Wits", "target", "Total"])
def test_a_slip_on_the_way_to_a_name_takes_no_other_s_formulas(slip):
    assert_plays_the_same(renamed(("Might", slip), ("Might", "Brawn")))


def test_a_field_that_an_answer_would_now_hide_is_a_mistake_there():
    (mistake,), _ = renamed(("Wits", "Tool"))
    assert mistake.place == ("move", 0, "only_if")


def test_a_field_can_take_the_name_of_one_that_was_removed():
    draft = tree.opened(deepcopy(SOURCE), SOURCE, 1)
    part_at(draft, "Motto").values["removed"] = True
    part_at(draft, "Might").values["name"] = "Motto"
    renaming.follow_renames(draft)
    assert draft["fight"]["initiative"] == "d6 + @Motto"


def test_a_table_that_fills_two_lists_follows_once_both_columns_are_renamed():
    source = deepcopy(SOURCE)
    source["field"][-1] |= {"table": "Loot", "column": [{"name": "Weight"}, {"name": "Armour"}]}
    renames = [("Gear/Armour", "Cover"), ("Pack/Armour", "Cover")]
    tables = [renamed(*renames[:n], source=source)[1]["table"][0]["entries"] for n in (1, 2)]
    assert [each.count("Cover") for each in tables] == [0, 2]


def test_a_list_can_t_start_with_more_items_than_a_sheet_file_holds():
    crowded = {"name": "A", "field": [{"name": "B", "kind": "list", "start": "a," * 101}]}
    assert [each.place for each in games.review(crowded)[0]] == [("field", 0, "start")]


LAYERED = load("""
name = "Test"
field = [
  { name = "Might", start = 2 }, { name = "Wits", start = 5 }, { name = "XP" },
  { name = "Gear", kind = "list", column = [{ name = "Armour" }] },
]
table = [
  { name = "Arms", entries = ["Mail (Armour 2)"] }, { name = "Loot", entries = ["[[Arms]]"] },
]

[[move]]
name = "Base"
hidden = true
roll = "d1 + @Stat"
ask = [{ name = "Stat", kind = "stat", of = "Might, Wits" }]
outcome = [{ name = "Hit" }]

[[move]]
name = "Think"
like = "Base"
ask = [{ name = "Stat", kind = "stat", of = "Wits" }]
outcome = [{ name = "Hit", changes = ["XP gains @total", "Gear gains [[Loot]]"] }]
""").definition


@pytest.mark.parametrize("path", ["Base/Stat", "Base/Hit", "Arms", "Gear/Armour"])
def test_a_rename_reaches_moves_that_are_like_one_and_tables_that_moves_draw_from(path):
    mistakes, source = renamed((path, "Zest"), source=LAYERED)
    trial = Trial(game := games.game_from(source), 1)
    game.moves[0].make(trial.play(trial.hero), {})
    (item,) = trial.hero.items("gear-list")
    assert (mistakes, trial.hero["xp"], item["name"], item["armour"]) == ([], 6, "Mail", 2)
