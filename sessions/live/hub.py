"""Takes news to the rooms of this process and, with Redis, of every other.

A channel layer would copy and render each message for each socket.
"""

import asyncio
from collections.abc import Callable, Collection, Iterable
from itertools import cycle
from typing import TYPE_CHECKING, Any

from django.conf import settings

from sessions.live.room import Listener
from sessions.live.rooms import Rooms
from sessions.plumbing import presence
from sessions.state.topics import SEATS
from sessions.writing import writer
from sessions.writing.action import Signal
from sessions.writing.batch import Commit

if TYPE_CHECKING:
    from sessions.live.peers import Peers

HEARTBEAT = 10  # seconds
EVERYONE = 0  # the one topic that is not a campaign's id


class Hub:
    def __init__(self) -> None:
        self.rooms = Rooms()
        self.loop: asyncio.AbstractEventLoop | None = None
        self.peers: Peers | None = None

    # From any thread

    def publish(self, commits: list[Commit]) -> None:
        def tell() -> None:
            for commit in commits:
                campaign_id = commit.event.campaign_id
                if room := self.rooms.get(campaign_id):
                    room.tell(commit)
                if self.peers:
                    self.peers.tell(campaign_id, "reach", commit.event.seq, commit.signals)

        self.soon(tell)

    def relay(self, campaign_id: int, frame: str, only: Collection[int] | None = None) -> None:
        """Send HTML to a campaign's sockets, or only some players'. It is not stored or resent."""
        self.everywhere(campaign_id, "relay", frame, None if only is None else list(only))

    def redraw(self, campaign_id: int) -> None:
        self.everywhere(campaign_id, "redraw")

    def redraw_all(self) -> None:
        """Every table that is open in this process."""
        for campaign_id in list(self.rooms):
            self.soon(self.hear, campaign_id, "redraw")

    def recheck(self, player_id: int) -> None:
        """Close a player's sockets. Those whose credentials still hold come straight back."""
        self.everywhere(EVERYONE, "recheck", player_id)

    def everywhere(self, topic: int, *message: Any) -> None:
        self.soon(self.hear, topic, *message)
        if self.peers:
            self.soon(self.peers.tell, topic, *message)

    def soon(self, callback: Callable[..., object], *args: Any) -> None:
        if self.loop:
            self.loop.call_soon_threadsafe(callback, *args)

    # From the event loop

    def start(self) -> None:
        if self.loop:
            return
        self.loop = asyncio.get_running_loop()
        writer.listeners.append(self.publish)
        self.rooms.start(self.beat())
        if settings.REDIS_URL:
            from sessions.live.peers import Peers  # Redis's client is slow to import

            self.peers = Peers(settings.REDIS_URL, self.hear)
            self.peers.follow(EVERYONE)
            self.rooms.start(self.peers.run())

    def enter(self, campaign_id: int, listener: Listener) -> None:
        self.start()
        self.rooms.enter(campaign_id, listener)
        if self.peers:
            self.peers.follow(campaign_id)
            self.announce([campaign_id])

    def leave(self, campaign_id: int, listener: Listener) -> None:
        self.rooms.leave(campaign_id, listener)
        self.announce([campaign_id])
        if self.peers and campaign_id not in self.rooms:
            self.peers.unfollow(campaign_id)

    def announce(self, campaign_ids: Iterable[int]) -> None:
        """To everyone, since a process with no socket to a table may still draw its page."""
        if self.peers:
            tables = [(campaign_id, presence.here(campaign_id)) for campaign_id in campaign_ids]
            self.peers.tell(EVERYONE, "present", self.peers.name, tables)

    def hear(self, topic: int, *message: Any) -> None:
        room = self.rooms.get(topic)
        match message:
            case ["reach", seq, signals] if room:
                room.reach(seq, [Signal(*each) for each in signals])
            case ["redraw" | "subscribed"] if room:
                room.refresh(SEATS)
            case ["relay", frame, only]:
                self.rooms.relay(topic, frame, only)
            case ["recheck", player_id]:
                self.rooms.hang_up(lambda listener: listener.screen.player_id == player_id)
            case ["present", process, tables]:
                for campaign_id, player_ids in tables:
                    presence.elsewhere(campaign_id, process, player_ids)
                    if room := self.rooms.get(campaign_id):
                        room.check_presence()
            case ["subscribed"] if topic == EVERYONE:
                self.everywhere(EVERYONE, "hello")
            case ["hello"]:  # from a process that is new, or has been cut off
                self.announce(list(presence.expiries))
                self.rooms.start(self.rooms.repair(list(self.rooms)))

    async def beat(self) -> None:
        """Each second is the turn of a tenth of the tables, so that none waits for all the rest."""
        for turn in cycle(range(HEARTBEAT)):
            await asyncio.sleep(1)
            due = [each for each in {*self.rooms, *presence.expiries} if each % HEARTBEAT == turn]
            if turn == 0:
                presence.forget_empty_tables()
            if due or turn == 0:  # an idle server, too, lets Redis and the database hear from it
                await self.rooms.beat(due)
                self.announce(due)
                await self.rooms.repair(due)
            await self.look_for_others()

    async def look_for_others(self) -> None:
        """There may be processes that only the database can tell us about."""
        if self.peers and not self.peers.is_connected:
            await self.rooms.repair(list(self.rooms))
        elif settings.DATABASE_URL and not self.peers:
            await self.rooms.catch_up(list(self.rooms))


hub = Hub()
