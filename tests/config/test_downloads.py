"""Big answers over slow lines, on a server that counts its minutes in fractions of a second."""

import socket
import time

import psutil
import pytest

from tests.config.helpers import succeeds
from tests.server import Server
from tests.services import wait_for

# Python runs a `sitecustomize` before any program.
HURRYING = """
from config.server import requests
requests.IDLE, requests.STALLED = 0.3, 2
"""
SIZE = 14_000_000


@pytest.fixture(scope="module")
def hurried(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hurried")
    server = Server(folder, PYTHONPATH=str(folder))
    succeeds(server, "shell", "-c", "from config import prepare; prepare.collect_static()")
    (static,) = folder.glob("data/static/*")
    (static / "big.bin").write_bytes(b"~" * SIZE)
    server.path = f"/static/{static.name}/big.bin"
    (folder / "sitecustomize.py").write_text(HURRYING)
    with server:
        yield server


@pytest.fixture(params=["keep-alive", "close"])
def download(hurried, request):
    with socket.socket() as line:
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
        line.settimeout(30)
        line.connect(("127.0.0.1", hurried.port))
        head = f"GET {hurried.path} HTTP/1.1\r\nHost: localhost\r\nConnection: {request.param}"
        line.sendall(f"{head}\r\n\r\n".encode())
        yield line


def test_a_slow_download_arrives_whole_and_its_idle_connection_is_then_closed(download):
    received = 0
    while piece := download.recv(65536):
        received += piece.count(b"~")
        time.sleep(len(piece) / 4_000_000)
    assert received == SIZE


def test_a_download_that_nobody_reads_is_given_up(hurried, download):
    download.recv(1)
    address, napkin = download.getsockname(), psutil.Process(hurried.process.pid)
    wait_for(lambda: address not in [each.raddr for each in napkin.net_connections()], seconds=20)
