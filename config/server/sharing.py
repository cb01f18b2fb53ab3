"""The tunnel, as the host's terminal sees it."""

import io
import sys
import time

import segno

from rules.errors import Refusal
from sessions.features.sharing.tunnel import Status, tunnel


def begin(program: str) -> None:
    try:
        tunnel.start(program)
    except Refusal as refusal:
        sys.exit(str(refusal))
    print("Starting the tunnel.", flush=True)


def wait() -> None:
    """Until it is up, if one was asked for."""
    link = ""
    while (status := tunnel.status).stage == "starting":
        if status.set_up_link != link:
            link = status.set_up_link
            print(f"Waiting for you to turn Funnel on at {link}", flush=True)
        time.sleep(0.05)
    if status.stage == "failed":
        sys.exit(f"The tunnel did not start. {status.trouble}")


def report(status: Status) -> None:
    if status.stage == "up":
        moved = "The address has changed, so send a new invite.\n" if tunnel.has_moved else ""
        print(moved + announcement(status.address), flush=True)
    elif status.stage == "down":
        print(f"The tunnel is down, and will be started again. {status.trouble}", flush=True)
    elif status.stage == "off":
        print("Napkin is no longer shared.", flush=True)


def announcement(address: str) -> str:
    code = io.StringIO()
    if sys.stdout.encoding.lower().startswith("utf"):  # it is drawn in blocks
        segno.make_qr(address).terminal(code, compact=True, border=2)
    return f"{code.getvalue()}Friends anywhere reach it at {address}"
