import asyncio
import gc
import sys
import time
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

from config.server import collecting


@pytest.mark.parametrize(
    ("growth", "is_busy", "is_collected"),
    [(1.1, False, False), (1.5, False, True), (1.5, True, False), (3, True, True)],
)
def test_old_garbage_waits_for_an_idle_moment_unless_there_is_much(
    growth, is_busy, is_collected, monkeypatch
):
    monkeypatch.setattr(collecting, "LEEWAY", sys.getallocatedblocks() // 3)

    def garbage():
        pass

    garbage.itself, kept = garbage, weakref.ref(garbage)
    gc.collect()  # which makes it old
    del garbage

    async def attend():
        collecting.attend(int(sys.getallocatedblocks() / growth), time.process_time() - is_busy)

    with ThreadPoolExecutor() as thread:
        thread.submit(asyncio.run, attend()).result()
    assert (kept() is None) == is_collected
