"""Taking in a map, while its sender's page is told how far that has got."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from accounts.models import Player
from sessions.errors import TooFast
from sessions.features.board import tiling
from sessions.features.board.maps import Map
from sessions.features.pictures import uploads
from sessions.live import frames
from sessions.live.hub import hub
from sessions.plumbing import database

SECONDS = 300
PATIENCE = 30  # seconds behind another's map
PACE = 0.25  # seconds between two reports
CUTTING = 0.8  # of the whole job

cutting = threading.Lock()  # one at a time, which is what bounds the memory


def take_in(player: Player, campaign_id: int, data: bytes) -> tuple[Map, float | None]:
    """With how many squares wide it is, if its file says."""
    tiles: dict[tiling.Place, str] = {}
    with TemporaryDirectory(prefix="napkin-") as name:
        (source := (folder := Path(name)) / "upload").write_bytes(data)

        def report() -> None:
            with suppress(OSError, ValueError):  # there is no count until it has been read
                count = int((folder / tiling.COUNT).read_text())
                done = CUTTING * len(list(folder.glob("*.webp"))) + (1 - CUTTING) * len(tiles)
                hub.relay(campaign_id, frames.signal(prepared=done / count), [player.pk])

        with repeating(report):
            width, height, squares = cut(player, source, folder)
            places = tiling.places(width, height, tiling.depth_of(width, height))
            uploads.make_room(player, sum(tiling.file_of(folder, p).stat().st_size for p in places))
            for place in places:
                with database.taking_turns():
                    webp = tiling.file_of(folder, place).read_bytes()
                    tiles[place] = uploads.keep(player, webp).pk
    return Map(width, height, tiles), squares


def cut(player: Player, source: Path, folder: Path) -> tiling.Cut:
    database.release()
    if not cutting.acquire(timeout=PATIENCE):
        raise TooFast("The server is preparing other maps. Try again in a minute.")
    try:
        return uploads.decode(player, tiling.cut, source, folder, seconds=SECONDS)
    finally:
        cutting.release()


@contextmanager
def repeating(job: Callable[[], None]) -> Iterator[None]:
    ended = threading.Event()

    def repeat() -> None:
        while not ended.wait(PACE):
            job()

    threading.Thread(target=repeat, daemon=True).start()
    try:
        yield
    finally:
        ended.set()
