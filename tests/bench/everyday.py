"""What everything else costs, on a new campaign and on a large one."""

from collections import defaultdict
from functools import cache
from statistics import median

from tests.bench import doings
from tests.bench.browsers import Browsers
from tests.bench.campaigns import Party
from tests.bench.fight import timed
from tests.bench.servers import serving

TURNS, SLOW_TURNS = 15, 5  # the first of the slow ones starts a worker, and so may the second


@cache
def large_party():
    return Party(events=200_000, characters=200)


async def measure():
    new, large = Party(), large_party()
    costs = defaultdict(lambda: {new: [], large: []})
    with serving() as server, Browsers(server, new) as at_new, Browsers(server, large) as at_large:
        for doing in (*doings.EVERYDAY, *doings.SLOW):
            for turn in range(SLOW_TURNS if doing in doings.SLOW else TURNS):
                for via in (at_new, at_large):
                    for name, cost in timed(server, doing(via.party, via, turn)):
                        costs[name][via.party].append(cost)
    yield "Server CPU for", "New, ms", "Large, ms", "Ratio"
    for name, each in costs.items():
        on_new, on_large = median(each[new]), median(each[large])
        yield name, f"{on_new:.1f}", f"{on_large:.1f}", f"{on_large / on_new:.2f}"
