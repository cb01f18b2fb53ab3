"""Many tables at the pace of real play: how much of a core they take, and how long people wait."""

import asyncio
import gc
import time
from collections import defaultdict
from contextlib import ExitStack
from statistics import median, quantiles

from tests.bench.playing import A_MINUTE, lay_tables, sitting
from tests.bench.servers import cpu_seconds, resident_bytes, serving

A_SECOND = sum(A_MINUTE.values()) / 60
SETTLING = 10  # seconds of play that are not counted, while the first heartbeat and marks come


async def play(table, start, seconds, waits):
    """Actions come at random moments, but each waits for the one before it at its table."""
    random, moment = table.random, 0
    while (moment := moment + random.expovariate(A_SECOND)) < seconds:
        (kind,) = random.choices(list(A_MINUTE), list(A_MINUTE.values()))
        await asyncio.sleep(start + moment - time.monotonic())
        waits[kind].append(await table.do(kind))


async def spell(tables, seconds):
    waits, start = defaultdict(list), time.monotonic()
    await asyncio.gather(asyncio.sleep(seconds), *(play(t, start, seconds, waits) for t in tables))
    return waits


def in_ms(waits):
    cuts = quantiles(waits, n=100, method="inclusive")
    return ", ".join(f"{n * 1000:.0f}" for n in (median(waits), cuts[94], cuts[98], max(waits)))


async def measure(tables, seconds, processes, services=()):
    laid = await lay_tables(tables)
    with ExitStack() as stack:
        servers = [stack.enter_context(serving()) for _ in range(processes)]
        async with sitting(servers, laid):
            gc.freeze()  # or this process's own pauses would count as the server's
            await spell(laid, SETTLING)
            start, before = time.monotonic(), [cpu_seconds(s) for s in (*servers, *services)]
            waits = await spell(laid, seconds)
            took, after = time.monotonic() - start, [cpu_seconds(s) for s in (*servers, *services)]
            memory = sum(map(resident_bytes, servers))
    shares = [(then - first) / took for first, then in zip(before, after, strict=True)]
    ours, every = sum(shares[:processes]), [wait for each in waits.values() for wait in each]
    pace = len(every) / took  # less than was asked for, if the server could not keep up
    yield f"{tables} tables", f"{pace:.0f} actions a second"
    yield "Napkin's share of a core", f"{ours:.0%}"
    for service, share in zip(services, shares[processes:], strict=True):
        yield f"{type(service).__name__}'s share", f"{share:.0%}"
    yield "Tables that would fill a core", round(pace / A_SECOND / sum(shares))
    yield "Napkin's memory, MB", round(memory / 1e6)
    yield "Until all six have it: median, 95%, 99%, slowest, ms", in_ms(every)
    for kind in A_MINUTE:
        if len(waits[kind]) > 1:
            yield f"The same for each {kind}", in_ms(waits[kind])
