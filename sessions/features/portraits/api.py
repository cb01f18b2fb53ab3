from django.http import HttpResponse
from ninja import Router

from sessions import access
from sessions.api.base import BYTES, Call
from sessions.errors import NotFound
from sessions.features.portraits import portraits
from sessions.plumbing import responses
from sessions.writing.action import Id
from sheets.pictures.process import NO_EDITS

router = Router(tags=["characters"])


@router.get("characters/{character_id}/portrait")
def portrait(request: Call, character_id: Id) -> HttpResponse:
    """The portrait, as WebP."""
    _, character = access.character_for(request.auth, character_id)
    if character.portrait is None:
        raise NotFound(f"{character} has no portrait yet.")
    return responses.webp(character.portrait.webp)


@router.put("characters/{character_id}/portrait", openapi_extra=BYTES)
def replace_portrait(request: Call, character_id: Id) -> HttpResponse:
    """Send a picture's bytes. The answer is the picture as it was stored."""
    picture = portraits.replace(request.auth, character_id, request.body, NO_EDITS)
    return responses.webp(picture.webp)
