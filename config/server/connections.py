"""Twisted's HTTP connections, which stay open for as long as an answer is getting through."""

# mypy: allow-untyped-calls

from typing import Any

from twisted.web.http import HTTPChannel, Request, _GenericHTTPChannelProtocol

IDLE = 60  # seconds, with nothing to send
# Seconds in which none of an answer has left. The system takes it a megabyte or so at a time.
STALLED = 300


def unsent(line: Any) -> int:
    return int(len(line.dataBuffer) - line.offset + line._tempDataLen)


class PatientChannel(HTTPChannel):
    """Twisted counts a connection as idle once its answer is queued, however long that is."""

    left = 0  # bytes, when last looked at
    stalled_for = 0

    def requestDone(self, request: Request) -> None:
        self.left = self.stalled_for = 0
        self.setTimeout(IDLE)  # Twisted sets none if the client asked for `Connection: close`
        super().requestDone(request)

    def timeoutConnection(self) -> None:
        before, self.left = self.left, unsent(self.transport)
        self.stalled_for = self.stalled_for + IDLE if self.left == before else 0
        if not self.left:
            super().timeoutConnection()
        elif self.stalled_for >= STALLED:
            self.forceAbortClient()
        else:
            self.setTimeout(IDLE)


def new_connection() -> _GenericHTTPChannelProtocol:
    return _GenericHTTPChannelProtocol(PatientChannel())
