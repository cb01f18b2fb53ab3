"""Daphne's sockets, with limits on their queues."""

import asyncio

from autobahn.websocket.compress_deflate import PerMessageDeflateOffer, PerMessageDeflateOfferAccept
from daphne.ws_protocol import WebSocketProtocol

from config.server.requests import MB

MAX_MESSAGE = 1 * MB
MAX_UNREAD = 8  # messages from one socket
MAX_UNSENT = 4 * MB
PIECE = 2048  # bytes parsed at once. Deflated, they may stand for a thousand times as many
WORTH_DEFLATING = 8000  # bytes: a sheet, but not a turn of a fight
WINDOW_BITS, MEMORY_LEVEL = 12, 4  # 30 kB for each socket, where zlib's usual would take 260


def accept_deflate(offers: list[object]) -> PerMessageDeflateOfferAccept | None:
    for offer in offers:
        if isinstance(offer, PerMessageDeflateOffer) and not offer.request_max_window_bits:
            return PerMessageDeflateOfferAccept(  # type: ignore[no-untyped-call]
                offer,
                request_max_window_bits=10 if offer.accept_max_window_bits else 0,
                window_bits=WINDOW_BITS,
                mem_level=MEMORY_LEVEL,
                max_message_size=MAX_MESSAGE,
            )
    return None


class LimitedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Daphne would queue any amount, in either direction."""

    is_paused = False
    unparsed = b""
    unsent: int | None = None  # bytes since the network's buffer filled, until it is empty again

    def onOpen(self) -> None:
        self.unregisterProducer()  # the HTTP connection that this was
        self.registerProducer(self, streaming=True)
        super().onOpen()

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        """Some versions of Autobahn cut a deflated message off at the limit, and pass it on."""
        if len(payload) >= MAX_MESSAGE:
            self.sendCloseFrame(code=self.CLOSE_STATUS_CODE_MESSAGE_TOO_BIG)
        else:
            super().onMessage(payload, isBinary)

    def serverSend(self, content: str, binary: bool = False) -> None:
        """A tab that saves as it closes is gone before its answer, for which Daphne would raise."""
        if self.state == self.STATE_OPEN:
            payload = content.encode()
            self.sendMessage(payload, doNotCompress=len(payload) < WORTH_DEFLATING)
            self.unsent = None if self.unsent is None else self.unsent + len(payload)

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        """At once, if nothing is before it. Twisted would first ask the loop if there is room."""
        transport = self.transport
        if self.state == self.STATE_OPEN and transport not in transport.reactor.getWriters():
            sent = transport.writeSomeData(data)  # or an error, which Twisted will meet again
            data = data[sent:] if isinstance(sent, int) else data
        if data:
            super().sendData(data, sync, chopsize)

    def pauseProducing(self) -> None:
        self.unsent = self.unsent or 0

    def resumeProducing(self) -> None:
        self.unsent = None
        if self.state != self.STATE_OPEN:
            self.unregisterProducer()  # Twisted would wait for it before closing

    def stopProducing(self) -> None:
        self.unsent = None

    def dataReceived(self, data: bytes) -> None:
        self.unparsed += data
        if not self.is_paused:
            self.parse()

    def parse(self) -> None:
        """As fast as the consumer takes messages. Meanwhile the rest wait in the network."""
        while self.unparsed and not self.is_backed_up():
            piece = self.unparsed[:PIECE]
            self.unparsed = self.unparsed[PIECE:]
            super().dataReceived(piece)
        if self.unparsed:
            self.transport.pauseProducing()
            asyncio.get_running_loop().call_later(0.01, self.parse)
        elif self.is_paused:
            self.transport.resumeProducing()
        self.is_paused = bool(self.unparsed)

    def is_backed_up(self) -> bool:
        return bool(self.state == self.STATE_OPEN and self.application_queue.qsize() > MAX_UNREAD)

    def check_timeouts(self) -> None:
        """Daphne calls this every two seconds. A browser that is dropped resumes from the log."""
        if (self.unsent or 0) > MAX_UNSENT:
            self.dropConnection(abort=True)
        else:
            super().check_timeouts()
