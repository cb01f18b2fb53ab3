from django.http import HttpResponse
from ninja import Router, Schema

from accounts.tokens import new_token
from sessions.api.base import BYTES, Call, Made
from sessions.features.characters import sheet_files
from sessions.features.characters.actions.making import MakeCharacter
from sessions.models import Campaign
from sessions.writing.action import Id
from sessions.writing.writer import perform

router = Router(tags=["characters"])


class NewCharacter(Schema):
    game: str
    name: str = ""


@router.post("characters", response=Made)
def make_character(request: Call, new: NewCharacter) -> dict[str, object]:
    """Roll up a legal character, in no campaign yet."""
    action = MakeCharacter(key=new_token(), game=new.game, name=new.name, at_random=True)
    event = perform(request.auth, Campaign.objects.shelf_of(request.auth.pk).pk, action)
    return {"id": event["character"]}


@router.post("characters/import", response=Made, openapi_extra=BYTES)
def import_character(request: Call) -> dict[str, object]:
    """Send a sheet file's bytes. The character is yours, and in no campaign yet."""
    shelf = Campaign.objects.shelf_of(request.auth.pk)
    return {"id": sheet_files.take_in(request.auth, shelf.pk, request.body)}


@router.get("characters/{character_id}/file")
def export_character(request: Call, character_id: Id) -> HttpResponse:
    """The sheet file. Private notes are in it only if the character is yours."""
    return sheet_files.download(request.auth, character_id)
