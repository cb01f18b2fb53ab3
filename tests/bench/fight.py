"""What one action costs at a table of six in a fight, beside the floor."""

import time
from collections import defaultdict
from contextlib import ExitStack
from itertools import count
from statistics import fmean, median

from websockets.sync.client import connect

from tests.bench import doings
from tests.bench.browsers import Browsers
from tests.bench.campaigns import Party
from tests.bench.servers import Floor, cpu_seconds, serving
from tests.bench.tables import SEATS

ROUNDS, TURNS = 5, 20
PAUSE = 0.02  # seconds, so that each action finds the server idle, as at a real table
turns = count()


def timed(server, steps):
    before = cpu_seconds(server)
    for name in steps:
        time.sleep(PAUSE)
        after = cpu_seconds(server)
        yield name, (after - before) * 1000
        before = after


def one_round(server, doing, length=TURNS):
    """The mean, so that what happens only now and then counts too."""
    costs = defaultdict(list)
    for _ in range(length):
        for name, cost in timed(server, doing(next(turns))):
            costs[name].append(cost)
    return {name: fmean(each) for name, each in costs.items()}


def play(via):
    def doing(turn):
        yield from doings.actions(via.party, via, turn)
        yield from doings.board(via.party, via, turn)

    return doing


def relay(floor, stack):
    url = f"ws://127.0.0.1:{floor.port}/"
    sockets = [stack.enter_context(connect(url, proxy=None)) for _ in range(SEATS)]

    def doing(turn):
        sockets[turn % SEATS].send('{"action": "say", "text": "/r 2d6+1"}')
        for socket in sockets:
            socket.recv()
        yield "The floor"

    return doing


def beside_the_floor(party, doings):
    with serving() as napkin, serving(Floor) as floor, ExitStack() as stack:
        ours, bare = doings(stack.enter_context(Browsers(napkin, party))), relay(floor, stack)
        # In turns, so that both meet the same machine. The first round loads the templates.
        rounds = [one_round(floor, bare) | one_round(napkin, ours) for _ in range(ROUNDS + 1)][1:]
    yield "Server CPU for", "ms", "× floor (range)"
    for name in rounds[0]:
        ratios = [each[name] / each["The floor"] for each in rounds]
        spread = f"{median(ratios):.1f} ({min(ratios):.1f} to {max(ratios):.1f})"
        yield name, f"{median(each[name] for each in rounds):.2f}", spread


async def measure():
    for row in beside_the_floor(Party(), play):
        yield row
