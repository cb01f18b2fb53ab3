from collections.abc import Iterator

from pydantic import Field

from rules.fields import Values
from sessions.files.records import Number, Record, Short
from sessions.files.sides import Export, Import
from sessions.plumbing.moments import Moment


class SessionLine(Record):
    line = "session"
    most = 10000
    carries = ("GameSession",)

    id: Number
    number: Number
    first_seq: Number
    started: Moment
    came: list[Short] = Field(max_length=1000)
    last_seq: Number | None = None
    recap: str | None = Field(None, max_length=1_000_000)

    @classmethod
    def export(cls, out: Export) -> Iterator[Values]:
        for each in out.campaign.game_sessions.filter(values__has_key="number").order_by("pk"):
            yield {"id": out.numbers.add("session", each.pk), **each.values}

    def store(self, into: Import) -> None:
        values = self.model_dump(exclude={"id"}, exclude_none=True)
        into.numbers.add("session", self.id, into.campaign.game_sessions.create(values=values).pk)
