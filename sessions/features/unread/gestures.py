import asyncio
from contextlib import suppress

from pydantic import BaseModel, Field, ValidationError

from sessions.features.unread import marks
from sessions.live.db_threads import read
from sessions.live.gestures import gesture
from sessions.live.hub import hub

STORED_AFTER = 3  # seconds


class Read(BaseModel):
    read: int = Field(ge=1, lt=2**31)


@gesture("read")
async def move_mark(player_id: int, campaign_id: int, message: str) -> None:
    with suppress(ValidationError):
        if marks.move(campaign_id, player_id, Read.model_validate_json(message).read):
            hub.rooms.start(store_soon())


async def store_soon() -> None:
    await asyncio.sleep(STORED_AFTER)
    await read(marks.store)
