"""One transaction for many actions. Nothing is remembered from one batch to the next."""

from collections.abc import Sequence
from concurrent.futures import Future
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from rules.errors import Refusal
from sessions import log
from sessions.errors import NotFound
from sessions.log.facts import Played
from sessions.models import Campaign, Change, Event, FightRecord, Pending
from sessions.plumbing.sql import Lookup, insert, new_row
from sessions.state import long_texts
from sessions.state.refs import kind_of
from sessions.state.roster import NO_SEAT, rosters
from sessions.state.table import Table
from sessions.state.topics import PENDING, SEATS
from sessions.state.unit_of_work import UnitOfWork, unit_of
from sessions.writing import pending
from sessions.writing.action import Action, Entry, Signal
from sessions.writing.resuming import lapsed, questions_to_others, review

Outcome = Event | Refusal

TURNS = (Campaign.kind, FightRecord.kind)  # the kinds of thing that say whose turn it is
used_keys = Lookup(Event.objects.values_list("pk"), "actor", "key")


class Job(NamedTuple):
    player_id: int
    campaign_id: int
    action: Action
    future: Future[Event]


class Commit(NamedTuple):
    """An event, with all else that an open page needs in order to follow it."""

    event: Event
    changes: Sequence[Change] = ()
    signals: Sequence[Signal] | None = None  # None if they were not heard


@transaction.atomic(durable=True)
def commit(jobs: list[Job]) -> tuple[list[Outcome], list[Commit]]:
    """What came of each job, and what is new."""
    batch = Batch(jobs)
    outcomes = [batch.attempt(job) for job in jobs]
    batch.flush()
    return outcomes, batch.commits


class Batch:
    def __init__(self, jobs: list[Job]) -> None:
        campaign_ids = {job.campaign_id for job in jobs}
        Campaign.objects.lock(*campaign_ids)
        self.rosters = rosters(campaign_ids)
        used = [pk for (pk,) in used_keys([(job.player_id, job.action.key) for job in jobs])]
        self.by_key = (
            {(e.actor_id, e.key): e for e in Event.objects.in_bulk(used).values()} if used else {}
        )
        self.commits: list[Commit] = []
        self.flushed = 0

    def attempt(self, job: Job) -> Outcome:
        try:
            table = self.admit(job)
            return self.repeat(job) or self.run(job.action, table)
        except Refusal as refusal:
            return refusal

    def admit(self, job: Job) -> Table:
        if (roster := self.rosters.get(job.campaign_id)) is None or roster.campaign.is_deleted:
            raise NotFound(NO_SEAT)
        return Table(roster, job.action.performer(roster, job.player_id), UnitOfWork())

    def repeat(self, job: Job) -> Event | None:
        event = self.by_key.get((job.player_id, job.action.key))
        if event and event.campaign_id != job.campaign_id:
            raise Refusal("You have used that key in another campaign.", "key")
        return event

    def run(self, action: Action, table: Table) -> Event:
        if action.right:
            table.roster.require(table.me.id, action.right)
        if table.campaign.is_archived and not action.works_archived:
            raise Refusal("This campaign is archived. Its owner can bring it back.")
        if action.needs_savepoint:
            self.flush()  # it may look for an event of this same batch
        # Now, before it can pass the telling on.
        was_referee = action.needs_savepoint and table.is_referee
        try:
            entry = pending.attempt(action, table)
        except Refusal:
            if action.needs_savepoint:
                self.reload(table)
            raise
        changes = unit_of(table).save()
        waiting = in_doubt(table, entry, changes)
        dropped = [row for row in waiting if not review(table, row)]
        if waiting:
            entry = entry._replace(touches=[*entry.touches, PENDING])
        if changes and entry.undoable:
            entry = entry.saying(undoable=True, as_referee=was_referee)
        event = self.record(table, entry, changes, None if action.is_anonymous else action.key)
        for row in dropped:
            self.record(table, lapsed(table, row, row.asked_id), [], key=None)
        return event

    def flush(self) -> None:
        insert([each.event for each in self.commits[self.flushed :]])
        self.flushed = len(self.commits)

    def reload(self, table: Table) -> None:
        """The database has rolled a refused action back. Do the same for what is in memory."""
        roster = self.rosters[table.campaign.pk] = rosters([table.campaign.pk])[table.campaign.pk]
        roster.last_seq = table.roster.last_seq

    def record(self, table: Table, entry: Entry, changes: list[Change], key: str | None) -> Event:
        """With no key, it is nobody's."""
        table.roster.last_seq += 1
        if key is not None and not entry.fact.by:
            entry = entry.saying(by=table.me._asdict())
        event = event_of(entry, table, key)
        if key is not None:
            self.by_key[table.me.id, key] = event
        for change in changes:
            change.campaign_id, change.seq, change.at = event.campaign_id, event.seq, event.at
            change.actor_id, change.undone = event.actor_id, entry.reverts
        insert([long_texts.shortened(each) for each in changes])
        self.commits.append(Commit(event, changes, entry.signals))
        return event


def in_doubt(table: Table, entry: Entry, changes: list[Change]) -> list[Pending]:
    """The questions that may no longer apply, now that this has been done."""
    if SEATS in entry.touches or any(kind_of(change.thing) in TURNS for change in changes):
        return questions_to_others(table)
    if changes and isinstance(entry.fact, Played):  # such as conceding, in place of defending
        return [row for row in questions_to_others(table) if row.asked_id == table.me.id]
    return []


def event_of(entry: Entry, table: Table, key: str | None) -> Event:
    event = new_row(
        Event,
        campaign_id=table.campaign.pk,
        seq=table.roster.last_seq,
        actor_id=None if key is None else table.me.id,
        key=key,
        at=timezone.now(),
        kind=entry.fact.kind,
        audience=entry.audience,
        keepers=entry.keepers,
        result=entry.result,
        replay=entry.replay,
        quiet=entry.quiet,
        touched=" ".join(sorted(set(entry.touches))),
    )
    log.write(event, entry.fact.as_data(), entry.secret.as_data() if entry.secret else {})
    return event
