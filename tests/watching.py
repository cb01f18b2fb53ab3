"""Napkin outlives most faults, so a test that only reads a page might not notice one.

Any error fails the test in which it happens: one that is logged here or by a real server, such
as a 500, a broken panel or an undefined template variable, and one in a browser's console.
A test that causes one on purpose says so: `@pytest.mark.causes_errors("a regular expression")`.
"""

import logging
import re

import pytest

from tests.server import Server


@pytest.fixture(autouse=True)
def errors(request, caplog):
    """A list, to which other fixtures add."""
    found = []
    yield found
    records = caplog.get_records("setup") + caplog.get_records("call")
    found += [caplog.handler.format(each) for each in records if each.levelno >= logging.ERROR]
    found += Server.new_errors()
    meant = [each for mark in request.node.iter_markers("causes_errors") for each in mark.args]
    if unmeant := {error for error in found if not any(re.search(m, error) for m in meant)}:
        pytest.fail("\n".join(sorted(unmeant)), pytrace=False)
