"""When Python looks for garbage.

A full collection stops all play while it visits every table's mirror: for seconds, with hundreds.
Python would start one whenever enough parts have been drawn again, though those leave no garbage.
"""

import asyncio
import gc
import sys
from collections.abc import Callable

YOUNG = 10_000  # objects. With fewer, an action would meet several collections
MIDDLING = 3  # young collections to one of the next kind, which so stays short
NEVER = 2**31 - 1
EVERY = 30  # seconds
# So many sockets, with their tables in fights, take as much memory as a server with none.
# Were it more, tables that open would look like garbage, just when there are most to visit.
BARE_SERVER = 100
GROWTH = 1.5


class Collector:
    """Collects everything only when the memory for each socket has grown by half."""

    def __init__(self, count_sockets: Callable[[], int]) -> None:
        self.count_sockets = count_sockets
        self.usual = self.weight()

    def weight(self) -> float:
        return sys.getallocatedblocks() / (BARE_SERVER + self.count_sockets())

    def attend(self) -> None:
        if self.weight() > self.usual * GROWTH:
            gc.collect()
            self.usual = self.weight()

    def keep_attending(self) -> None:
        self.attend()
        asyncio.get_running_loop().call_later(EVERY, self.keep_attending)


def start(count_sockets: Callable[[], int]) -> None:
    gc.freeze()  # all that is loaded by now is here to stay
    gc.set_threshold(YOUNG, MIDDLING, NEVER)
    gc.enable()
    Collector(count_sockets).keep_attending()
