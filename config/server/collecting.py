"""When Python looks for garbage among its old objects. Every table waits while it does.

Left to itself, it looks just as many have been made, which is in the middle of a large action.
"""

import asyncio
import gc
import sys
import time

EVERY = 2  # seconds
IDLE = 0.05  # of a core
GROWTH = 1.25  # of memory, since it last looked
LEEWAY = 2_000_000  # blocks, or about 200 MB, which a busy server may take beyond that
NEVER = 2**30


def start() -> None:
    # All that is loaded by now is here to stay, so the collector need never look at it.
    gc.freeze()
    gc.set_threshold(10_000, 2, NEVER)  # with fewer, an action would meet several collections
    gc.enable()
    attend(sys.getallocatedblocks(), time.process_time())


def attend(blocks: int, worked: float) -> None:
    """Given the memory in use after the last look, and the processor time at the last call."""
    is_busy = time.process_time() - worked > IDLE * EVERY
    if sys.getallocatedblocks() > blocks * GROWTH + (LEEWAY if is_busy else 0):
        gc.collect()
        blocks = sys.getallocatedblocks()
    asyncio.get_running_loop().call_later(EVERY, attend, blocks, time.process_time())
