from collections.abc import Mapping

from rules import games
from rules.game import Game
from rules.moves import Move


def whole_games() -> Mapping[str, Game]:
    """By name, in the order in which they are offered."""
    return {**games.BUILT_IN, **games.LIBRARY}


def starters() -> Mapping[str, Game]:
    return games.STARTERS


def written_moves(game: Game) -> list[tuple[str, list[Move]]]:
    """Those whose rule is written out, by section. Those in none come first."""
    moves = {move.id: move for move in (*game.moves, *game.fight_moves, *game.shared_moves)}
    sections: dict[str, list[Move]] = {}
    for move in moves.values():
        if move.text:
            sections.setdefault(move.section, []).append(move)
    return [(title, sections[title]) for title in sorted(sections, key=bool)]


FUNCTIONS = [games.newer_edition, starters, whole_games, written_moves]
