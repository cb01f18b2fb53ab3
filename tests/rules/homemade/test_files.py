import re
import tomllib
import unicodedata
from contextlib import suppress
from copy import deepcopy
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import games
from rules.errors import Refusal
from rules.games.homemade import file
from rules.games.homemade.checking import stages
from rules.games.homemade.drafts import tree
from rules.games.homemade.drafts.writing import Written
from rules.games.homemade.trial import Trial
from tests.rules.homemade.helpers import FIELDS, load, made, with_move

DOCS = Path(__file__).parents[3] / "docs"
REFERENCE = (DOCS / "game-file.md").read_text("utf-8")
PAGES = REFERENCE + (DOCS / "making-a-game.md").read_text("utf-8")
EXAMPLES = re.findall(r"```toml\n(.*?)```", PAGES, re.S)
TEXTS = [*EXAMPLES, *(path.read_text("utf-8") for path in games.STARTER_FILES)]


def try_every_move(game):
    trial = Trial(game, 1)
    actors = [(move, trial.hero) for move in (*game.moves, *game.fight_moves)]
    for move, actor in [*actors, *((move, trial.shared) for move in game.shared_moves)]:
        if move.offered(play := trial.play(actor)):
            assert move.preview(play, {}).label
            assert move.make(play, {})["title"]


@pytest.mark.parametrize("text", TEXTS, ids=range(6))
def test_an_example_plays_and_survives_a_file_and_a_draft(text):
    game = load(text)
    try_every_move(game)
    assert games.read_file(file.write(game.definition)) == game.definition
    draft = tree.opened(deepcopy(game.definition), game.definition, 1)
    assert games.checked(Written(draft, keeps_removed=True).raw) == game.definition


@pytest.mark.parametrize("row", re.findall(r"^\| (`.*) \| (\d \d) \| (\d \d) \|$", REFERENCE, re.M))
def test_the_reference_s_conditions(row):
    for when in re.findall("`(.+?)`", row[0]):
        outcomes = f'outcome = [{{ name = "Fits", when = "{when}" }}, {{ name = "Not" }}]'
        game = with_move(f'roll = "2d6"\nagainst = 5\n{outcomes}')
        found = [made(game, map(int, faces.split()))[0]["outcome"] for faces in row[1:]]
        assert found == ["Fits", "Not"]


def test_a_file_is_the_same_game_however_it_was_saved():
    text = TEXTS[3].replace("Nerve", "Fierté")
    saved = [text.replace("\n", "\r\n"), "\ufeff" + text, unicodedata.normalize("NFD", text)]
    saved += [text.replace("\n", "\r"), text.replace('"counter"', '"Counter"')]
    saved += [text.replace("version = 1", 'version = "1"')]
    assert {load(each).id for each in saved} == {load(text).id}
    with pytest.raises(Refusal, match="UTF-8"):
        games.read_file(text.encode("cp1252"))


MOVE = FIELDS + '[[move]]\nname = "Try"\n'


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ('name = "A"\nname = "B"\n', "line 2"),
        ("name = “A”", "Quotes must be straight"),
        ('```toml\nname = "A"\n```', "backticks"),
        ('\xa0\xa0name = "A"', "no-break spaces"),
        ('name = "A"\nversion = 3', "newer Napkin"),
        ('name = "A"\n[move]\nname = "B"', "At move: This must be a list"),
        ('name = "A"\nfield = [{name = "B"}, {name = "b"}]', "field “b”, name: Another"),
        ('name = "A"\nfield = [{name = "B", formula = "1"}]', "no setting called “formula”"),
        (
            'name = "A"\nfield = [{name = "B", kind = "computed", formula = "@C"},'
            '{name = "C", kind = "computed", formula = "@B"}]',
            "circle: B → C → B",
        ),
        (MOVE + 'rol = "d6"', "move “Try”: There is no setting called “rol”. Did you mean “roll”"),
        (MOVE + 'dice = "d6"', "no setting called “dice”. There is: name, roll, target"),
        ('name = "A"\n[[fields]]', "Did you mean “field”"),
        (MOVE + "roll = 2d6", "need quotes.*\nroll = 2d6$"),
        (MOVE + 'roll: "2d6"', "not a colon"),
        (MOVE + "[move]", "double brackets"),
        (MOVE + "ask = [", "left open"),
        (MOVE + 'changes = "Guard loses 1 and Might gains 1"', "two changes in one"),
        (FIELDS + 'monster = [{name = "M", stats = "4 Gaurd"}]', "Did you mean “Guard”"),
        (MOVE + 'roll = "d6 + @Hit points"', "write @Hit_points"),
        (MOVE + 'changes = "Gear.Bonus loses 1"', "Which item's"),
        (MOVE + 'changes = "Might.max gains 1"', "Might has no maximum"),
        (
            'name = "A"\nfield = [{name = "B", kind = "counter"}]\nfight = {health = "B"}',
            "Give B a maximum",
        ),
        (FIELDS + 'monster = [{name = "M", stats = "Guard 4 Might 1"}]', "it is “4 Might 1”"),
        (
            MOVE + 'roll = "d6 + @Mihgt"',
            "roll: There is no field called “Mihgt”. Did you mean “Might”",
        ),
        (MOVE + 'roll = "d6 Might"', "Put @ before a sheet number"),
        (MOVE + 'roll = "__import__(1)"', "move “Try”, roll"),
        (MOVE + 'roll = "5000d6"', "too many dice"),
        (
            'name = "A"\nfield = [{name = "B", start = "600d2"}, {name = "C", start = "600d2"}]',
            "dice",
        ),
        (MOVE + 'changes = ["target.Guard loses 1"]', "changes 1, value: There is no target"),
        (MOVE + 'changes = ["hurt him"]', "Write a change as"),
        (MOVE + 'roll = "d6"\noutcome = [{name = "A", when = "lots"}]', "outcome “A”, when"),
        (
            FIELDS + 'fight = {health = "Guard"}\nmonster = [{name = "M", stats = "Guard 0"}]',
            "down from the start",
        ),
    ],
)
def test_a_mistake_is_named_at_its_place(text, told):
    with pytest.raises(Refusal, match=told):
        load(text)


@pytest.mark.parametrize(
    ("roll", "whens", "total"),
    [("2d6", ["10+", "8 or less"], 9), ("2d6", ["3+"], 2), ("d(@Might - 2)", ["1+"], 0)],
)
def test_a_file_with_a_gap_between_outcomes_opens_with_that_mistake_marked(roll, whens, total):
    outcomes = "".join(f'[[move.outcome]]\nname = "A"\nwhen = "{when}"\n' for when in whens)
    (mistake,), _ = games.review(load(f'{MOVE}roll = "{roll}"\n{outcomes}').definition)
    assert mistake.place == ("move", 0, "outcome")
    assert f"total of {total}" in mistake.problem


ASKS = 'move = [{{ name = "Try", ask = [{{ name = "Pick", kind = "choice", options = "{}" }}] }}]'


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (ASKS.format("-1, 0, +1"), "“-1” and “+1” would be one option"),
        (ASKS.format("Level 1, Level 2"), "would be one option"),
        (ASKS.format("★, ★★"), "needs a letter"),
        ('field = [{ name = "Grade", kind = "choice", options = "A+, A" }]', "would be one option"),
        (
            'field = [{name="Kit", kind="list", option=[{name="Hat (old)"}, {name="Hat (new)"}]}]',
            "in brackets",
        ),
        (
            'field = [{ name = "Highest" }]\n[[move]]\nname = "Try"\nroll = "d6"\n'
            'outcome = [{ name = "Yes", when = "@Highest > 2" }, { name = "No" }]',
            "Write @{Highest} for your own",
        ),
    ],
)
def test_a_file_with_names_that_would_merge_opens_with_that_mistake_marked(text, told):
    (mistake,), _ = games.review(load(f'name = "Test"\n{text}').definition)
    assert told in mistake.problem


def test_steps_that_would_lead_back_to_each_other_are_refused():
    with pytest.raises(Refusal, match="“Term 2 of 2” and “Term 2” need different"):
        load("""
            name = "Test"
            move = [{ name = "Serve", roll = "d6" }]
            creation = [
              { name = "Term", kind = "move", move = "Serve", times = 2 },
              { name = "Term 2", kind = "move", move = "Serve" },
            ]""")


@pytest.mark.parametrize("only_if", ["@Might == 2", "not @Tired"])
def test_what_people_write_by_habit_is_understood(only_if):
    tick = 'field = [{ name = "Tired", kind = "tick", start = false },'
    game = load(f"""{MOVE.replace("field = [", tick)}
        roll = "2d6>=5"
        only_if = "{only_if}"
        outcome = [
          {{ name = "Ouch", when = "no successes", changes = "Guard loses 3, then Hit points." }},
          {{ name = "Fine" }},
        ]""")
    hero = made(game, [1, 2])[1].hero
    assert (hero["guard"], hero["hit_points"]) == (0, 5)


@pytest.mark.parametrize("name", ["Ill-gotten gains", "Capital gains tax", "Who becomes king"])
def test_a_change_s_sentence_can_name_a_field_with_its_verbs(name):
    changes = f'["{name} gains 2 + @{{{name}}}", "Guard loses 3, then {name}"]'
    game = load(f"{MOVE.replace('Might', name)}changes = {changes}")
    assert game.numbers(made(game, [])[1].hero)[name.lower()] == 5


def test_a_verb_after_an_at_sign_is_a_name():
    game = load(MOVE.replace("Might", "Gains") + 'changes = "Hit points loses @gains + 1"')
    assert made(game, [])[1].hero["hit_points"] == 3


def test_a_key_of_broken_text_is_refused_like_any_other():
    with pytest.raises(Refusal, match="no setting called"):
        games.checked({"name": "A", "\ud800": 1})


ODD = [
    "",
    "0",
    "-1",
    "d6",
    "@Might",
    "@Breath",
    "Gear",
    "Cover",
    "Oars, Oars",
    "1/0",
    "@",
    "(",
    ".",
]
ODD += ["@target.Oars", "table.Tide", "@Gear.Armour.x", "名", "@{}", "table", "party", "monsters"]


@settings(max_examples=150)
@given(st.data())
def test_any_slip_in_a_draft_is_a_named_mistake_or_a_game_that_runs(data):
    source = load(data.draw(st.sampled_from(TEXTS))).definition
    draft = tree.opened(deepcopy(source), source, 1)
    part = data.draw(st.sampled_from(list(tree.root(draft).walk())))
    keys = [k for k in part.model.settings(part.kind) if not tree.model_in(part.model, k)]
    part.values[data.draw(st.sampled_from(keys))] = data.draw(st.sampled_from(ODD))
    written = Written(draft, keeps_removed=True)
    mistakes, usable = games.review(written.raw)
    assert mistakes or usable
    assert all(written.input_at(each.place) for each in mistakes)
    with suppress(Refusal):
        try_every_move(games.game_from(usable or source))


@pytest.mark.parametrize(
    "lines",
    [
        'roll = "d66"',
        'roll = "d6"\nagainst = "D666"',
        'roll = "@Luck"\npart = [{ name = "Luck", roll = "d66" }]',
        'roll = "d6"\nask = [{ name = "Push", kind = "tick", adds = "d66" }]',
    ],
)
def test_d66_must_say_which_of_its_meanings_it_has(lines):
    def mistakes(text):
        raw = tomllib.loads(f'{FIELDS}\n[[move]]\nname = "Try"\n{text}')
        return [each.place[:2] for each in stages.mistakes_in(raw, games.BUILT_IN)]

    assert mistakes(lines) == [("move", 0)]
    assert mistakes(re.sub("(?i)d(666?)", r"d(\1)", lines)) == []
