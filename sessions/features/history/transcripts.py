"""A stretch of the log as one Markdown file, with all that its reader may see and no more."""

import re
from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta
from itertools import groupby
from typing import Annotated, Self
from zoneinfo import ZoneInfo

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.dateformat import format as in_words
from pydantic import BaseModel, ConfigDict, Field

from rules.errors import Refusal
from rules.fields import Values
from rules.validation import as_refusal
from sessions import access, log
from sessions.features.history.transcribing import told
from sessions.models import Event
from sessions.plumbing.markdown import escape
from sessions.plumbing.moments import Moment
from sessions.plumbing.references import Number

MAX_ENTRIES = 50_000
REACHING = re.compile(r"^ *(```|~~~|#{1,2} )", re.M)
UNSIGNED = ("note", "edit", "plan")  # these name their own author


class Stretch(BaseModel):
    model_config = ConfigDict(validate_by_name=True)

    first: Annotated[Number, Field(alias="from")] = 0
    before: Number = 2**31 - 1
    since: Moment | None = None
    until: Moment | None = None
    zone: ZoneInfo = ZoneInfo("UTC")

    @classmethod
    def asked_for(cls, query: Mapping[str, object]) -> Self:
        with as_refusal("That stretch of the log"):
            return cls.model_validate({key: value for key, value in query.items() if value})

    def of(self, events: QuerySet[Event]) -> QuerySet[Event]:
        events = events.filter(seq__gte=self.first, seq__lt=self.before, quiet=False)
        events = events.filter(at__gte=self.since) if self.since else events
        if not self.until:
            return events
        minute = datetime.fromisoformat(self.until).replace(second=0, microsecond=0)
        return events.filter(at__lt=minute + timedelta(minutes=1))  # as entries show their time


def write(player_id: int, campaign_id: int, asked: Values) -> str:
    """Run in a worker."""
    table, stretch = access.table_of(player_id, campaign_id), Stretch.model_validate(asked)
    events = stretch.of(table.campaign.events.exclude(kind="help")).order_by("seq").defer("words")
    if events[MAX_ENTRIES:].exists():
        raise Refusal(f"A transcript holds {MAX_ENTRIES:,} entries. Choose a shorter stretch.")
    entries = log.visible(events.iterator(500), player_id)
    head = [f"# {escape(table.campaign.name)}", f"Times are in {escape(str(stretch.zone))}."]
    with timezone.override(stretch.zone):
        return "\n\n".join([*head, *by_day(entries)]) + "\n"


def by_day(entries: Iterator[log.View]) -> Iterator[str]:
    for day, some in groupby(entries, lambda each: timezone.localdate(each["at"])):
        yield f"## {in_words(day, 'l j F Y')}"
        for entry in some:
            # Two spaces keep a line break, which other programs would otherwise run together.
            lines = [*byline(entry), *contained(told(entry)).split("\n")]
            yield "\n".join(line and f"{line}  " for line in lines).rstrip()


def contained(text: str) -> str:
    """In a quote, an open block of code ends with its entry, and a heading outranks no day."""
    return re.sub("^", "> ", text, flags=re.M) if REACHING.search(text) else text


def byline(entry: log.View) -> list[str]:
    if entry["kind"] in (*UNSIGNED, "heading") or not (by := entry.get("by")):
        return []
    name = escape(by["name"])
    who = f"**{escape(entry['voice'])}** ({name})" if entry.get("voice") else f"**{name}**"
    return [f"{who} · {timezone.localtime(entry['at']):%H:%M}"]
