"""Daphne's sockets, with limits on their queues and a quicker way out."""

import asyncio
import zlib
from functools import lru_cache

from autobahn.websocket.compress_deflate import PerMessageDeflateOffer, PerMessageDeflateOfferAccept
from autobahn.websocket.protocol import PreparedMessage
from daphne.ws_protocol import WebSocketProtocol

from config.server.connections import unsent
from config.server.requests import MB

MAX_MESSAGE = 1 * MB
MAX_UNREAD = 8  # messages from one socket
MAX_UNSENT = 4 * MB
PIECE = 2048  # bytes parsed at once. Deflated, they may stand for a thousand times as many
WORTH_DEFLATING = 2000  # characters: a panel, but not a roll
DEFLATED = 0x40  # a bit in a frame's first byte


@lru_cache(maxsize=1)  # a table's sockets are sent the same text, one after another
def framed(text: str, is_deflated: bool) -> bytes:
    """A deflated one (RFC 7692) stands alone, so no socket needs a compressor of its own."""
    payload = text.encode()
    if is_deflated:
        deflater = zlib.compressobj(level=3, wbits=-zlib.MAX_WBITS)
        payload = (deflater.compress(payload) + deflater.flush(zlib.Z_SYNC_FLUSH))[:-4]
    frame = bytearray(PreparedMessage(payload, False, False, True).payloadHybi)
    frame[0] |= DEFLATED if is_deflated else 0
    return bytes(frame)


def accept_deflate(offers: list[object]) -> PerMessageDeflateOfferAccept | None:
    """A sheet shrinks to an eighth. Each message from a browser must stand alone too."""
    for offer in offers:
        if isinstance(offer, PerMessageDeflateOffer) and not offer.request_max_window_bits:
            return PerMessageDeflateOfferAccept(offer, request_no_context_takeover=True)  # type: ignore[no-untyped-call]
    return None


class LimitedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Daphne would queue any amount, in either direction."""

    is_paused = False
    unparsed = b""

    def serverSend(self, content: str, binary: bool = False) -> None:
        """Straight to the network, if nothing is queued. Twisted would first wait for a poll.

        A tab that saves as it closes is gone before its answer, for which Daphne would raise.
        """
        if self.state != self.STATE_OPEN:
            return
        frame = framed(content, len(content) > WORTH_DEFLATING and bool(self._perMessageCompress))
        sent = 0 if unsent(self.transport) else self.transport.writeSomeData(frame)
        # If the line is broken, Twisted finds that out again and closes it.
        self.transport.write(frame[sent:] if isinstance(sent, int) else frame)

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

    def onMessage(self, payload: bytes, is_binary: bool) -> None:
        if self._perMessageCompress:  # Autobahn would keep its 40 kB inflater until the next
            self._perMessageCompress._decompressor = None
        super().onMessage(payload, is_binary)

    def is_backed_up(self) -> bool:
        return bool(self.state == self.STATE_OPEN and self.application_queue.qsize() > MAX_UNREAD)

    def check_timeouts(self) -> None:
        """Daphne calls this every two seconds. A browser that is dropped resumes from the log."""
        if unsent(self.transport) > MAX_UNSENT:
            self.dropConnection(abort=True)
        else:
            super().check_timeouts()
