"""Every room in this process. All of it runs on the event loop."""

import asyncio
from collections import Counter
from collections.abc import Callable, Collection, Coroutine
from contextlib import suppress
from typing import Any

from django.db import Error, connection

from sessions.live import frames, identity
from sessions.live.db_threads import read
from sessions.live.room import RECONNECT, Listener, Room
from sessions.models import Campaign
from sessions.models.log import last_seq
from sessions.plumbing import presence

MAX_AT_A_TABLE, MAX_SOCKETS = 50, 1000  # for each player


class Rooms(dict[int, Room]):
    def __init__(self) -> None:
        self.sockets: Counter[int] = Counter()
        self.errands: set[asyncio.Task[None]] = set()

    def has_room_for(self, campaign_id: int, player_id: int) -> bool:
        listeners = self[campaign_id].listeners if campaign_id in self else ()
        at_table = sum(listener.screen.player_id == player_id for listener in listeners)
        return at_table < MAX_AT_A_TABLE and self.sockets[player_id] < MAX_SOCKETS

    def enter(self, campaign_id: int, listener: Listener) -> None:
        self.sockets[listener.screen.player_id] += 1
        room = self.get(campaign_id) or self.setdefault(campaign_id, Room(campaign_id))
        room.listeners.add(listener)
        room.check_presence()
        room.refresh()

    def leave(self, campaign_id: int, listener: Listener) -> None:
        self.sockets[listener.screen.player_id] -= 1
        presence.left(campaign_id, listener.screen.player_id)
        if room := self.get(campaign_id):
            room.listeners.discard(listener)
            room.check_presence()
            if not room.listeners:
                del self[campaign_id]

    def among(self, campaign_ids: Collection[int]) -> list[Room]:
        return [self[each] for each in campaign_ids if each in self]

    def listeners(self) -> list[Listener]:
        return [listener for room in self.values() for listener in room.listeners]

    def relay(self, campaign_id: int, frame: str, only: Collection[int] | None) -> None:
        if room := self.get(campaign_id):
            self.start(room.relay(frame, only))

    def hang_up(self, is_meant: Callable[[Listener], bool]) -> None:
        for listener in filter(is_meant, self.listeners()):
            self.start(listener.close(RECONNECT))

    async def beat(self, campaign_ids: Collection[int]) -> None:
        """Show the browsers that their sockets are alive, and let presence run out."""
        alive = frames.signal()
        for room in self.among(campaign_ids):
            room.check_presence()
            await room.relay(alive, None)
            await asyncio.sleep(0)  # actions go first

    async def repair(self, campaign_ids: Collection[int]) -> None:
        """Make good any push or sign-out that was lost on its way here."""
        await self.catch_up(campaign_ids)
        await self.end_signed_out(campaign_ids)

    async def catch_up(self, campaign_ids: Collection[int]) -> None:
        rooms = self.among(campaign_ids)

        def look() -> dict[int, int]:
            with connection.cursor() as cursor:
                cursor.execute("SELECT 1")  # even when idle: `restore` knows a server by this
            campaigns = Campaign.objects.filter(pk__in=[room.campaign_id for room in rooms])
            return dict(campaigns.values_list("pk", last_seq()))

        with suppress(Error):  # the database is away, so nothing is happening in it
            latest = await read(look)
            for room in rooms:
                room.reach(latest.get(room.campaign_id))

    async def end_signed_out(self, campaign_ids: Collection[int]) -> None:
        listeners = [each for room in self.among(campaign_ids) for each in room.listeners]
        with suppress(Error):
            ended = await read(lambda: identity.ended({each.credential for each in listeners}))
            for listener in (each for each in listeners if each.credential in ended):
                self.start(listener.close(RECONNECT))

    def start(self, errand: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(errand)
        self.errands.add(task)  # the loop holds tasks only weakly
        task.add_done_callback(self.errands.discard)
