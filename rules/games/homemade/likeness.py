"""A move that is `like` another has all of that one, and adds to it."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from rules.errors import Refusal
from rules.games.homemade.definition import GameMove
from rules.games.homemade.definition.parts import Part
from rules.names import find, plain

P = TypeVar("P", bound=Part)
MAX_DEPTH = 4
NOT_HANDED_ON = {"name", "like", "hidden", "text", "together"}
BY_NAME = ("ask", "part", "step", "outcome", "option")


def whole(move: GameMove, moves: Mapping[str, GameMove], depth: int = 0) -> GameMove:
    if not move.like:
        return move
    if depth == MAX_DEPTH:
        raise Refusal(f"Moves can be like each other {MAX_DEPTH} deep, and never in a circle.")
    return laid_over(whole(find(moves, move.like, "move"), moves, depth + 1), move)


def laid_over(base: P, own: P) -> P:
    """Changes follow the base's. A part is laid over the one of its name, or else comes last."""
    values = own.given()
    for key, old in base.given().items():
        new = values.get(key)
        if isinstance(old, tuple):
            values[key] = merged(old, new or ()) if key in BY_NAME else old + (new or ())
        elif new is None and not (key in NOT_HANDED_ON and isinstance(own, GameMove)):
            values[key] = old
    return own.model_copy(update=values)


def merged(old: tuple[Any, ...], new: tuple[Any, ...]) -> tuple[Any, ...]:
    own = {plain(each.name): each for each in new}
    kept = [laid_over(o, own.pop(plain(o.name))) if plain(o.name) in own else o for o in old]
    return (*kept, *own.values())


def place_in(own: Any, whole: Any, place: Sequence[str | int]) -> list[str | int] | None:
    """Where a place in the whole move is in what was written. None if it is the other move's."""
    if own is whole or not place:
        return list(place)
    step, *rest = place
    if isinstance(step, str):
        if step not in own.given():
            return None
        inner = place_in(getattr(own, step), getattr(whole, step), rest)
        return None if inner is None else [step, *inner]
    names = [plain(getattr(each, "name", "")) for each in (whole[step], *own)]
    n = names.index(names[0], 1) - 1 if names[0] and names[0] in names[1:] else -1
    n = n if names[0] else step - len(whole) + len(own)  # changes follow the other's
    inner = place_in(own[n], whole[step], rest) if n >= 0 else None
    return None if inner is None else [n, *inner]
