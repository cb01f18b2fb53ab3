"""A draft, tried out on a character who is stored nowhere."""

from collections.abc import Mapping
from random import SystemRandom
from typing import Any

from rules.errors import Refusal
from rules.fields import Values
from rules.game import Game
from rules.games.homemade.definition import GameMove, Monster, Table
from rules.games.homemade.definition.parts import Part
from rules.games.homemade.drafts.tree import Node
from rules.games.homemade.trial import Trial
from rules.moves import Move, Play
from rules.random_tables import RandomTable
from sessions.features.offers import offering
from sheets.display import Display
from sheets.models import Character


def moves(game: Game, trial: Trial) -> list[tuple[Move, Play]]:
    """Each move that can be tried, with whoever can make it."""
    if not game.is_homemade:
        return []
    found = []
    for move in (*game.moves, *game.fight_moves):
        able = [play for sheet in trial.party() if move.offered(play := trial.play(sheet))]
        found += [(move, play) for play in able[:1]]
    return found + [(m, trial.play(trial.shared)) for m in game.shared_moves if not m.panel]


def shown(game: Game | None, seed: int, part: Node | None) -> dict[str, Any]:
    """On the page of a move, a monster or a table, the preview is of that part."""
    if game is None:
        return {}
    try:
        trial = Trial(game, seed)
    except Refusal as refusal:
        return {"refused": str(refusal)}
    if table := table_named(game, name_of(part, Table)):
        return {"table": table}
    monster = monster_named(game, name_of(part, Monster), trial)
    character = Character(pk=0, values=monster or trial.hero.values)
    character.unsaved_game = game
    only = name_of(part, GameMove)
    forms = [
        offering.form("trial", move, play, folded=only is None)
        for move, play in moves(game, trial)
        if only in (None, move.label) and not monster
    ]
    return {"character": character, "sheet": Display.of(character), "forms": forms, "only": only}


def name_of(part: Node | None, model: type[Part]) -> str | None:
    return str(part.values.get("name", "")).strip() if part and part.model is model else None


def table_named(game: Game, name: str | None) -> RandomTable | None:
    return game.tables[name]() if name and name in game.tables else None


def monster_named(game: Game, name: str | None, trial: Trial) -> Values | None:
    if game.combat is None:
        return None
    for foe in game.combat.foes:
        if foe.label == name:
            sheet = game.npc(dict(foe.values))
            game.combat.roll_up(sheet, trial.luck)
            return sheet.values
    return None


def tried(
    game: Game, seed: int, move_id: str, choices: Mapping[str, object], rolls: bool
) -> dict[str, Any]:
    trial = Trial(game, seed)
    trial.random = SystemRandom()
    for move, play in moves(game, trial):
        if move.id == move_id:
            context: dict[str, Any] = {"button": offering.button(move, play, choices)}
            try:
                return context | {"report": move.make(play, choices) if rolls else None}
            except Refusal as refusal:
                return context | {"refused": str(refusal)}
    raise Refusal("That move has changed. Load the page again.")
