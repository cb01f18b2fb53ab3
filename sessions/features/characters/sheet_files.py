"""Sheet files, in and out, for the pages and the API alike."""

from django.http import HttpResponse

from accounts.models import Player
from rules import games, items
from rules.errors import Refusal
from rules.fields import Computed, Counter, Field, Items
from rules.game import NOTES
from rules.sheet import Sheet
from sessions import access
from sessions.features.characters.actions.making import ImportCharacter
from sessions.features.pictures import uploads
from sessions.plumbing import responses
from sessions.writing.writer import perform
from sheets import files
from sheets.models import find_game


def download(player: Player, character_id: int, with_private: bool = True) -> HttpResponse:
    _, character = access.character_for(player, character_id)
    contents = character.contents_for(player.pk if with_private else None)
    content = files.write(contents, character.game)
    name = f"{responses.file_stem(character, 'character')}.napkin.json"
    return responses.attachment(content, "application/json", name)


def read(player: Player, campaign_id: int, data: bytes) -> files.Contents:
    if len(data) > files.MAX_BYTES:
        raise Refusal(f"That file is too big: a sheet file can be {files.MAX_BYTES >> 20} MB.")
    game_id = access.table_for(player, campaign_id).campaign.game_id
    game = (game_id, find_game(game_id).definition) if game_id else ()
    return uploads.decode(player, files.read, data, *game)


def in_words(contents: files.Contents) -> dict[str, object]:
    """How another program's file was read: each field that it filled, with its lines."""
    game = games.game_from(contents.definition) if contents.definition else None
    game = game or games.game_called(contents.game_id)
    sheet = game.sheet(contents.values)
    fields = [(f.label, lines_of(f, sheet)) for f in (*game.own_fields, *game.computed, NOTES)]
    filled = [each for each in fields if each[1]]
    return {"name": sheet.name, "origin": contents.origin, "game": game.title, "fields": filled}


def lines_of(field: Field, sheet: Sheet) -> list[str]:
    if isinstance(field, Items):
        return [items.told(each, field) for each in sheet.items(field.id)]
    if isinstance(field, Counter):
        return [f"{sheet[field.id]} of {sheet.maximum(field.id)}"]
    value = field.work(sheet) if isinstance(field, Computed) else sheet.values.get(field.id)
    if isinstance(value, bool):
        return ["yes" if value else "no"]
    return [] if value is None else list(filter(None, field.show(value).splitlines()))


def take_in(player: Player, campaign_id: int, data: bytes) -> int:
    return keep(player, campaign_id, read(player, campaign_id, data))


def keep(player: Player, campaign_id: int, contents: files.Contents) -> int:
    """Returns the new character's id."""
    if contents.portrait:
        uploads.keep(player, contents.portrait, contents.drawing)
    for picture in contents.pictures.values():
        uploads.keep(player, *picture)
    action = ImportCharacter(contents=contents)
    return int(perform(player, campaign_id, action)["character"])
