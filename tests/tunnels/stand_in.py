"""Stands in for `cloudflared` or `tailscale`, saying what each one's source says that it does.

A file called `mode` in its folder makes it misbehave. It serves HTTPS on loopback, and so its
address has a port, which a real one's has not.
"""

import json
import os
import signal
import sys
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

from tests.proxy import https_proxy
from tests.services import free_port

NAME, FOLDER, ARGUMENTS = sys.argv[1], Path(sys.argv[2]), sys.argv[3:]
SET_UP = "\nFunnel is not enabled on your tailnet.\nTo enable, visit:\n\n         {}\n"
LINK = "https://login.tailscale.com/f/funnel?node=abc123"


def mode():
    with suppress(FileNotFoundError):
        return (FOLDER / "mode").read_text()
    return ""


def option(name):
    return ARGUMENTS[ARGUMENTS.index(name) + 1]


def log(level, text):
    print(f"2027-01-02T19:00:00Z {level} {text}", file=sys.stderr, flush=True)


class Metrics(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(503 if mode() == "forgotten" else 200)
        self.end_headers()

    def log_message(self, *details):
        pass


def cloudflared():
    assert (ARGUMENTS[0], Path(option("--config")).read_text().strip()) == ("tunnel", "{}")
    assert "--no-autoupdate" in ARGUMENTS
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # for its grace period
    log("INF", "Use is subject to the terms (https://www.cloudflare.com/website-terms/)")
    log("INF", "Requesting new quick Tunnel on trycloudflare.com...")
    if mode() == "offline":
        sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": EOF')
    metrics = HTTPServer(("127.0.0.1", int(option("--metrics").split(":")[1])), Metrics)
    threading.Thread(target=metrics.serve_forever, daemon=True).start()
    port = free_port()
    log("INF", "|  Your quick Tunnel has been created! Visit it at (it may take some time):  |")
    log("INF", f"|  https://words-{os.getpid()}.trycloudflare.com:{port}  |")
    while mode() == "blocked":
        log("ERR", 'Failed to dial a quic connection error="timeout: no recent network activity"')
        time.sleep(0.2)
    with https_proxy(port, int(option("--url").split(":")[2]), keeps_host=True, forwards=True):
        log("INF", "Registered tunnel connection connIndex=0 protocol=quic")
        time.sleep(600)


def tailscale():
    if mode() == "refused":
        print(SET_UP.format(LINK))
        return
    if mode() == "not enabled":
        print(SET_UP.format(LINK), flush=True)
        while mode():
            time.sleep(0.05)
        print("Success.")
    (upstream,) = ARGUMENTS[1:]
    port = int((FOLDER / "port").read_text())
    with https_proxy(port, int(upstream), keeps_host=True, forwards=True):
        print(f"Available on the internet:\n\nhttps://laptop.tail1234.ts.net:{port}/")
        print(f"|-- proxy http://127.0.0.1:{upstream}\n\nPress Ctrl+C to exit.", flush=True)
        time.sleep(600)


if ARGUMENTS == ["status", "--json"]:
    print(json.dumps({"BackendState": "NeedsLogin" if mode() == "signed out" else "Running"}))
else:
    with (FOLDER / "started").open("a") as started:
        print(os.getpid(), file=started)
    {"cloudflared": cloudflared, "tailscale": tailscale}[NAME]()
