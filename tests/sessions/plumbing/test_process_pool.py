import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import psutil
import pytest

from sessions.errors import Unavailable
from sessions.plumbing import process_pool
from tests.services import is_running, wait_for


def occupy(file):
    file.touch()
    while file.exists():
        time.sleep(0.01)


class SlowToLoad:
    def __reduce__(self):
        return time.sleep, (1,)


def test_a_job_is_killed_at_its_deadline_and_the_next_one_runs():
    with pytest.raises(process_pool.TookTooLong):
        process_pool.run(0.1, time.sleep, 60)
    assert process_pool.run(10, abs, -1) == 1


def test_loading_a_job_does_not_count_towards_its_deadline():
    assert process_pool.run(0.5, repr, SlowToLoad()) == "None"


def test_long_jobs_do_not_hold_up_brief_ones(tmp_path):
    files = [tmp_path / name for name in "ab"]
    with ThreadPoolExecutor() as pool:
        jobs = [pool.submit(process_pool.run, 60, occupy, file) for file in files]
        wait_for(lambda: all(map(Path.exists, files)))
        for file in files:
            process_pool.run(10, file.unlink)
        assert [job.result() for job in jobs] == [None, None]


def each_worker(seconds, job=os.getpid):
    return {process_pool.run(seconds, job) for _ in range(process_pool.WORKERS)}


@pytest.mark.parametrize("seconds", [10, 60], ids=["brief", "long"])
@pytest.mark.parametrize("pause", [0, 0.5], ids=["unnoticed", "noticed"])
def test_idle_workers_that_are_killed_are_replaced(seconds, pause):
    for pid in (killed := each_worker(seconds)):
        os.kill(pid, signal.SIGKILL)
    time.sleep(pause)
    assert len(each_worker(seconds) - killed) == process_pool.WORKERS


def test_a_fork_server_that_is_killed_is_replaced_and_its_workers_end():
    old, (parent,) = each_worker(10), each_worker(10, os.getppid)
    workers = [psutil.Process(pid) for pid in old]
    os.kill(parent, signal.SIGKILL)
    wait_for(lambda: each_worker(10).isdisjoint(old))
    wait_for(lambda: not any(map(is_running, workers)))


def test_a_worker_that_dies_at_its_job_spoils_no_other(tmp_path):
    with ThreadPoolExecutor() as pool:
        other = pool.submit(process_pool.run, 20, occupy, file := tmp_path / "busy")
        wait_for(file.exists)
        with pytest.raises(process_pool.TookTooLong):
            process_pool.run(10, signal.raise_signal, signal.SIGKILL)
        process_pool.run(10, file.unlink)
        assert other.result() is None


@pytest.mark.causes_errors("Could not start a worker", "Service Unavailable")
def test_the_health_check_fails_for_as_long_as_no_worker_can_start(gail, monkeypatch):
    monkeypatch.setattr(process_pool, "for_brief_jobs", process_pool.Crew())
    with monkeypatch.context() as patch:
        patch.setattr("sessions.plumbing.worker.end_with_server", partial(os._exit, 1))
        response = gail.browser.get("/healthz")
        assert (response.status_code, response.text) == (
            503,
            "Worker processes can't be started.\n",
        )
        with pytest.raises(Unavailable):
            process_pool.run(10, abs, -1)
    assert gail.browser.get("/healthz").status_code == 200
