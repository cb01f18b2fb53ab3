"""One POST to an outside service. Its address is a secret, so no error's own words are kept."""

import asyncio
import json
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from ssl import SSLContext
from typing import Any, NamedTuple

PATIENCE = 10  # seconds for the whole call
LONGEST_ANSWER = 16_384
LONGEST_PAUSE = 3600
NO_ANSWER = 0


class Letter(NamedTuple):
    url: str
    body: bytes
    headers: Mapping[str, str]


class Reply(NamedTuple):
    status: int
    pause: float = 0  # seconds for which the service asks to be left alone

    @property
    def is_taken(self) -> bool:
        return 200 <= self.status < 300

    @property
    def trouble(self) -> str:
        if self.status == NO_ANSWER:
            return "It did not answer."
        return "" if self.is_taken else f"It answered with error {self.status}."


async def post(letter: Letter) -> Reply:
    import httpx  # slow to import, and most servers never call out

    body = b""
    try:
        async with (
            asyncio.timeout(PATIENCE),
            httpx.AsyncClient(verify=trusted(), follow_redirects=False, timeout=None) as client,
            client.stream("POST", letter.url, content=letter.body, headers=letter.headers) as got,
        ):
            async for chunk in got.aiter_bytes():
                if len(body := body + chunk) > LONGEST_ANSWER:
                    break
    except (httpx.HTTPError, httpx.InvalidURL, OSError):
        return Reply(NO_ANSWER)
    return Reply(got.status_code, pause_in(got.headers, body))


@cache
def trusted() -> SSLContext:
    import httpx

    return httpx.create_ssl_context()


def pause_in(headers: Mapping[str, str], body: bytes) -> float:
    asked: list[Any] = [headers.get("Retry-After")]
    if headers.get("X-RateLimit-Remaining") == "0":
        asked.append(headers.get("X-RateLimit-Reset-After"))
    with suppress(ValueError, LookupError, TypeError):
        asked.append(json.loads(body)["retry_after"])
    longest = 0.0
    for each in asked:
        with suppress(ValueError, TypeError):
            longest = max(longest, float(each))
    return min(longest, LONGEST_PAUSE)
