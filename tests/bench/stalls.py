"""How long one table waits for its rolls while another has the server do something slow."""

import asyncio
import gc
import sys
import time
from statistics import median

from tests.bench import burdens
from tests.bench.browsers import Browsers
from tests.bench.servers import serving
from tests.bench.tables import seat, sitting

GAP = 0.005  # seconds, so that a roll meets any stall near its start


async def row(table, name, work, *args):
    gc.collect()
    gc.freeze()  # this process's own pauses would be counted too
    done, waits = asyncio.create_task(asyncio.to_thread(work, *args)), []
    while not done.done():
        waits.append(await asyncio.sleep(GAP, await table.roll()) * 1000)
    await done
    return name, len(waits), f"{median(waits):.1f}", f"{max(waits):.1f}"


async def measure():
    sys.setswitchinterval(0.0002)  # as would its waits for the other table's browsers
    yield "At another table", "Rolls", "Median, ms", "Slowest"
    with serving() as server:
        async with sitting(server, seat(1)) as (table,):
            yield await row(table, "Nothing", time.sleep, 3)
            for burden in burdens.ALL:
                cases = burden()
                with Browsers(server, await asyncio.to_thread(next, cases)) as via:
                    for name, work in cases:
                        yield await row(table, name, work, via)
