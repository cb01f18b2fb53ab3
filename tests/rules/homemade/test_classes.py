"""Classes, lists, standing rules and the steps of making a character."""

import pytest

from rules.errors import Refusal
from tests.rules.homemade.helpers import load
from tests.rules.homemade.table import Sitting, told

TEXT = """
name = "Test"
table = [
  { name = "Modifiers", entries = "3-8 -1\\n9-12 0\\n13-18 +1" },
  { name = "Kits", entries = ["Rope; Torch (3 uses)", "Nothing"] },
  { name = "Scars", entries = ["A nick", "A limp"] },
]
creation = [
  { name = "Class", kind = "choose", fields = "Class" },
  { name = "Abilities", kind = "roll", fields = "Might, Wits" },
  { name = "Swap", kind = "swap", fields = "Might, Wits" },
  { name = "Dots", kind = "points", fields = "Hunt, Lore", points = 2, most = 2, on_top = true },
  { name = "Skills", kind = "points", fields = "Skills.Die", points = 2 },
  { name = "Spell", kind = "move", move = "Learn", times = 2, only_if = "@Class.Mage" },
]
rule = [
  { name = "Full", when = "@Gear.filled >= @Gear.slots", changes = "HP becomes 0", text = "Full!" },
  { name = "Hardy", changes = "HP.max becomes 4 + @Mod" },
]

[[field]]
name = "Class"
kind = "choice"
option = [
  { name = "Guard", changes = ["Hunt becomes 2", "Gear gains Sword (d8)", "Coin gains 3"] },
  { name = "Mage", changes = ["Gear gains [[Kits]]"], text = "Knows *things*." },
]
[[field]]
name = "Might"
start = "3d6"
[[field]]
name = "Wits"
start = "3d6"
[[field]]
name = "Mod"
kind = "computed"
formula = "row(Modifiers, @Might)"
[[field]]
name = "Hunt"
[[field]]
name = "Lore"
[[field]]
name = "Coin"
kind = "counter"
start = 2
[[field]]
name = "HP"
kind = "counter"
maximum = 4
[[field]]
name = "Scar"
kind = "text"
[[field]]
name = "Gear"
kind = "list"
start = "Rations"
slots = 5
bulk = "Bulky"
column = [{ name = "Damage", kind = "die", start = "d4" }, { name = "Bulky", kind = "tick" }]
[[field]]
name = "Skills"
kind = "list"
carried = false
column = [{ name = "Die", kind = "die" }]
option = [{ name = "Climb" }, { name = "Swim" }]
[[field]]
name = "Spells"
kind = "list"
carried = false
only_if = "@Class.Mage"
option = [
  { name = "Spark", text = "A **small** fire." },
  { name = "Ward", changes = "Coin gains 1" },
  { name = "Storm", only_if = "@Spells.has.Spark and @Coin > 5", cost = "Coin loses 6" },
]

[[move]]
name = "Learn"
only_if = "@Class.Mage"
ask = [{ name = "New", kind = "option", of = "Spells" }]
changes = "Spells gains @New"

[[move]]
name = "Strike"
target = "enemy"
ask = [
  { name = "Weapon", kind = "item", of = "Gear" },
  { name = "Stance", kind = "choice", options = "Wild, Even, Wary", usually = "Even" },
]
roll = "if @Stance.Wild then d12 else d@Weapon.Damage"
changes = ["target.HP loses @total", "target.Scar gains [[Scars: @total]], if @target.HP = 0"]

[[move]]
name = "Blast"
target = "enemies"
roll = "d4"
cost = "Coin loses 1"
changes = "target.HP loses @total"

[[move]]
name = "Tire"
changes = "Gear gains Fatigue"

[[move]]
name = "Sleep"
cost = "Gear loses Rations"
changes = "Gear loses every Fatigue"

[[move]]
name = "Burn"
changes = ["Lit.uses loses @Hours", "Gear loses @Lit, if @Lit.uses = @Hours"]
[[move.ask]]
name = "Lit"
kind = "item"
of = "Gear"
only_if = "@Lit.uses > 0"
[[move.ask]]
name = "Hours"
kind = "number"
must = "@Hours <= @Lit.uses"
hint = "It won't last."

[[move]]
name = "Help"
ask = [{ name = "Ally", kind = "friend" }, { name = "Job", kind = "track" }]
changes = ["Ally.Coin gains 1", "Job gains 2 * @Job.step"]
"""
GAME = load(TEXT)


@pytest.fixture
def table():
    sitting = Sitting(GAME)
    sitting.set(sitting.hero, {"Class": "Mage", "HP": 3, "Coin": 2, "Gear": ["Rations"]})
    return sitting


@pytest.mark.parametrize("seed", range(12))
def test_a_one_tap_character_has_all_that_its_class_grants(seed):
    table = Sitting(GAME, seed)
    get = {
        name: table.get(table.hero, name) for name in ("Class", "Hunt", "Lore", "Coin", "Spells")
    }
    is_mage = get.pop("Class") == "Mage"
    assert sorted(get["Spells"]) == (["Spark", "Ward"] if is_mage else [])
    assert GAME.shows(table.field("Spells"), table.hero) == is_mage
    assert (get["Hunt"] + get["Lore"], get["Coin"]) == ((2, 3) if is_mage else (4, 5))
    assert max(get["Hunt"], get["Lore"]) <= 2
    dice = sorted(each["die-die"] for each in table.hero.items("skills-list"))
    assert dice in (["10"], ["8", "8"])
    assert table.get(table.hero, "HP.max") == 4 + table.get(table.hero, "Mod")


def test_a_swap_takes_two_or_none(table):
    table.set(table.hero, {"Might": 5, "Wits": 15})
    swap = GAME.move("make_swap")
    with pytest.raises(Refusal, match="two to swap"):
        swap.make(table.play(table.hero), {"swap": ["might"]})
    swap.make(table.play(table.hero), {"swap": ["might", "wits"]})
    assert (table.hero["might"], table.hero["wits"]) == (15, 5)


@pytest.mark.parametrize(("might", "mod"), [(0, -1), (8, -1), (9, 0), (13, 1), (25, 1)])
def test_a_row_is_looked_up_by_a_number(table, might, mod):
    table.set(table.hero, {"Might": might})
    assert table.get(table.hero, "Mod") == mod


def test_an_option_is_offered_once_it_is_open_and_is_paid_for(table):
    table.set(table.hero, {"Spells": ["Spark", "My own"], "Coin": 7})
    (field,) = table.move("Learn").fields(table.play(table.hero))
    assert [each.label for each in field.options] == ["Ward", "Storm"]
    table.make("Learn", {"New": "Storm"})
    assert table.get(table.hero, "Spells") == ["Spark", "My own", "Storm"]
    assert table.get(table.hero, "Coin") == 1
    assert table.field("Spells").about("spark") == "A **small** fire."


@pytest.mark.parametrize(
    ("gear", "working"),
    [(["Rations", "Knife (d6)", "Axe (d8)"], "Axe, Even"), (["Rations"], "Even")],
)
def test_a_move_starts_with_the_best_weapon_and_never_the_rations(table, gear, working):
    table.set(table.hero, {"Gear": gear})
    assert table.make("Strike", dice=[1])["working"] == working


def test_an_if_picks_the_dice_and_a_change_can_have_a_condition(table):
    assert table.button("Strike", {"Stance": "Wild"}).remark == "1d12"
    table.set(table.other, {"HP": 3})
    table.make("Strike", dice=[1])
    assert table.get(table.other, "Scar") == ""
    table.make("Strike", {"Stance": "Wild"}, dice=[12])
    assert table.get(table.other, "Scar") == "A limp"


def test_a_blast_is_paid_for_once_and_rolled_for_each(table):
    both = [table.other, table.friend("Bo")]
    for each in both:
        table.set(each, {"HP": 3})
    table.make("Blast", {"Targets": ["a twin", "Bo"]}, dice=[1, 2])
    assert [table.get(each, "HP") for each in both] == [2, 1]
    assert table.get(table.hero, "Coin") == 1


def test_a_standing_rule_takes_effect_once_as_it_comes_true(table):
    table.set(table.hero, {"Gear": ["Rations", "Pike (bulky)", "Hat"]})
    assert "Full" in told(table.make("Tire"))
    assert (table.get(table.hero, "HP"), GAME.remarks(table.hero)) == (0, ["Full!"])
    table.set(table.hero, {"HP": 2})
    table.make("Tire")
    assert table.get(table.hero, "HP") == 2
    table.make("Sleep")
    assert (table.get(table.hero, "Gear"), GAME.remarks(table.hero)) == (["Pike", "Hat"], [])
    with pytest.raises(Refusal, match="takes Rations"):
        table.make("Sleep")


def test_uses_are_marked_and_answers_can_be_refused(table):
    table.set(table.hero, {"Gear": ["Rations", "Torch (3 uses)"]})
    with pytest.raises(Refusal, match="won't last"):
        table.make("Burn", {"Hours": 4})
    table.make("Burn", {"Hours": 1})
    table.make("Burn", {"Hours": 2})
    assert table.get(table.hero, "Gear") == ["Rations"]


def test_a_counter_with_no_maximum_holds_a_fortune(table):
    friend = table.friend("Bo")
    table.set(friend, {"Coin": 25_000})
    table.make("Help", {"Ally": "Bo"})
    assert table.get(friend, "Coin") == 25_001


def test_a_move_reaches_a_friend_and_a_card(table):
    friend, card = table.friend("Bo"), table.card("Escape", size=40, filled=30, step=8)
    table.set(friend, {"Coin": 0})
    table.make("Help", {"Ally": "Bo"})
    assert (table.get(friend, "Coin"), card["filled"]) == (1, 40)


@pytest.mark.parametrize(
    ("old", "new", "mistake"),
    [
        ("@Stance.Wild", "@Stance.Wlid", "move “Strike”, roll"),
        ("then d12", "then 5000d12", "too many dice"),
        ("[[Kits]]", "[[Kist]]", "option “Mage”, changes 1, amount"),
        ("row(Modifiers", "row(Mods", "no table called “Mods”"),
        ('"HP becomes 0"', '"HP loses d6"', "no dice or moves"),
        ('move = "Learn"', 'move = "Lern"', "Did you mean “Learn”"),
        ('"Gear gains Fatigue"', '"you make Sleep (Hours = 1)"', "no question called “Hours”"),
        ('"Gear gains Fatigue"', '"you make Strike"', "there is no target"),
        ('name = "Tire"', 'name = "Tire"\nlike = "Tire"', "like: .* never in a circle"),
        ('"Gear gains Fatigue"', '"Gear becomes Hat"', "say “gains” or “loses”"),
    ],
)
def test_a_mistake_is_named_at_its_place(old, new, mistake):
    with pytest.raises(Refusal, match=mistake):
        load(TEXT.replace(old, new))


@pytest.mark.parametrize(("might", "shown"), [(3, "−1"), (10, "+0"), (13, "+1")])
def test_a_signed_value_is_shown_as_a_modifier(might, shown):
    table = Sitting(load(TEXT.replace('name = "Mod"', 'name = "Mod"\nsigned = true')))
    table.set(table.hero, {"Might": might})
    assert table.field("Mod").show(table.get(table.hero, "Mod")) == shown


def test_setting_every_item_tells_only_of_those_that_change():
    table = Sitting(load(TEXT.replace("Gear gains Fatigue", "Gear.Bulky.all becomes no")))
    table.set(table.hero, {"Gear": ["Hat", "Pike (bulky)"]})
    (line,) = told(table.make("Tire"))
    assert "Pike" in line


def test_a_waiting_question_names_no_stat_before_one_is_chosen():
    train = '[[move]]\nname = "Train"\nask = [{ name = "Stat", kind = "stat", of = "Might, Wits" }]'
    table = Sitting(load(TEXT.replace("Gear gains Fatigue", "you make Train") + train))
    table.make("Tire", answers=["Wits"])
    assert table.asked[0][1].prompt.endswith("Train")


def test_a_cost_that_nobody_would_pay_is_refused():
    with pytest.raises(Refusal, match="Nobody pays for a choice's option"):
        load(TEXT.replace('{ name = "Mage",', '{ name = "Mage", cost = "Coin loses 1",'))
