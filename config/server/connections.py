"""Twisted's HTTP connections."""

# mypy: allow-untyped-calls

from twisted.web.http import HTTPChannel

from config.server import requests


class Connection(HTTPChannel):
    def connectionMade(self) -> None:
        self.requestFactory = requests.LimitedRequest
        # Once it is idle it is closed, but the last of an answer may still be on its way.
        self.timeOut, self.abortTimeout = requests.IDLE, requests.STALLED
        super().connectionMade()

    def lineReceived(self, line: bytes) -> None:
        """Twisted tells a request its path only after the body, whose limit depends on it."""
        before = len(self.requests)
        super().lineReceived(line)
        if len(self.requests) > before:
            self.requests[-1].is_upload = bool(requests.UPLOAD.match(line))
