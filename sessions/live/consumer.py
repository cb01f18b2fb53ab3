import asyncio
from contextlib import suppress
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error
from django.http import QueryDict

from rules.errors import Refusal
from sessions.live import frames, gestures, json_frames
from sessions.live.db_threads import read
from sessions.live.hub import hub
from sessions.live.identity import Credential, identify
from sessions.live.room import TOO_MANY
from sessions.live.updates import Screen
from sessions.models import Seat
from sessions.plumbing import generation
from sessions.plumbing.query import number
from sessions.writing import catalogue, writer

LONGEST_QUERY = 500  # too short to hold so many fields that Django would raise
LARGE_FRAME = 10_000  # characters


class TableConsumer(AsyncWebsocketConsumer):
    """Takes actions from one browser. What it is sent comes from its room."""

    campaign_id: int
    credential: Credential
    screen: Screen
    is_closing = wants_json = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """For every message, Channels' own loop starts a task and hops to its database thread."""
        self.scope, self.base_send = scope, send
        try:
            while (message := await receive())["type"] != "websocket.disconnect":
                await getattr(self, get_handler_name(message))(message)
        finally:
            if hasattr(self, "screen"):
                hub.leave(self.campaign_id, self)

    async def connect(self) -> None:
        self.campaign_id = self.scope["url_route"]["kwargs"]["campaign_id"]
        credential = None
        with suppress(Error):  # the browser keeps trying while the database is away
            credential = await read(self.seated_player)
        if credential is None:
            await self.close()
            return
        await self.accept()
        if not hub.rooms.has_room_for(self.campaign_id, credential.player_id):
            await self.close(TOO_MANY)
            return
        query = QueryDict(self.scope["query_string"][:LONGEST_QUERY])
        self.wants_json = query.get("format") == "json"
        if generation.is_over(query, credential.player_id):
            await self.send(frames.RELOAD)
            await self.close()
            return
        after = number(query, "after") or 0
        sheet_id = number(query, "sheet")
        digests = query.get("digests", "").split()
        self.credential = credential
        self.screen = Screen(credential.player_id, after, sheet_id, self.wants_json, digests)
        self.screen.is_onlooker = query.get("as") == "onlooker"
        self.screen.panel = query.get("panel")
        hub.enter(self.campaign_id, self)

    def seated_player(self) -> Credential | None:
        headers = {name.decode(): value.decode("latin-1") for name, value in self.scope["headers"]}
        generation.current()  # read here, since the event loop may not query
        seats = Seat.objects.filter(campaign=self.campaign_id)
        who = identify(headers)
        return who if who and seats.filter(player=who.player_id).exists() else None

    async def send(self, text_data: str) -> None:  # type: ignore[override]
        frame = json_frames.from_signal(text_data) if self.wants_json else text_data
        for part in frames.cut_up(frame):
            await super().send(part)
        if len(frame) > LARGE_FRAME:
            await asyncio.sleep(0)  # or packing one for each of many sockets holds up every table

    async def close(self, code: int | None = None, reason: str | None = None) -> None:
        self.is_closing = True
        await super().close(code, reason)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        # Closing takes a moment, and a signed-out browser must not act in it.
        if self.is_closing:
            return
        if text_data and (handler := gestures.handler_for(text_data)):
            await handler(self.screen.player_id, self.campaign_id, text_data)
            return
        message = text_data or bytes_data or ""
        try:
            action = catalogue.parse(message)
            job = writer.submit(self.screen.player_id, self.campaign_id, action)
            await self.send(frames.done(action.key, await asyncio.wrap_future(job)))
        except Refusal as refusal:
            await self.send(frames.refused(catalogue.key_in(message), refusal))
