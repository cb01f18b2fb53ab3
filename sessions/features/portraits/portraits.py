from accounts.models import Player
from rules.fields import Values
from sessions import access
from sessions.features.pictures import uploads
from sessions.features.portraits.actions import SetPortrait
from sessions.writing.writer import perform
from sheets.models import Picture
from sheets.pictures.process import Edits


def replace(
    player: Player, character_id: int, upload: bytes, edits: Edits, drawing: Values | None = None
) -> Picture:
    table, _ = access.controlled_character(player, character_id)
    picture = uploads.store(player, upload, edits, drawing)
    perform(player, table.campaign.pk, SetPortrait(character=character_id, picture=picture.pk))
    return picture
