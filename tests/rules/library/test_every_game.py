"""What holds for every game in the library."""

from contextlib import suppress
from copy import deepcopy
from pathlib import Path

import pytest

from rules import games
from rules.errors import Refusal
from rules.games.homemade import file
from rules.games.homemade.definition import (
    Ask,
    Column,
    GameMove,
    RollPart,
    Shared,
    SheetField,
    Table,
)
from rules.games.homemade.drafts import renaming, tree
from rules.games.homemade.drafts.writing import Written
from rules.games.homemade.trial import Trial

FOLDER = Path(games.__file__).with_name("library")
pytestmark = pytest.mark.parametrize("name", games.LIBRARY)


def test_its_file_has_no_mistakes_and_gives_its_credit(name):
    raw = file.read((FOLDER / f"{name}.toml").read_bytes())
    assert games.review(raw)[0] == []
    assert all(raw[key] for key in ("author", "licence", "source", "credit", "rules", "about"))


def test_it_survives_a_file_and_a_draft(name):
    definition = games.LIBRARY[name].definition
    assert games.read_file(file.write(definition)) == definition
    draft = tree.opened(deepcopy(definition), definition, 1)
    assert games.checked(Written(draft, keeps_removed=True).raw) == definition


@pytest.mark.parametrize("seed", range(6))
def test_any_character_can_try_every_move_and_sees_no_formula(name, seed):
    game, made = games.LIBRARY[name], 0
    trial = Trial(game, seed)
    actors = [(move, trial.hero) for move in (*game.moves, *game.fight_moves)]
    for move, actor in [*actors, *((move, trial.shared) for move in game.shared_moves)]:
        if move.offered(play := trial.play(actor)):
            with suppress(Refusal):  # such as a cost that can't be paid
                shown = move.fields(play), move.preview(play, {}), move.make(play, {})
                assert "@" not in repr(shown)
                made += 1
    assert made >= 3


def test_it_has_no_mistakes_after_everything_in_it_is_renamed(name):
    definition = games.LIBRARY[name].definition
    draft = tree.opened(deepcopy(definition), definition, 1)
    for part in tree.root(draft).walk():
        if part.model in (SheetField, Column, GameMove, Ask, RollPart, Shared, Table):
            part.values["name"] = f"Z{part.name[:38]}"
    renaming.follow_renames(draft)
    raw = Written(draft, keeps_removed=True).raw
    assert [each.told(raw) for each in games.review(raw)[0]] == []
