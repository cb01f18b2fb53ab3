"""Disks list a folder's files in different orders, and Napkin must start on each."""

import re
from urllib.parse import urljoin

import httpx
import pytest

from tests.server import Server

# Python runs a `sitecustomize` before any program.
REORDERING = """
import os, zlib

real = os.scandir

class Listing(list):
    def __enter__(self): return self
    def __exit__(self, *error): pass
    def __iter__(self): return self
    def __next__(self):
        if not self: raise StopIteration
        return self.pop(0)
    def close(self): pass

def scandir(*path):
    with real(*path) as entries:
        return Listing(sorted(entries, key=lambda entry: {key}))

os.scandir = scandir
"""
ORDERS = {
    "by name": "entry.name",
    "backwards": "[-byte for byte in os.fsencode(entry.name)]",
    **{f"hash {n}": f"zlib.crc32(os.fsencode(entry.name)[::-1], {n})" for n in (1, 2)},
}
IMPORT = re.compile(r"""(?:from|import)\s*\(?"(\.[^"]+)\"""")


@pytest.mark.parametrize("order", ORDERS)
def test_every_script_is_served_for_good_whatever_the_order(tmp_path, order):
    (tmp_path / "sitecustomize.py").write_text(REORDERING.format(key=ORDERS[order]))
    with Server(tmp_path, PYTHONPATH=str(tmp_path)) as server, httpx.Client() as browser:
        page = browser.get(f"{server.url}/sign-in/").text
        first = urljoin(server.url, re.search(r'src="(\S+page\.js)"', page)[1])
        waiting, served = [first, urljoin(first, "table/main.js")], set()
        while waiting:
            served.add(address := waiting.pop())
            script = browser.get(address).raise_for_status()
            assert "immutable" in script.headers["Cache-Control"]
            waiting += {urljoin(address, name) for name in IMPORT.findall(script.text)} - served
    assert urljoin(first, "board/ink.js") in served
