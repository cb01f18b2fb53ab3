"""The games that ship with Napkin, and the way from a definition to a game of one's own."""

from collections import ChainMap
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from typing import cast

from rules.errors import Refusal
from rules.fields import Values
from rules.game import Game, family_of
from rules.games import badassery, dagame, usr, vsgmr
from rules.games.homemade import building, file
from rules.games.homemade.checking import stages
from rules.games.homemade.checking.mistakes import Mistake
from rules.games.homemade.definition import VERSION, Definition
from rules.games.homemade.playing.fighting import OwnCombat
from rules.games.lazy import LazyGames
from rules.names import ident, plain

IN_LIBRARY = "napkin_"  # before the id in a library game's definition
BUILT_IN = {game.id: game for game in [badassery.GAME, usr.GAME, dagame.GAME, vsgmr.GAME]}


def game_from(definition: Values) -> Game:
    """From a definition that has been checked."""
    return building.build(Definition.model_validate(definition), BUILT_IN)


def checked(raw: object) -> Values:
    """A definition from outside, in its stored form, or a refusal that names its mistakes."""
    return building.as_stored(stages.checked(raw, BUILT_IN))


def upgraded(definition: Values) -> Values:
    """A copy in today's version, of a game that has been checked or of one not yet begun."""
    if not definition.get("table"):
        return deepcopy(definition) | {"version": VERSION}
    return building.as_stored(Definition.model_validate(definition).upgraded())


def after(earlier: Game, definition: Values) -> Values:
    """A new start for health is for new characters, and must not change which end of it is down."""
    before, game = earlier.combat, game_from(definition).combat
    if not (isinstance(before, OwnCombat) and isinstance(game, OwnCombat)):
        return definition
    if before.health != game.health or before.fills_up == game.fills_up:
        return definition
    health = plain(definition["fight"]["health"])
    kept = {"worst": "full" if before.fills_up else "empty"}
    fields = [
        kept | each if plain(each["name"]) == health else each for each in definition["field"]
    ]
    return definition | {"field": fields}


def for_players(game: Game) -> Game:
    """A GM's own game without their secrets: the monsters, and tables that no rule rolls on."""
    if game.definition is None or game.is_shipped:
        return game
    public = building.as_stored(Definition.model_validate(game.definition).for_players())
    return game if public == game.definition else game_from(public)


def read_file(data: bytes) -> Values:
    return checked(file.read(data))


def review(raw: Values) -> tuple[list[Mistake], Values | None]:
    return stages.review(raw, BUILT_IN)


def starter(data: bytes) -> Game:
    return replace(game_from(file.read(data)), is_shipped=True)


def library_game(data: bytes) -> Game:
    """In a family of its own, apart from any game that a GM has made under the same name."""
    raw = file.read(data)
    definition = Definition.model_validate(raw | {"id": IN_LIBRARY + raw["id"]})
    # In the form that the builder gives, so that a draft with no changes is the same edition.
    return replace(building.build(definition.in_oldest_version(), BUILT_IN), is_shipped=True)


STARTER_FILES = sorted(Path(__file__).parent.glob("homemade/starters/*.toml"))
# The id of a game from a file has its hash too, so a release that edits one changes no campaign.
STARTERS = {game.family: game for game in (starter(each.read_bytes()) for each in STARTER_FILES)}
LIBRARY = LazyGames(Path(__file__).with_name("library"), library_game)
# By the names that forms and the API use. A ChainMap lists its last map first.
GAMES = ChainMap({}, cast(dict[str, Game], LIBRARY), STARTERS, BUILT_IN)


def shipped_as(game_id: str) -> str | None:
    """The name of the game that ships in this one's family, if any does."""
    family = family_of(game_id)
    if family in STARTERS or family in BUILT_IN:
        return family
    return next((name for name in LIBRARY if ident(IN_LIBRARY + name) == family), None)


def shipped(game_id: str) -> Game | None:
    """This very edition, if it is the one that this Napkin ships."""
    name = shipped_as(game_id)
    return GAMES[name] if name and GAMES[name].id == game_id else None


def newer_edition(game: Game) -> Game | None:
    """Only for a game that nobody has changed, since it would replace their changes."""
    name = shipped_as(game.id) if game.is_shipped else None
    return GAMES[name] if name and GAMES[name].id != game.id else None


def name_of(game: Game) -> str:
    """What files and forms call it."""
    return (shipped(game.id) and shipped_as(game.id)) or game.id


def game_called(game_id: str) -> Game:
    if game_id not in GAMES:
        raise Refusal(f"There is no game “{game_id}”. Choose from: {', '.join(GAMES)}.", "game")
    return GAMES[game_id]
