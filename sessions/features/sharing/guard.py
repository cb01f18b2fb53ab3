"""Runs a program until this one's input is closed, as it is however the server ends.

It is a script of its own, so that not even a server that is killed leaves a tunnel open.
"""

import os
import subprocess
import sys
import threading
import time

GRACE = 1  # seconds. cloudflared would wait thirty for its sockets


def end_with_input(program: "subprocess.Popen[bytes]") -> None:
    os.read(sys.stdin.fileno(), 1)
    program.terminate()
    time.sleep(GRACE)
    program.kill()


if __name__ == "__main__":
    try:
        running = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
    except OSError as error:
        sys.exit(f"{sys.argv[1]} can't be run: {error.strerror}")
    threading.Thread(target=end_with_input, args=[running], daemon=True).start()
    sys.exit(running.wait())
