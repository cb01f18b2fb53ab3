import json
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import timedelta

import psutil
import pytest
from django.utils import timezone
from websockets.exceptions import ConnectionClosed

from accounts.models import Player
from rules.errors import Refusal
from sessions.errors import TooFast
from sessions.features.pictures import uploads
from sessions.features.pictures.models import Upload
from sessions.features.portraits import portraits
from sessions.live.rooms import MAX_AT_A_TABLE
from sessions.plumbing import process_pool, rate_limit
from sheets.models import Picture
from sheets.pictures.process import NO_EDITS
from tests.cast import new_browser
from tests.config.helpers import raw
from tests.server import close_code, until
from tests.services import wait_for
from tests.sheets.pictures.samples import PHOTO

MB = 2**20


@pytest.fixture(scope="module")
def bot(server):
    return server.bots("Gail")[0].start()


def growth(server, work):
    """The most memory that the server took on while this was done."""
    process = psutil.Process(server.process.pid)
    sizes = [process.memory_info().rss]
    with ThreadPoolExecutor() as pool:
        job = pool.submit(work)
        while not job.done():
            sizes.append(process.memory_info().rss)
            time.sleep(0.005)
        job.result()
    return max(sizes) - sizes[0]


@pytest.mark.parametrize("path", ["/api/campaigns", "/api/characters/import"])
@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_huge_post_is_refused_and_takes_little_memory(server, path, is_chunked):
    header = "Transfer-Encoding: chunked" if is_chunked else f"Content-Length: {200 * MB}"
    chunk = b"100000\r\n" + bytes(MB) + b"\r\n" if is_chunked else bytes(MB)

    def post():
        answer = raw(server, f"POST {path} HTTP/1.1\r\n{header}", [chunk] * 200)
        assert answer == "" or " 413 " in answer

    assert growth(server, post) < 80 * MB
    assert server.is_up()


def test_only_pictures_and_files_may_be_big(server, bot):
    head = f"POST /api/campaigns?/import/ HTTP/1.1\r\nContent-Length: {2 * MB}"
    assert " 413 " in raw(server, head)
    assert bot.http.post("/api/characters/import", content=bytes(2 * MB)).status_code == 400


def test_uploads_that_are_under_way_share_a_limit(server):
    head = f"POST /api/characters/import HTTP/1.1\r\nContent-Length: {32 * MB}"
    with ExitStack() as lines:
        for _ in range(8):
            line = lines.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            line.sendall(f"{head}\r\n\r\n".encode() + bytes(31 * MB))
        assert " 429 " in raw(server, head)
    wait_for(lambda: " 401 " in raw(server, head, [bytes(32 * MB)]))


def test_an_oversize_message_closes_its_socket(bot):
    with bot.socket() as line:
        line.send("x" * (MB + 1))
        with pytest.raises(Exception, match=r"1009|no close frame"):
            until(line, "nothing says this")


@pytest.mark.parametrize("compression", [None, "deflate"])
def test_a_flood_of_messages_waits_in_the_network_and_all_are_answered(server, bot, compression):
    def flood():
        with bot.socket(max_queue=None, compression=compression) as line:
            for n in range(200):
                action = {"key": f"{compression} {n}", "action": "say", "text": "/r 200d6"}
                line.send(json.dumps(action) + " " * 900_000)
            until(line, f"{compression} 199")

    assert growth(server, flood) < 80 * MB


def test_a_socket_that_reads_nothing_is_dropped_and_others_play_on(bot):
    bot.start()
    with bot.socket(max_queue=1, compression=None) as stalled, bot.socket(max_queue=None) as line:
        for n in range(500):
            line.send(json.dumps({"key": f"big {n}", "action": "say", "text": "/r 200d6"}))
        until(line, "big 499")
        time.sleep(2.5)  # Daphne looks at its sockets every two seconds
        with pytest.raises(ConnectionClosed):
            until(stalled, '"at": 501}')
        assert until(line, f'"at": {bot.say("Still here")["seq"]}}}')


def test_a_player_has_only_so_many_sockets_at_a_table(bot):
    with ExitStack() as lines:
        bot.start()
        for _ in range(MAX_AT_A_TABLE):
            until(lines.enter_context(bot.socket(max_queue=None)), '"at"')
        assert close_code(lines.enter_context(bot.socket())) == 4429
    with bot.socket() as line:
        until(line, '"at"')


def test_a_player_has_only_so_many_uploads_at_once(gail, pat, monkeypatch):
    done = threading.Event()
    monkeypatch.setattr(process_pool, "run", lambda seconds, job: job())
    with ThreadPoolExecutor(uploads.MAX_AT_ONCE) as pool:
        try:
            for _ in range(uploads.MAX_AT_ONCE):
                pool.submit(uploads.decode, pat.player, done.wait)
            wait_for(lambda: uploads.under_way[pat.id] == uploads.MAX_AT_ONCE)
            with pytest.raises(TooFast, match="at once"):
                uploads.decode(pat.player, int)
            assert uploads.decode(gail.player, int) == 0
        finally:
            done.set()
    assert uploads.decode(pat.player, int) == 0


def test_pictures_fill_only_their_own_players_storage(gail, pat, settings, monkeypatch):
    monkeypatch.setattr(rate_limit, "paid_up", {})
    settings.PICTURE_MB, first, second = 1, b"a" * 600_000, b"b" * 600_000
    assert uploads.keep(pat.player, first) == uploads.keep(pat.player, first)
    with pytest.raises(Refusal, match="fill the 1 MB"):
        uploads.keep(pat.player, second)
    assert Picture.objects.count() == 1
    uploads.keep(gail.player, second)
    Upload.objects.update(at=timezone.now() - timedelta(days=2))
    rate_limit.paid_up.clear()
    assert uploads.keep(pat.player, second) == Picture.objects.get()  # the unused one made room


def test_tidying_keeps_every_picture_that_anything_mentions(pat):
    gorp = pat.make()
    earlier = portraits.replace(pat.player, gorp.pk, PHOTO.read_bytes(), NO_EDITS)
    worn = portraits.replace(pat.player, gorp.pk, PHOTO.read_bytes(), NO_EDITS, {"strokes": []})
    in_values, _ = (uploads.keep(pat.player, data) for data in (b"map", b"unused"))
    pat.make(anything={"deep": [f"/pictures/{in_values.pk}.webp"]})
    Upload.objects.update(at=timezone.now() - timedelta(days=2))
    recent = uploads.keep(pat.player, b"on its way")
    assert uploads.tidy() == 1
    assert set(Picture.objects.all()) == {earlier, worn, in_values, recent}


def test_an_invite_makes_only_so_many_guests_a_day(gail, monkeypatch):
    monkeypatch.setattr(rate_limit, "GUESTS_A_DAY", 2)
    answers = [new_browser().post(gail.campaign.invite_path, {"name": name}) for name in "ABC"]
    assert [answer.status_code for answer in answers] == [302, 302, 429]
    assert Player.objects.count() == 3


def test_a_key_that_no_database_could_store_is_refused(pat):
    with pytest.raises(Refusal, match="“key”"):
        pat.say("hi", key="\0")
