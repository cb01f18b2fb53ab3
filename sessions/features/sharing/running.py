"""One run of a tunnel's program, from its start until it dies, hangs or is stopped."""

import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import IO, NamedTuple

from rules.errors import Refusal
from sessions.features.sharing import guard
from sessions.features.sharing.programs import Program

PATIENCE = 60.0  # seconds without a connection
CHECK_EVERY = 10.0
KEPT = 20_000  # characters of what it has said
STAMP = re.compile(r"^\d{4}-\S+ \w{3} ", re.M)
CHATTER = re.compile(r" INF | dest=")  # the second is a failed request, whose path may be a secret


class Sign(NamedTuple):
    address: str = ""
    set_up_link: str = ""


def run(program: Program, target: str, stopping: Event) -> Iterator[Sign]:
    """Returns once it is stopped. If it ends in any other way, a refusal says why."""
    if obstacle := program.obstacle():
        raise Refusal(obstacle)
    said, last, checked, connected = "", Sign(), time.monotonic(), time.monotonic()
    with started(program, target) as lines:
        while not stopping.is_set():
            with suppress(Empty):
                if (line := lines.get(timeout=0.2)) is None:
                    raise Refusal(f"{program.executable} has stopped. {last_words(said)}".strip())
                said = (said + line)[-KEPT:]
            if not last.address and (sign := sign_from(said, program)) != last:
                yield (last := sign)
                connected = time.monotonic()
            if (now := time.monotonic()) - checked >= CHECK_EVERY and not last.set_up_link:
                checked = now
                if not (trouble := program.trouble() if last.address else timed_out(said)):
                    connected = now
                elif now - connected >= PATIENCE:
                    raise Refusal(trouble)


def sign_from(said: str, program: Program) -> Sign:
    found = program.address.search(said)
    return Sign(address=found[1].lower()) if found else Sign(set_up_link=program.set_up_link(said))


def timed_out(said: str) -> str:
    return f"It did not connect in time. {last_words(said)}".strip()


def last_words(said: str) -> str:
    lines = [each for each in said.splitlines() if each.strip() and not CHATTER.search(each)]
    words = " ".join(STAMP.sub("", "\n".join(lines[-4:])).split())
    return f"It said: {words[-600:]}" if words else ""


@contextmanager
def started(program: Program, target: str) -> Iterator[SimpleQueue[str | None]]:
    """In a group of its own, or Ctrl+C would reach it first, and it would be started again."""
    process = subprocess.Popen(
        [sys.executable, "-I", guard.__file__, *program.command(target)],
        env=program.environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
    assert process.stdin
    lines = SimpleQueue[str | None]()
    Thread(target=pass_on, args=[process.stdout, lines], daemon=True).start()
    try:
        yield lines
    finally:
        process.stdin.close()
        process.wait()


def pass_on(output: IO[str], lines: SimpleQueue[str | None]) -> None:
    with output:
        for line in output:
            lines.put(line)
    lines.put(None)
