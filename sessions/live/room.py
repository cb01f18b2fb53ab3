"""The sockets that this process has open to one campaign. All of it runs on the event loop."""

import asyncio
import logging
from collections import deque
from collections.abc import Collection, Hashable, Sequence
from typing import Any, Protocol

from django.db import Error

from sessions.live import frames
from sessions.live.db_threads import read
from sessions.live.identity import Credential
from sessions.live.updates import Screen, Updater
from sessions.plumbing import database, presence
from sessions.state.topics import PRESENCE
from sessions.writing.action import Signal
from sessions.writing.batch import Commit

logger = logging.getLogger(__name__)

NO_SEAT, TOO_MANY, RECONNECT = 4404, 4429, 4000  # close codes
LOG = "log"  # a topic that no part reads, so it only has the database asked for events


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
        self.updater = Updater(campaign_id)
        self.commits: deque[Commit] = deque()
        self.topics: set[str] = set()
        self.heard: dict[int, Sequence[Signal]] = {}  # from other processes, by event
        self.pump: asyncio.Task[None] | None = None
        self.kept: dict[Hashable, Any] = {}  # by gestures, until anything happens here

    def tell(self, commit: Commit) -> None:
        self.commits.append(commit)
        self.wake()

    def refresh(self, topic: str = LOG) -> None:
        self.topics.add(topic)
        self.wake()

    def reach(self, seq: int | None, signals: Sequence[Signal] | None = None) -> None:
        """The log ends here, says another process or the database. None if it is gone."""
        if any(listener.screen.seq != seq for listener in self.listeners):
            if seq and signals is not None:
                self.heard[seq] = signals
            self.refresh()

    async def relay(self, frame: str, only: Collection[int] | None) -> None:
        for listener in list(self.listeners):
            if only is None or listener.screen.viewer_id in only:
                await listener.send(frame)

    def check_presence(self) -> None:
        for listener in self.listeners:
            presence.seen(self.campaign_id, listener.screen.player_id)
        if (online := presence.online(self.campaign_id)) != self.online:
            self.online = online
            self.refresh(PRESENCE)

    def wake(self) -> None:
        self.kept = {}  # a new one, so that what is being read just now is not kept either
        # One task does all the sending, which is what keeps every screen's entries in order.
        if self.pump is None or self.pump.done():
            self.pump = asyncio.create_task(self.deliver())

    async def deliver(self) -> None:
        try:
            while self.topics or self.commits:
                if self.topics or not await self.push():
                    await self.update()
        except Exception:
            logger.exception("Could not update campaign %s", self.campaign_id)
            # Their screens may be half updated, and each browser knows best where it got to.
            for listener in list(self.listeners):
                await listener.close(RECONNECT)

    async def push(self) -> bool:
        listeners = list(self.listeners)
        pushed = self.updater.push([each.screen for each in listeners], self.commits[0])
        if pushed is None:
            return False
        self.commits.popleft()
        for listener, frame in zip(listeners, pushed, strict=True):
            await listener.send(frame)
        return True

    async def update(self) -> None:
        """In another thread, since it may query."""
        listeners = list(self.listeners)
        screens = [each.screen for each in listeners]
        commits, topics = list(self.commits), self.topics
        self.updater.signals |= self.heard
        self.commits, self.topics, self.heard = deque(), set(), {}
        try:
            updates = await read(lambda: self.updater.update(screens, commits, topics))
        except Error as error:
            if not database.is_outage(error):
                raise
            await asyncio.sleep(1)
            self.topics |= {LOG} if self.listeners else set()
            return
        for listener, pieces in zip(listeners, updates, strict=True):
            if pieces is None:
                self.listeners.discard(listener)
                await listener.close(NO_SEAT)
            elif listener in self.listeners:
                for frame in pieces if listener.screen.wants_json else frames.packed(pieces):
                    await listener.send(frame)
