"""Lost pushes are in tests/sessions/test_live.py, and bad networks in tests/browser/."""

import json
import signal
from socket import SO_RCVBUF, SOL_SOCKET, create_connection

import psutil
import pytest
from django.db import OperationalError

from sessions.models import Event
from sessions.writing import batch, writer
from tests.faults.play import playing
from tests.faults.small_disk import OnASmallDisk
from tests.server import Server, close_code, numbers, until
from tests.services import wait_for
from tests.sheets.pictures.samples import PHOTO


def test_no_roll_is_lost_or_repeated_when_the_server_is_killed_or_stopped(tmp_path):
    with Server(tmp_path, NAPKIN_ACTIONS_PER_MINUTE="0") as server:
        gail, pat = server.bots("Gail", "Pat")
        with playing(gail.start(pat), pat) as play:
            server.stop(signal.SIGKILL)
            server.start()
            play.goes_on()
            with gail.socket(max_queue=None) as socket:
                assert server.stop(signal.SIGTERM) == 0
                assert close_code(socket) == 1012
            server.start()
    assert "Traceback" not in server.printed


def test_a_stop_keeps_how_far_each_has_read(tmp_path):
    with Server(tmp_path) as server:
        (gail,) = server.bots("Gail")
        seq = gail.start().say("Hello")["seq"]
        with gail.socket() as socket:
            socket.send(json.dumps({"read": seq}))
            socket.send(json.dumps({"action": "say", "text": "Goodbye", "key": "last"}))
            until(socket, "Goodbye")
    ask = (
        "from sessions.models import Seat; print(Seat.objects.exclude(read_to=None).get().read_to)"
    )
    assert server.run("shell", "-v", "0", "-c", ask).stdout.split() == [str(seq)]


def test_uploads_go_on_when_every_worker_has_been_killed(tmp_path):
    with Server(tmp_path) as server:
        (gail,) = server.bots("Gail")
        path = f"/api/characters/{gail.post('characters', game='badassery')['id']}/portrait"
        assert gail.http.put(path, content=PHOTO.read_bytes()).is_success
        for child in psutil.Process(server.process.pid).children():
            for worker in child.children():
                worker.kill()
        assert gail.http.put(path, content=PHOTO.read_bytes()).is_success
        assert server.is_up()


def test_a_client_that_stops_reading_is_dropped_and_holds_nobody_up(server):
    gail, pat = server.bots("Gail", "Pat")
    gail.start(pat)
    line = create_connection(("127.0.0.1", server.port))
    line.setsockopt(SOL_SOCKET, SO_RCVBUF, 4096)
    address, napkin = line.getsockname(), psutil.Process(server.process.pid)

    def is_dropped():
        for _ in range(10):
            seq = gail.say("/r 1000d6")["seq"] and gail.say("&" * 2000)["seq"]
            assert numbers(until(watcher, f'"at": {seq}'))[-1] == seq
        return address not in [each.raddr for each in napkin.net_connections()]

    with (
        pat.socket(sock=line, max_queue=1, close_timeout=0, compression=None),
        gail.socket() as watcher,
    ):
        wait_for(is_dropped, seconds=40)  # Daphne's own pings would take 50


@pytest.mark.causes_errors("Could not store", "Service Unavailable")
def test_a_full_disk_is_named_and_nothing_is_half_written(tmp_path):
    server = OnASmallDisk(tmp_path)
    (gail,) = server.bots("Gail")
    with server, gail.start().socket(max_queue=None) as socket:
        action = {"key": "k", "action": "make_character", "name": "Gorp", "at_random": True}
        gail.say("before")
        with server.full():
            socket.send(json.dumps(action))
            assert "its disk is full" in until(socket, "retry")[-1]
            for path, body in [
                (f"campaigns/{gail.campaign}/actions", action),
                ("campaigns", {"name": "Another", "game": "badassery"}),
            ]:
                response = gail.http.post(f"/api/{path}", json=body)
                assert response.status_code == 503
                assert "its disk is full" in response.json()["detail"]
            assert len(gail.events()) == 1
        made = gail.do(**action)
        assert (made["seq"], made["character"]) == (2, 1)


@pytest.mark.parametrize("failures", [1, 2])
@pytest.mark.causes_errors("Could not store", "Service Unavailable")
def test_a_commit_whose_answer_is_lost_is_not_applied_twice(pat, monkeypatch, failures):
    gorp, left = pat.make(hits=9, hits_max=9), [True] * failures

    def commit_unheard(jobs):
        result = batch.commit(jobs)
        if left and left.pop():
            raise OperationalError("server closed the connection unexpectedly")
        return result

    monkeypatch.setattr(writer, "commit", commit_unheard)
    action = {"key": "k", "action": "adjust", "character": gorp.pk, "field": "hits", "by": -2}
    path = f"/api/campaigns/{pat.campaign.pk}/actions"
    first, second = (pat.api.post(path, action, "application/json").json() for _ in range(2))
    assert first == second if failures == 1 else first["retry"]
    assert second["seq"] == Event.objects.get(key="k").seq
    gorp.refresh_from_db()
    assert gorp.values["hits"] == 7
