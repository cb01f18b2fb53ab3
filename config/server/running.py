"""Daphne, set up for Napkin."""

import asyncio
import gc
import os
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

if sys.platform != "win32":
    import resource

with suppress(ImportError):  # it is faster, but only Linux is given it
    import uvloop
    from twisted.internet import asyncioreactor

    # Before Daphne is imported, which would install one on the plain event loop.
    asyncioreactor.install(uvloop.new_event_loop())  # type: ignore[no-untyped-call]

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server
from twisted.internet import reactor
from twisted.internet.defer import Deferred

from config.asgi import application
from config.server import chores, collecting
from config.server.connections import Connection
from config.server.requests import LimitedRequest
from config.server.sockets import MAX_MESSAGE, LimitedSocket, accept_deflate
from rules.dice import parse
from sessions.features.dispatch.courier import courier
from sessions.features.unread import marks
from sessions.live.hub import hub
from sessions.plumbing import process_pool

GRACE = 2  # seconds
SERVICE_RESTART = 1012  # a socket's close code
MAX_OPEN_FILES = 10_240  # the most that macOS allows
MAX_ON_WINDOWS = 400  # connections. At 512 its select() fails, and the server with it


class NapkinServer(Server):  # type: ignore[misc]
    def __init__(self, host: str, port: int, on_ready: Callable[[], None]) -> None:
        (endpoint,) = build_endpoint_description_strings(host=host, port=port)
        super().__init__(
            application,
            endpoints=[f"{endpoint}:backlog={socket.SOMAXCONN}"],
            ready_callable=self.ready,
            request_buffer_size=256 * 1024,
            websocket_max_message_size=MAX_MESSAGE,
            websocket_max_frame_size=MAX_MESSAGE,
        )
        self.on_ready = on_ready

    def ready(self) -> None:
        self.http_factory.protocol = Connection
        if sys.platform == "win32":
            limit_connections(self.http_factory, MAX_ON_WINDOWS)
        self.ws_factory.protocol = LimitedSocket
        self.ws_factory.perMessageCompressionAccept = accept_deflate
        asyncio.get_event_loop().call_soon(self.begin)

    def begin(self) -> None:
        """Once the loop runs, and so a signal stops the server in good order."""
        hub.start()
        courier.start()
        process_pool.warm_up()
        chores.start()
        parse("d6")  # The first roll would otherwise wait for the grammar to be built.
        collecting.start(hub.rooms.sockets.total)
        share_the_interpreter(0)
        self.on_ready()

    def application_checker(self) -> None:
        """Daphne would visit every connection each second. Each thousand adds a second to that."""
        share_the_interpreter(len(self.connections))
        pause = len(self.connections) // 1000
        asyncio.get_event_loop().call_later(pause, super().application_checker)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if isinstance(protocol, LimitedRequest) and message.get("more_body"):
            await protocol.wait_for_room()
        await super().handle_reply(protocol, message)

    def kill_all_applications(self) -> Deferred[None]:
        return Deferred.fromFuture(asyncio.ensure_future(self.say_goodbye()))

    async def say_goodbye(self) -> None:
        """Tell each browser to come back, and give requests that are under way a moment."""
        for protocol in self.connections:
            if isinstance(protocol, LimitedSocket) and protocol.state == protocol.STATE_OPEN:
                protocol.sendCloseFrame(code=SERVICE_RESTART)
        details = self.connections.values()
        if tasks := [task for each in details if (task := each.get("application_instance"))]:
            for task in (await asyncio.wait(tasks, timeout=GRACE))[1]:
                task.cancel()
            await asyncio.sleep(0.05)  # for the last answers to leave


def run(host: str, port: int, on_ready: Callable[[], None]) -> bool:
    """Serve until told to stop. False if the port could not be had."""
    allow_many_sockets()
    server = NapkinServer(host, port, on_ready)
    server.run()
    courier.stop()
    marks.store()
    gc.freeze()  # or Python, as it exits, takes seconds to look for garbage among the tables
    exit_soon(int(server.abort_start))
    return not server.abort_start


def share_the_interpreter(connections: int) -> None:
    """A roll lets go of it at every query and send, and may wait this long to get it back from a
    thread that is drawing a large table. On a crowded server, such short turns waste too much."""
    microseconds = min(max(connections, 500), 10_000)
    sys.setswitchinterval(microseconds / 1e6)


def allow_many_sockets() -> None:
    """Each is an open file, and a shell allows as few as 256."""
    if sys.platform != "win32":
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, MAX_OPEN_FILES)), hard))


def limit_connections(factory: Any, most: int) -> None:
    """Twisted closes a connection for which no protocol is built."""
    build, watched = factory.buildProtocol, cast(Any, reactor)

    def build_if_room(address: object) -> object:
        in_use = {*watched.getReaders(), *watched.getWriters()}
        return build(address) if len(in_use) < most else None

    factory.buildProtocol = build_if_room


def exit_soon(status: int) -> None:
    """Python waits for its threads, and one in mid-request waits for the loop that has stopped.

    Nothing is lost by leaving it: whatever was answered is committed.
    """
    timer = threading.Timer(GRACE, os._exit, [status])
    timer.daemon = True
    timer.start()
