"""The games that ship with Napkin, and the way from a definition to a game of one's own."""

from copy import deepcopy
from pathlib import Path

from rules.errors import Refusal
from rules.fields import Values
from rules.game import Game
from rules.games import badassery, dagame, usr, vsgmr
from rules.games.homemade import building, file
from rules.games.homemade.checking import stages
from rules.games.homemade.checking.mistakes import Mistake
from rules.games.homemade.definition import VERSION, Definition
from rules.games.homemade.playing.fighting import OwnCombat
from rules.names import plain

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
    if game.definition is None or game.id in SHIPPED:
        return game
    public = building.as_stored(Definition.model_validate(game.definition).for_players())
    return game if public == game.definition else game_from(public)


def read_file(data: bytes) -> Values:
    return checked(file.read(data))


def review(raw: Values) -> tuple[list[Mistake], Values | None]:
    return stages.review(raw, BUILT_IN)


STARTER_FILES = sorted(Path(__file__).parent.glob("homemade/starters/*.toml"))
# A starter's id has its hash too, so a release that edits one changes no running campaign.
STARTERS = {
    game.family: game
    for game in (game_from(file.read(each.read_bytes())) for each in STARTER_FILES)
}
GAMES = BUILT_IN | STARTERS
SHIPPED = {game.id: game for game in GAMES.values()}


def name_of(game: Game) -> str:
    """What files and forms call it."""
    return game.family if game.id in SHIPPED else game.id


def game_called(game_id: str) -> Game:
    if game_id not in GAMES:
        raise Refusal(f"There is no game “{game_id}”. Choose from: {', '.join(GAMES)}.", "game")
    return GAMES[game_id]
