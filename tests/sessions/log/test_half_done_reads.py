"""A read that stops early closes its cursor itself. The garbage collector may be hours away."""

import gc
from inspect import GEN_SUSPENDED, getgeneratorstate
from types import GeneratorType

import pytest

from sessions.features.unread import news


@pytest.fixture
def uncollected():
    gc.collect()
    gc.disable()
    yield
    gc.enable()


def test_a_long_backlog_and_a_full_page_of_results_leave_no_cursor_open(gail, pat, uncollected):
    for n in range(news.MOST * 2 + 10):
        gail.say(f"Barrel {n}")
    assert len(news.unread(gail.campaign.pk, pat.id, 0)) == news.MOST
    assert "Barrel" in pat.page("search/", q="barrel", by=gail.id)
    pat.page()
    generators = [each for each in gc.get_objects() if type(each) is GeneratorType]
    reads = [each for each in generators if each.__name__ == "cursor_iter"]
    assert GEN_SUSPENDED not in map(getgeneratorstate, reads)
