"""The one way to change a campaign.

A single thread takes every action that is waiting and commits them together, so a busy server
syncs its disk once for many rolls. Nobody hears of an event before it is committed.
"""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from queue import SimpleQueue

from django.db import connection

from accounts.models import Player
from rules.errors import Refusal
from sessions import log
from sessions.errors import NotFound, NotStored, Unavailable
from sessions.models import Event
from sessions.plumbing import database, rate_limit
from sessions.state.mirror import Mirror
from sessions.state.roster import NO_SEAT, rosters
from sessions.writing.action import Action, InnerAction
from sessions.writing.batch import Commit, Job, Outcome, commit

logger = logging.getLogger(__name__)

LARGEST_BATCH = 200
STUCK_AFTER = 60  # seconds at one batch

listeners: list[Callable[[list[Commit]], None]] = []  # told of each batch, once it is stored

preparing = ThreadPoolExecutor(2, thread_name_prefix="preparing")


def perform(player: Player, campaign_id: int, action: Action) -> log.View:
    """Do it, wait until it is stored, and return the event as this player may see it."""
    event = submit(player.pk, campaign_id, action).result()
    return log.view(event, player.pk) or {"seq": event.seq}


def submit(player_id: int, campaign_id: int, action: Action) -> Future[Event]:
    if not isinstance(action, InnerAction):
        rate_limit.check(player_id)
    job = Job(player_id, campaign_id, action, Future())
    # Running already, so that a waiter who gives up cannot cancel it under the writer.
    job.future.set_running_or_notify_cancel()
    if action.is_slow:
        preparing.submit(prepare, job)
    else:
        thread.enqueue(job)
    return job.future


def prepare(job: Job) -> None:
    try:
        with closing(connection):
            if (roster := rosters([job.campaign_id]).get(job.campaign_id)) is None:
                raise NotFound(NO_SEAT)
            job.action.prepare(Mirror(roster).table(job.player_id))
    except Exception as error:
        job.future.set_exception(error)
    else:
        thread.enqueue(job)


class WritingThread:
    """Starts with the first job, and outlives any error."""

    def __init__(self) -> None:
        self.waiting: SimpleQueue[Job] = SimpleQueue()
        self.starting = threading.Lock()
        self.running: threading.Thread | None = None
        self.busy_since: float | None = None

    def enqueue(self, job: Job) -> None:
        with self.starting:
            if not (self.running and self.running.is_alive()):
                self.running = threading.Thread(target=self.work, name="writer", daemon=True)
                self.running.start()
        self.waiting.put(job)

    def is_stuck(self) -> bool:
        since = self.busy_since
        return since is not None and time.monotonic() - since > STUCK_AFTER

    def work(self) -> None:
        database.keep_own_connection()
        while True:
            jobs = [self.waiting.get()]
            while len(jobs) < LARGEST_BATCH and not self.waiting.empty():
                jobs.append(self.waiting.get())
            self.busy_since = time.monotonic()
            answer(jobs)
            self.busy_since = None


thread = WritingThread()


def answer(jobs: list[Job]) -> None:
    try:
        outcomes = write(jobs)
    except BaseException:
        logger.exception("The writer slipped")
        # Some may be stored. Sent again, their keys find their events.
        outcomes = [NotStored("The server slipped. Try again.") for _ in jobs]
    for job, outcome in zip(jobs, outcomes, strict=True):
        if isinstance(outcome, Refusal):
            job.future.set_exception(outcome)
        else:
            job.future.set_result(outcome)


def write(jobs: list[Job]) -> list[Outcome]:
    try:
        outcomes, commits = commit(jobs)
    except BaseException:
        database.reconnect()
        return write_singly(jobs)
    publish(commits)
    return outcomes


def write_singly(jobs: list[Job]) -> list[Outcome]:
    """After a batch has failed, so that only the culprit does.

    If it was committed after all, and only the answer lost, each key finds its event.
    """
    outcomes: list[Outcome] = []
    for job in jobs:
        try:
            (outcome,), commits = commit([job])
        except BaseException as error:
            database.reconnect()
            if database.is_outage(error):
                outcomes += [not_stored(error) for _ in jobs[len(outcomes) :]]
                break
            logger.exception("Could not perform %s", type(job.action).__name__)
            outcomes.append(Unavailable("The server slipped. Nothing was changed."))
        else:
            outcomes.append(outcome)
            publish(commits)
    return outcomes


def publish(commits: list[Commit]) -> None:
    try:
        for listener in listeners:
            listener(commits)
    except Exception:  # they are stored all the same, and the next heartbeat delivers them
        logger.exception("Could not announce what was stored")


def not_stored(error: BaseException) -> NotStored:
    logger.error("Could not store an action: %s", error)
    return NotStored(f"The server can't store that just now: {database.trouble(error)}.")
