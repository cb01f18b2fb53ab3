"""Daphne's requests, with a limit on their bodies and back-pressure on their answers."""

import asyncio
import json
import re
from http import HTTPStatus
from typing import Any
from weakref import WeakSet

from daphne.http_protocol import WebRequest
from django.conf import settings

MB = 1024 * 1024
MAX_BODY = 1 * MB  # unless it is a picture or a file
MAX_ALL_UPLOADS = 256 * MB
UPLOAD = re.compile(rb"[^?]*/(portrait|pictures|import|upload)[/? ]")  # in a request's first line
IDLE = 60  # seconds, with nothing to send
# Seconds in which none of an answer has left. The system takes it a megabyte or so at a time.
STALLED = 300


class LimitedRequest(WebRequest):  # type: ignore[misc]
    """Stops taking a body that is too big, where Daphne would take all of it and then ask."""

    uploads: WeakSet["LimitedRequest"] = WeakSet()  # big ones, arriving or being dealt with

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs, parsePOSTFormSubmission=False)
        self.received = 0
        self.refused = self.is_upload = False
        self.has_room = asyncio.Event()  # for more of the answer
        self.has_room.set()

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        self.check_size(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self.received += len(data)
        self.check_size(self.received)
        if not self.refused:
            super().handleContentChunk(data)

    def process(self) -> None:
        if not self.refused:
            super().process()

    def check_size(self, size: int) -> None:
        if size <= MAX_BODY or self.refused:
            return
        limit = settings.MAX_UPLOAD if self.is_upload else MAX_BODY
        others = sum(each.received for each in self.uploads if each is not self)
        if size > limit:
            self.refuse(413, f"That is too big: this request can hold {limit // MB} MB.")
        elif size + others > MAX_ALL_UPLOADS:
            self.refuse(429, "The server is busy with other uploads. Try again in a moment.")
        elif self not in self.uploads:
            self.uploads.add(self)
            self.notifyFinish().addBoth(lambda _: self.uploads.discard(self))

    def refuse(self, status: int, detail: str) -> None:
        self.refused = True
        self.uploads.discard(self)
        body = json.dumps({"detail": detail})
        self.channel.transport.write(
            f"HTTP/1.1 {status} {HTTPStatus(status).phrase}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(body)}\r\nConnection: close\r\n\r\n{body}".encode()
        )
        self.channel.loseConnection()

    # The answer. Twisted says when its buffer is full, and Daphne would go on filling it.

    async def wait_for_room(self) -> None:
        if self.channel and not self.producer:
            self.registerProducer(self, streaming=True)
        try:
            async with asyncio.timeout(STALLED):
                await self.has_room.wait()
        except TimeoutError:
            self.transport.abortConnection()
            self.has_room.set()

    def pauseProducing(self) -> None:
        self.has_room.clear()

    def resumeProducing(self) -> None:
        self.has_room.set()

    stopProducing = resumeProducing

    def handle_exception(self, exception: BaseException) -> None:
        """Half of an answer must not pass for all of it."""
        if not self.startedWriting:
            super().handle_exception(exception)
        elif self.channel:
            self.transport.abortConnection()

    def finish(self) -> None:
        if self.producer:
            self.unregisterProducer()
        self.channel.setTimeout(IDLE)  # Twisted sets none if the client asked it to close
        super().finish()
