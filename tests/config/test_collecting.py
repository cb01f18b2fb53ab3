import gc
import sys
import weakref

import pytest

from config.server.collecting import BARE_SERVER, Collector


class Circle:
    def __init__(self, blocks):
        self.itself, self.held = self, [object() for _ in range(blocks)]


@pytest.fixture(autouse=True)
def no_other_collections():
    gc.disable()
    yield
    gc.enable()


def test_garbage_is_collected_once_it_has_piled_up_and_not_before():
    collector = Collector(lambda: 0)
    little = weakref.ref(Circle(1000))
    collector.attend()
    assert little()
    much = weakref.ref(Circle(sys.getallocatedblocks()))
    collector.attend()
    assert (little(), much()) == (None, None)


def test_memory_that_grows_with_the_sockets_starts_no_collection():
    sockets = 0
    collector = Collector(lambda: sockets)
    much = weakref.ref(Circle(sys.getallocatedblocks()))
    sockets = BARE_SERVER
    collector.attend()
    assert much()
