from rules import games
from rules.games.homemade.trial import Trial
from tests.dice import ListedDice

FIELDS = """
name = "Test"
field = [
  { name = "Might", start = 2 },
  { name = "Hit points", kind = "counter", maximum = 6 },
  { name = "Guard", kind = "counter", maximum = 2 },
  { name = "Blade", kind = "die", start = "d8" },
  { name = "Gear", kind = "list", start = "Rope, Hat", column = [{ name = "Bonus", start = 1 }] },
]
"""


def load(text):
    return games.game_from(games.read_file(text.encode()))


def with_move(lines):
    return load(f'{FIELDS}\n[[move]]\nname = "Try"\n{lines}')


def made(game, faces, move=None, **choices):
    """The report of a move, on these faces and no more, and the world that it happened in."""
    trial, dice = Trial(game, 1), ListedDice(faces)
    trial.roll = dice.roll
    report = (move or game.moves[0]).make(trial.play(trial.hero), choices)
    assert not dice.left
    return report, trial


def button(game, **choices):
    trial = Trial(game, 1)
    return game.moves[0].preview(trial.play(trial.hero), choices)
