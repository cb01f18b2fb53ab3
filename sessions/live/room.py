"""The sockets that this process has open to one campaign. All of it runs on the event loop."""

import asyncio
import logging
from collections import deque
from collections.abc import Collection
from dataclasses import replace
from typing import Protocol

from django.db import Error

from sessions.live import frames
from sessions.live.db_threads import read
from sessions.live.identity import Credential
from sessions.live.updates import Screen, catch_up
from sessions.models import Event
from sessions.plumbing import database, presence
from sessions.state.touches import PRESENCE

logger = logging.getLogger(__name__)

NO_SEAT, TOO_MANY, RECONNECT = 4404, 4429, 4000  # close codes
LOG = "log"


class Listener(Protocol):
    credential: Credential
    screen: Screen

    async def send(self, text_data: str) -> None: ...

    async def close(self, code: int) -> None: ...


class Room:
    def __init__(self, campaign_id: int) -> None:
        self.campaign_id = campaign_id
        self.listeners: set[Listener] = set()
        self.online: frozenset[int] = frozenset()
        self.news: deque[Event] = deque()
        self.stale: set[str] = set()
        self.pump: asyncio.Task[None] | None = None

    def tell(self, event: Event) -> None:
        self.news.append(event)
        self.wake()

    def refresh(self, touched: str = LOG) -> None:
        self.stale.add(touched)
        self.wake()

    def reach(self, seq: int | None) -> None:
        """The log ends here, says another process or the database. None if it is gone."""
        if any(listener.screen.seq != seq for listener in self.listeners):
            self.refresh()

    async def relay(self, frame: str, only: Collection[int] | None) -> None:
        for listener in list(self.listeners):
            if only is None or listener.screen.player_id in only:
                await listener.send(frame)

    def check_presence(self) -> None:
        for listener in self.listeners:
            presence.seen(self.campaign_id, listener.screen.player_id)
        if (online := presence.online(self.campaign_id)) != self.online:
            self.online = online
            self.refresh(PRESENCE)

    def wake(self) -> None:
        # One task does all the sending, which is what keeps every screen's entries in order.
        if self.pump is None or self.pump.done():
            self.pump = asyncio.create_task(self.deliver())

    async def deliver(self) -> None:
        try:
            while self.stale or self.news:
                await (self.catch_up() if self.stale else self.push(self.news.popleft()))
        except Exception:
            logger.exception("Could not update campaign %s", self.campaign_id)
            # Their screens may be half updated, and each browser knows best where it got to.
            for listener in list(self.listeners):
                await listener.close(RECONNECT)

    async def push(self, event: Event) -> None:
        """The quick way, for a screen that lacks only this event and no panel: no query at all."""
        entry = frames.Rendered(event)
        for listener in list(self.listeners):
            screen = listener.screen
            if screen.seq == event.seq - 1 and not event.touched:
                screen.seq = event.seq
                html = entry.for_player(screen.player_id)
                await listener.send(html + frames.position(event.seq, only_log=bool(html)))
            elif screen.seq < event.seq:
                self.stale.add(LOG)

    async def catch_up(self) -> None:
        listeners = list(self.listeners)
        touched = self.stale
        self.stale = set()

        def work_out() -> tuple[list[Screen], list[list[str] | None]]:
            # On copies, so that a read that fails half way can simply be tried again.
            screens = [replace(each.screen, drawn=each.screen.drawn.copy()) for each in listeners]
            return screens, catch_up(self.campaign_id, screens, touched)

        try:
            screens, updates = await read(work_out)
        except Error as error:
            if not database.is_outage(error):
                raise
            await asyncio.sleep(1)
            self.stale |= touched if self.listeners else set()
            return
        for listener, screen, pieces in zip(listeners, screens, updates, strict=True):
            listener.screen = screen
            if pieces is None:
                self.listeners.discard(listener)
                await listener.close(NO_SEAT)
            elif listener in self.listeners:
                for frame in frames.packed(pieces):
                    await listener.send(frame)
