"""A file's log entries, stored a few at a time."""

from typing import cast

from django.db.models import Model

from rules.errors import Refusal
from rules.fields import Values
from sessions import log
from sessions.features.transfer.file import entries, records
from sessions.features.transfer.file.numbering import Numbering
from sessions.models import Campaign, Event
from sessions.plumbing.database import taking_turns
from sessions.plumbing.sql import insert

AT_ONCE = 30_000  # characters in one transaction, which another table's roll may have to wait for


class Rows:
    """Many of one model, stored a few at a time."""

    def __init__(self) -> None:
        self.waiting: list[Model] = []
        self.size = 0

    def add(self, row: Model, size: int) -> None:
        self.waiting.append(row)
        self.size += size
        if self.size > AT_ONCE:
            self.flush()

    def flush(self) -> None:
        with taking_turns():
            insert(self.waiting)
        self.waiting, self.size = [], 0


class LogStore:
    def __init__(self, campaign: Campaign, numbers: Numbering) -> None:
        self.campaign, self.numbers = campaign, numbers
        self.rows, self.last_seq = Rows(), 0

    def add(self, record: records.Entry, size: int) -> None:
        if record.seq <= self.last_seq:
            raise Refusal(f"Entry {record.seq} comes after entry {self.last_seq}.")
        self.rows.add(self.event(record), size)
        self.last_seq = record.seq

    def event(self, record: records.Entry) -> Event:
        parts = cast(list[Values], [record.data, record.secret or {}])
        entries.renumber(parts, self.numbers.get)
        return Event(
            campaign_id=self.campaign.pk,
            seq=record.seq,
            actor_id=parts[0].get("by", {}).get("id") or None,
            at=record.at,
            kind=record.kind,
            data=record.data,
            audience=self.numbers.players(record.audience),
            secret=record.secret,
            keepers=self.numbers.players(record.keepers),
            words=log.words(parts),
        )
