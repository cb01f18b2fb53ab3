"""Everyone tries everything, each from the same start, and what came of it is noted."""

import asyncio
import gzip
import io
import json
from copy import deepcopy
from dataclasses import dataclass, field, replace
from unittest.mock import patch
from zipfile import ZipFile

from channels.testing import WebsocketCommunicator

from sessions.live.hub import hub
from sessions.live.routing import socket_application
from sessions.live.updates import Screen, Updater
from sessions.plumbing import presence
from tests.cast import new_browser
from tests.sessions.rights import rows
from tests.sessions.rights.actions import deeds
from tests.sessions.rights.routes import routes
from tests.sessions.rights.who import PEOPLE


@dataclass
class Step:
    who: str
    what: str
    may: bool | None  # None where getting through and being refused are both right
    status: int
    text: str
    headers: dict = field(default_factory=lambda: {"Content-Type": "text/html"})
    changed: list = field(default_factory=list)

    def __repr__(self):
        return f"{self.who}: {self.what} → {self.status} {self.changed} {self.text[:120]!r}"

    @property
    def is_refused(self):
        sent_to_sign_in = self.headers.get("Location", "").startswith("/sign-in/?next")
        # The stand-in for the socket answers as the socket would, with a frame.
        return self.status >= 400 or sent_to_sign_in or "&quot;detail&quot;" in self.text


class Walk:
    def __init__(self, it):
        self.it, self.visitor = it, new_browser()
        for person in it.people.values():
            person.browser.get("/healthz")  # which renews the session, once a day
        self.start = rows.stored()

    def steps(self):
        for route in (every := routes(self.it)):
            stated = {each.method for each in every if each.pattern == route.pattern}
            yield from self.visit(route, sorted({"get", "post"} - stated))
        for deed in deeds(self.it):
            yield from self.attempt(deed)

    def visit(self, route, other_methods):
        address = "/" + route.address.format_map(vars(self.it) | route.parts)
        if route.method == "socket":
            return [asyncio.run(self.connect(who, address, who in route.may)) for who in PEOPLE]

        def tried(people, methods, may):
            steps = [self.send(who, m, address, route.body, may) for who in people for m in methods]
            return taken_back(steps, self.start)

        may, may_not = split(route.may)
        return [
            *tried(may_not, [route.method, *other_methods], False),
            # Each reader is shown something different, but one writer proves the way open.
            *tried(may if route.method == "get" else may[:1], [route.method], True),
            *tried(may[:1], other_methods, None),
        ]

    def attempt(self, deed):
        it, (may, may_not) = self.it, split(deed.may)
        for action, fields in deed.first:
            it.owner.do(action, **fields)
        ready, seq = rows.stored() if deed.first else self.start, it.owner.table.roster.last_seq
        address = f"/api/campaigns/{deed.campaign or it.campaign_id}/actions"
        body = json.dumps({"key": "k", "action": deed.action, **deed.fields}).encode()
        what = f"{deed.action} {deed.fields}"

        def tried(who):
            presence.seen(it.campaign_id, it.owner.id)
            return replace(self.send(who, "post", address, body, who in may), what=what)

        yield from taken_back([tried(who) for who in may_not], ready)
        yield tried(may[0])
        yield from self.watch(f"the table after {what}", seq)
        rows.put_back(self.start)

    def watch(self, what, seq):
        watchers = ["spectator", "player"]
        screens = [Screen(self.it.people[who].id, seq, self.it.character_id) for who in watchers]
        for who, pieces in zip(watchers, Updater(self.it.campaign_id).update(screens), strict=True):
            yield Step(who, what, None, 200, "".join(pieces or ()))

    def send(self, who, method, address, body, may):
        person = self.it.people.get(who)
        client = person and (person.api if address.startswith("/api/") else person.browser)
        client = client or self.visitor
        client.raise_request_exception, cookies = False, deepcopy(client.cookies)
        kind = "application/json" if address.startswith("/api/") else "application/octet-stream"
        if method == "get":
            response = client.get(address)
        elif isinstance(body, bytes):
            response = getattr(client, method)(address, body, kind)
        else:
            response = client.post(address, body)
        client.cookies = cookies
        content = b"" if response.streaming else response.content  # a backup holds every secret
        text, headers = unpacked(content), dict(response.headers)
        return Step(who, f"{method} {address}", may, response.status_code, text, headers)

    async def connect(self, who, address, may):
        client = self.it.people[who].browser if who in self.it.people else self.visitor
        cookie = client.cookies.output(attrs=[], header="", sep=";").encode()
        headers = [(b"host", b"localhost"), (b"origin", b"http://localhost"), (b"cookie", cookie)]
        socket = WebsocketCommunicator(socket_application, address, headers)
        # Only as far as the door, since a hub would outlive this loop. `watch` reads what it sends.
        with patch.object(hub, "enter"), patch.object(hub, "leave"):
            is_open, _ = await socket.connect(timeout=30)
            await socket.disconnect(timeout=30)
        return Step(who, address, may, 101 if is_open else 403, "")


def split(may):
    return [who for who in PEOPLE if who in may], [who for who in PEOPLE if who not in may]


def taken_back(steps, before):
    changed = rows.put_back(before) if steps else []
    return [replace(step, changed=changed) for step in steps]


def unpacked(content):
    if content.startswith(b"PK"):
        with ZipFile(io.BytesIO(content)) as archive:
            texts = [name for name in archive.namelist() if not name.endswith(".webp")]
            content = b"\n".join(name.encode() + b"\n" + archive.read(name) for name in texts)
    elif content.startswith(b"\x1f\x8b"):
        content = gzip.decompress(content)
    return content.decode(errors="replace")
