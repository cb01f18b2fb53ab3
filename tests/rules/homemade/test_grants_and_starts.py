"""What a class gives, or a step of making, is still there when the character is finished."""

import json

import pytest

from rules import games
from rules.errors import Refusal
from rules.games.homemade.playing.early import EARLY
from rules.games.homemade.trial import Trial
from sheets import files
from tests.rules.homemade.helpers import load
from tests.rules.homemade.table import Sitting

CHOOSE = '{ name = "Who", kind = "choose", fields = "Class" }'


def with_class(keys, changes, steps=""):
    return load(f"""name = "Test"
    table = [{{ name = "Homes", entries = ["Hut", "Cave"] }}]
    creation = [{steps}]
    field = [
      {{ name = "Con", start = "d1" }},
      {{ name = "X", {keys} }},
      {{ name = "Class", kind = "choice", option = [{{ name = "A", changes = {changes!r} }}] }},
    ]""")


def by_hand(game, *choices):
    """A sheet after a step for each of these."""
    trial = Trial(game, 1)
    sheet = game.sheet({"name": "Gorp"})
    game.making.begin(sheet)
    for each in choices:
        game.making.take(trial.play(sheet), game.making.due(sheet).move.id, each)
    return sheet, trial


@pytest.mark.parametrize("is_rolled_first", [False, True])
@pytest.mark.parametrize(
    ("keys", "changes", "expected"),
    [
        ("maximum = 10", ["X.max gains 2"], (12, 12)),
        ("maximum = 10", ["X.max gains 2", "X gains 2"], (12, 12)),
        ("maximum = 6", ["X.max becomes 12"], (12, 12)),
        ("maximum = 99, start = 10", ["X gains 5", "X becomes @X * 2"], (30, 99)),
        ('maximum = 99, start = "d1 + 9"', ["X gains 5", "X becomes @X * 2"], (30, 99)),
        ('maximum = 9, start = "d1 - 1"', ["X loses 2", "X gains 3"], (3, 9)),
        ("maximum = 6", ["X.max becomes 8 + @Con"], (9, 9)),
        ("maximum = 6", ["X loses 2"], (4, 6)),
        ('maximum = "2 + @Con"', ["X.max becomes 20"], (20, 20)),
        ('maximum = "6 + @Con", start = 1', ["X.max gains 4", "X becomes @X.max"], (11, 11)),
        ('maximum = "4 + @Con", start = 1', ["X gains 2"], (3, 5)),
        ('maximum = "4 + @Con", start = 1', ["X.max gains 2"], (1, 7)),
        ('maximum = 99, start = "d1 + 20"', ["X loses 10"], (11, 99)),
        ('maximum = 99, start = "d1 + 20"', ["X becomes @X * 2"], (42, 99)),
        ('maximum = "4 + @Con"', ["X.max becomes 8 + @Con"], (9, 9)),
        ('maximum = 99, start = "d6"', ["X becomes 50", "X gains 1"], (51, 99)),
    ],
)
def test_a_class_changes_a_counter_alike_before_its_start_and_after(
    keys, changes, expected, is_rolled_first
):
    steps = f'{{ name = "Roll", kind = "roll", fields = "Con, X" }}, {CHOOSE}' * is_rolled_first
    table = Sitting(with_class(f'kind = "counter", {keys}', changes, steps))
    assert (table.get(table.hero, "X"), table.get(table.hero, "X.max")) == expected
    assert table.hero[EARLY] is None


@pytest.mark.parametrize(("change", "value"), [("X gains 2", 5), ("X becomes 1", 3)])
def test_only_a_bonus_outlasts_the_values_that_are_assigned_after_it(change, value):
    assign = '{ name = "Stats", kind = "assign", fields = "Con, X", values = "3, 3" }'
    table = Sitting(with_class("start = 0", [change], f"{CHOOSE}, {assign}"))
    assert table.get(table.hero, "X") == value


def test_a_swap_of_plain_starts_stands():
    game = load("""name = "Test"
    field = [{ name = "Con", start = 1 }, { name = "X", start = 3 }]
    creation = [{ name = "Swap", kind = "swap", fields = "Con, X" }]""")
    sheet, _ = by_hand(game, {"swap": ["con", "x"]}, {})
    assert (sheet["con"], sheet["x"], game.making.due(sheet)) == (3, 1, None)


@pytest.mark.parametrize(
    ("steps", "due"),
    [(["Who", "Renamed"], "Renamed"), (["Who"], "The rest of the sheet"), (["All", "New"], "New")],
)
def test_a_step_that_was_taken_is_not_taken_again_when_the_next_is_gone(steps, due):
    def game(first, *later):
        rolls = (f', {{ name = "{each}", kind = "roll", fields = "X" }}' for each in later)
        return with_class('start = "d6"', [], CHOOSE.replace("Who", first) + "".join(rolls))

    earlier, changed = game("Who", "Luck"), game(*steps)
    sheet, _ = by_hand(earlier, {})
    changed.making.keep_place(sheet, earlier.making)
    assert changed.making.due(sheet).title == due


def test_a_text_that_a_class_writes_is_not_rolled():
    table = Sitting(with_class('kind = "text", table = "Homes"', ["X becomes Castle"]))
    assert table.get(table.hero, "X") == "Castle"


@pytest.mark.parametrize(
    "keys",
    [
        'start = "d1 + 5"',
        'kind = "counter", maximum = "d1 + 5"',
        'kind = "counter", maximum = 6, start = 6',
        'kind = "counter", maximum = "d1 + 5", start = "@X.max"',
    ],
)
def test_points_on_top_are_kept_by_a_start_that_is_rolled_last(keys):
    points = '{ name = "More", kind = "points", fields = "X", on_top = true, points = 4 }'
    table = Sitting(with_class(keys, [], points))
    assert table.get(table.hero, "X") == 10


@pytest.mark.parametrize("maximum", ["5", "4 + @Con"])
def test_points_on_top_of_dots_leave_their_maximum(maximum):
    points = '{ name = "More", kind = "points", fields = "X", on_top = true, points = 3 }'
    table = Sitting(with_class(f'kind = "counter", maximum = "{maximum}", start = 1', [], points))
    assert (table.get(table.hero, "X"), table.get(table.hero, "X.max")) == (4, 5)


def test_a_talent_can_be_had_again_with_other_details():
    keys = 'kind = "list", carried = false, option = [{ name = "Tongue" }]'
    names = ["Tongue (Elvish)", "Tongue (Orcish)"]
    table = Sitting(with_class(keys, [f"X gains {each}" for each in names]))
    assert table.get(table.hero, "X") == names


def test_a_half_made_characters_file_keeps_what_is_still_to_be_added():
    game = with_class('start = "d1"', ["X gains 2"])
    sheet, trial = by_hand(game, {})
    written = files.write(files.Contents(game.id, sheet.values), game)
    opened = game.sheet(json.loads(json.dumps(files.read(written).values)))
    game.making.finish(trial.play(opened))
    assert opened["x"] == 3


@pytest.mark.parametrize("name", ["Tough", "Tough (old)"])
def test_a_talent_that_is_granted_twice_is_had_once(name):
    talent = 'option = [{ name = "Tough", changes = "Con gains 3" }]'
    table = Sitting(
        with_class(f'kind = "list", carried = false, {talent}', [f"X gains {name}"] * 2)
    )
    assert (table.get(table.hero, "X"), table.get(table.hero, "Con")) == ([name], 4)


HANGING = """name = "Test"
field = [
  { name = "Mana" },
  { name = "School", kind = "choice", only_if = "@Class.Wizard", option = [
    { name = "Fire", changes = "Mana gains 3" },
  ] },
  { name = "Kin", kind = "choice", options = "Elf, Dwarf" },
  { name = "Class", kind = "choice", start = "Wizard", option = [
    { name = "Wizard", only_if = "not @Kin.Dwarf" },
    { name = "Smith", only_if = "@Kin.Dwarf" },
  ] },
]"""


def test_a_choice_that_hangs_on_another_is_put_after_it():
    tables = [Sitting(load(HANGING), seed) for seed in range(12)]
    made = {tuple(t.get(t.hero, name) for name in ("Kin", "Class", "Mana")) for t in tables}
    assert made == {("Elf", "Wizard", 3), ("Dwarf", "Smith", 0)}
    with pytest.raises(Refusal, match="Class"):
        by_hand(load(HANGING), {"kin-text": "Dwarf"}, {"class-text": "Wizard"})


@pytest.mark.parametrize(
    ("keys", "problem"),
    [
        (
            'creation = [{ name = "P", kind = "points", fields = "Skills.Die", points = 2 }]',
            "Skills has no items yet",
        ),
        (
            'move = [{ name = "Rest", who = "party", ask = [\n'
            '{ name = "Herbs", kind = "tick", only_if = "@Skills" }] }]',
            "asked once for all",
        ),
    ],
)
def test_what_would_be_wasted_or_never_asked_is_a_mistake(keys, problem):
    skills = 'name = "Skills", kind = "list", start = "Climb", column = [{name="Die", kind="die"}]'
    opened = load(f'name = "Test"\nfield = [{{ {skills} }}]\n{keys}')
    (mistake,), _ = games.review(opened.definition)
    assert problem in mistake.problem


def test_a_plain_start_that_was_edited_meanwhile_stands():
    game = with_class("start = 10", [])
    sheet, trial = by_hand(game, {})
    sheet["x"] = 50
    game.making.finish(trial.play(sheet))
    assert sheet["x"] == 50
