"""Tables of six in a fight, whose pages send what real ones do with log and board in view."""

import asyncio
import html
import json
import re
import time
from contextlib import asynccontextmanager, suppress
from itertools import cycle
from random import Random
from secrets import token_hex

from websockets.exceptions import ConnectionClosed

from sessions import access
from sessions.models import Seat
from sessions.writing import catalogue, writer
from tests.bench.tables import PATIENCE, SEATS, open_socket, seat

A_MINUTE = {"chat": 4, "roll": 3, "edit": 2, "attack": 2, "token move": 4}  # at each table
DRAGS, DRAG_PACE = 5, 0.1  # a token is carried for half a second: static/js/board/signs.js
READ_AFTER = 1  # seconds: static/js/table/unread.js
AT_ONCE = 4  # tables that connect together
SIGNAL = re.compile(rb"<napkin-signal>(.*?)</napkin-signal>")


class Page:
    """One player's socket, and how far its screen has got."""

    def __init__(self, socket):
        self.socket, self.at, self.answers = socket, 0, {}
        self.news, self.is_telling = asyncio.Event(), False
        self.listening = asyncio.create_task(self.listen())

    async def listen(self):
        with suppress(ConnectionClosed):
            while True:
                self.take(await self.socket.recv(decode=False))

    def take(self, frame):
        for text in SIGNAL.findall(frame):
            if text.startswith(b'{"at"'):
                self.at = json.loads(text)["at"]
            elif b"&quot;key&quot;" in text:
                answer = json.loads(html.unescape(text.decode()))
                self.answers[answer["key"]] = answer
        if b'hx-target="#log"' in frame and not self.is_telling:
            self.is_telling = asyncio.create_task(self.tell_how_far_read())
        self.news.set()

    async def tell_how_far_read(self):
        await asyncio.sleep(READ_AFTER)
        self.is_telling = False
        with suppress(ConnectionClosed):
            await self.send(read=self.at)

    async def send(self, **message):
        await self.socket.send(json.dumps(message))

    async def until(self, is_so):
        while not is_so():
            self.news.clear()
            await self.news.wait()

    async def reach(self, seq):
        await self.until(lambda: self.at >= seq)


class Table:
    def __init__(self, campaign, headers):
        self.campaign, self.headers, self.pages = campaign, headers, []
        self.random = Random(campaign)
        self.players = list(Seat.objects.filter(campaign=campaign).values_list("player", flat=True))

    async def lay(self):
        """Through this process's writer, which stores many tables' actions together."""
        gm = self.players[0]
        made = [await self.store(each, "make_character", at_random=True) for each in self.players]
        self.heroes = [event.result["character"] for event in made]
        for player, hero in zip(self.players, self.heroes, strict=True):
            for field in ("hits_max", "hits"):  # so that nobody drops out of the turns
                await self.store(player, "edit", character=hero, field=field, value=60)
        await self.store(gm, "new_fight")
        await self.store(gm, "add_foes", foe="boss", count=3)
        await self.store(gm, "begin_fight")
        await self.store(gm, "first_board")
        table = access.table_of(gm, self.campaign)
        refs = [each.sheet.ref for each in table.world.fight.combatants]
        self.refs = [f"character:{hero}" for hero in self.heroes]
        self.foes, self.turns = [ref for ref in refs if ref not in self.refs], cycle(refs)
        self.board = table.campaign.boards.get().pk
        self.seq = (await self.store(gm, "place_tokens", board=self.board, refs=refs)).seq

    async def store(self, player, action, **fields):
        parsed = catalogue.parse(json.dumps({"key": token_hex(16), "action": action, **fields}))
        return await asyncio.wrap_future(writer.submit(player, self.campaign, parsed))

    async def connect(self, servers):
        """With several processes, each table is spread over them all."""
        for server, headers in zip(cycle(servers), self.headers):
            self.pages.append(Page(await open_socket(server, self.campaign, headers, self.seq)))
        for page in self.pages:
            await page.reach(self.seq)

    async def do(self, kind):
        """The seconds from sending it until all six have it."""
        seat, action = await getattr(self, kind.replace(" ", "_"))(self.random.randrange(SEATS))
        page, key, start = self.pages[seat], token_hex(16), time.perf_counter()
        async with asyncio.timeout(PATIENCE):
            await page.send(key=key, **action)
            await page.until(lambda: key in page.answers)
            answer = page.answers.pop(key)
            assert "detail" not in answer, (action, answer)
            for each in self.pages:
                await each.reach(answer["seq"])
        return time.perf_counter() - start

    # Each gives the seat that acts, and its action.

    async def chat(self, seat):
        text = f"We creep along the deck, past barrel {self.random.randrange(10**6)}."
        return seat, {"action": "say", "text": text, "talk_too": True}

    async def roll(self, seat):
        text = f"/r 2d6+1 # sneaking past barrel {self.random.randrange(10**6)}"
        return seat, {"action": "say", "text": text, "talk_too": True}

    async def edit(self, seat):
        """Half are of words, and half are steps of a counter."""
        words = {
            "action": "edit",
            "field": "weakness",
            "value": f"Knot {self.random.randrange(10**6)}",
        }
        step = {"action": "adjust", "field": "hits", "by": -1}
        return seat, {**self.random.choice([words, step]), "character": self.heroes[seat]}

    async def attack(self, seat):
        """By whoever is up. The GM plays the foes."""
        actor = next(self.turns)
        seat, targets = (
            (0, self.refs) if actor in self.foes else (self.refs.index(actor), self.foes)
        )
        choices = {"target": self.random.choice(targets)}
        return seat, {"action": "move", "move": "attack", "actor": actor, "choices": choices}

    async def token_move(self, seat):
        token = {"board": self.board, "ref": self.refs[seat]}
        for _ in range(DRAGS):
            x, y = self.random.randrange(500), self.random.randrange(500)
            await self.pages[seat].send(gesture="drag", **token, at=[x, y])
            await asyncio.sleep(DRAG_PACE)
        return seat, {"action": "move_token", **token, "x": x, "y": y}


async def lay_tables(number):
    tables = [Table(*each) for each in seat(number)]
    await asyncio.gather(*(table.lay() for table in tables))
    return tables


@asynccontextmanager
async def sitting(servers, tables):
    try:
        for first in range(0, len(tables), AT_ONCE):
            await asyncio.gather(*(t.connect(servers) for t in tables[first : first + AT_ONCE]))
        yield
    finally:
        await asyncio.gather(*(page.socket.close() for table in tables for page in table.pages))
