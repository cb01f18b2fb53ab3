"""Runs a program until this one's input is closed, as it is however the server ends.

It is a script of its own, so that not even a server that is killed leaves a tunnel open.
"""

import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress

GRACE = 1  # seconds. cloudflared would wait thirty for its sockets


def end(program: "subprocess.Popen[bytes]", by_force: bool) -> None:
    """With all that it has started, since what is on the PATH may be a script around it."""
    if sys.platform == "win32":
        program.terminate()
    else:
        with suppress(OSError):  # they have all gone
            os.killpg(program.pid, signal.SIGKILL if by_force else signal.SIGTERM)


def end_with_input(program: "subprocess.Popen[bytes]") -> None:
    os.read(sys.stdin.fileno(), 1)
    end(program, by_force=False)
    time.sleep(GRACE)
    end(program, by_force=True)


if __name__ == "__main__":
    try:
        running = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL, start_new_session=True)
    except OSError as error:
        sys.exit(f"{sys.argv[1]} can't be run: {error.strerror}")
    threading.Thread(target=end_with_input, args=[running], daemon=True).start()
    status = running.wait()
    end(running, by_force=True)
    sys.exit(status)
