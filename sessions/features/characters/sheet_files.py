"""Sheet files, in and out, for the pages and the API alike."""

from django.http import HttpResponse

from accounts.models import Player
from rules.errors import Refusal
from sessions import access
from sessions.features.characters.actions.making import ImportCharacter
from sessions.features.pictures import uploads
from sessions.plumbing import responses
from sessions.writing.writer import perform
from sheets import files


def download(player: Player, character_id: int, with_private: bool = True) -> HttpResponse:
    _, character = access.character_for(player, character_id)
    contents = character.contents_for(player.pk if with_private else None)
    content = files.write(contents, character.game)
    name = f"{responses.file_stem(character, 'character')}.napkin.json"
    return responses.attachment(content, "application/json", name)


def take_in(player: Player, campaign_id: int, data: bytes) -> int:
    """Returns the new character's id."""
    if len(data) > files.MAX_BYTES:
        raise Refusal(f"That file is too big: a sheet file can be {files.MAX_BYTES >> 20} MB.")
    contents = uploads.decode(player, files.read, data)
    if contents.portrait:
        uploads.keep(player, contents.portrait, contents.drawing)
    for picture in contents.pictures.values():
        uploads.keep(player, *picture)
    action = ImportCharacter(contents=contents)
    return int(perform(player, campaign_id, action)["character"])
