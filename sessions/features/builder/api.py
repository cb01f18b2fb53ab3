from ninja import Router, Schema

from sessions import access
from sessions.api.base import BYTES, Call
from sessions.features.builder import commands
from sessions.features.builder.drafting import Drafting
from sessions.writing.action import Id

router = Router(tags=["campaigns"])


class InPlay(Schema):
    game: str
    name: str
    has_draft: bool


@router.put("campaigns/{campaign_id}/game", response=InPlay, openapi_extra=BYTES)
def replace_game(request: Call, campaign_id: Id) -> InPlay:
    """Send a game file's bytes to put it in play. A draft in the builder is left as it is."""
    drafting = Drafting.by_owner(request.auth, campaign_id)
    definition = drafting.finished_from(commands.read(request.auth, request.body))
    commands.put_in_play(request.auth, drafting, definition)
    game = access.table_for(request.auth, campaign_id).game
    return InPlay(game=game.id, name=game.title, has_draft=drafting.is_stored)
