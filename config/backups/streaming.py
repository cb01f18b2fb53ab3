"""A backup that is sent as it is made. It starts at once, and needs no room on the disk."""

import asyncio
import io
from collections.abc import AsyncIterator
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from config.backups import archive
from sessions.plumbing import db_worker, worker

PIECE = 256 * 1024


async def pieces() -> AsyncIterator[bytes]:
    """If its process dies, this raises, and the browser sees a failed download."""
    context = await asyncio.to_thread(worker.context)
    ours, theirs = context.Pipe(duplex=False)
    run, *arguments = db_worker.job(f"{__name__}.send", theirs)
    process = context.Process(target=run, args=arguments, daemon=True)
    with theirs:
        await asyncio.to_thread(process.start)
    try:
        while piece := await asyncio.to_thread(ours.recv_bytes):
            yield piece
    finally:
        process.kill()


def send(pipe: Connection) -> None:
    with suppress(BrokenPipeError, KeyboardInterrupt):  # the server has stopped
        with io.BufferedWriter(Outlet(pipe), PIECE) as output:
            archive.pour(output)
        pipe.send_bytes(b"")


class Outlet(io.RawIOBase):
    def __init__(self, pipe: Connection) -> None:
        self.pipe = pipe

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.pipe.send_bytes(data)
        return len(data)
