from collections.abc import Callable, Iterator, Sequence
from typing import Annotated

from pydantic import Field, JsonValue

from rules.errors import Refusal
from rules.fields import Values
from rules.validation import printable
from sessions import log
from sessions.files.numbering import Numbering
from sessions.files.records import Number, Players, Record
from sessions.files.sides import Export, Import
from sessions.log.facts import kinds
from sessions.models import Event
from sessions.plumbing.moments import Moment
from sheets import nesting

# What is read later of an entry that has the first.
NEEDS = {"mode": ["by"], "scene": ["title", "text", "teller"]}


class EntryLine(Record):
    line = "entry"
    most = 2000000
    is_last = True
    carries = ("Event",)

    seq: Annotated[Number, Field(ge=1)]
    at: Moment
    kind: str
    data: dict[str, JsonValue]
    audience: Players | None = None
    secret: dict[str, JsonValue] | None = None
    keepers: Players | None = None

    @classmethod
    def export(cls, out: Export) -> Iterator[Values]:
        me = out.table.me.id
        events = out.campaign.events.filter(quiet=False, seq__lte=out.table.roster.last_seq)
        for event in events.order_by("seq").defer("words").iterator(500):
            if log.is_for(event, me):
                yield exported(event, out)

    def store(self, into: Import) -> None:
        if self.seq <= into.last_seq:
            raise Refusal(f"Entry {self.seq} comes after entry {into.last_seq}.")
        into.last_seq = self.seq
        self.check()
        public, secret = carried(self.kind, [self.data, self.secret or {}], into.numbers)
        swap_pictures([public, secret], into.digest)
        event = Event(
            campaign_id=into.campaign.pk,
            seq=self.seq,
            actor_id=(public.get("by") or {}).get("id") or None,
            at=self.at,
            kind=self.kind,
            audience=into.numbers.players(self.audience),
            keepers=into.numbers.players(self.keepers),
        )
        log.write(event, public, secret)
        into.add(event)

    def check(self) -> None:
        if (kind := kinds().get(self.kind)) is None or kind.is_quiet:
            raise Refusal(f"There is no such kind of entry as “{printable(self.kind)}”.")
        said = {key for part in (self.data, self.secret or {}) for key in part}
        if local := said & kind.local_fields():
            raise Refusal(f"An entry in a file can't have “{min(local)}”.")
        for key, needed in NEEDS.items():
            if key in said and not self.data.keys() >= set(needed):
                raise Refusal(f"An entry's “{key}” needs {', '.join(needed)}.")


def exported(event: Event, out: Export) -> Values:
    numbers = out.numbers
    public, secret = carried(event.kind, log.parts(event), numbers)
    audience, me = event.audience, out.table.me.id
    if not log.keeps_secret(event, me):
        if audience and "to" in secret:  # who else heard it is not theirs to know
            audience = [each for each in audience if each in (event.actor_id, me)]
        secret = {}
    swap_pictures([public, secret], out.picture)
    line = {"seq": event.seq, "at": event.at.isoformat(), "kind": event.kind, "data": public}
    if audience is not None:
        line["audience"] = numbers.players(audience)
    if secret:
        line |= {"secret": secret, "keepers": numbers.players(event.keepers)}
    return line


def swap_pictures(parts: Sequence[Values], other: Callable[[str], object]) -> None:
    for part in parts:
        if part.get("picture"):
            part["picture"] = str(other(part["picture"]))


def carried(kind_name: str, parts: Sequence[Values], numbers: Numbering) -> list[Values]:
    """For the other side. Both ways use this, so whatever goes out can come in."""
    kind = kinds()[kind_name]
    asked = kind.model_validate(parts[0]).as_data().get("asked", ()) if "asked" in parts[0] else ()
    places = {each["id"]: place for place, each in enumerate(asked, 1)}

    def renumber(of: str, old: int) -> int:
        return places.get(old, 0) if of == "asked" else numbers.follow(of, old)

    if left := [each for each in places if each not in parts[0].get("answered", ())]:
        parts = [parts[0] | {"called_off": left}, *parts[1:]]  # waiting rolls stay behind
    facts = (part and kind.model_validate(part, context=renumber).as_data() for part in parts)
    return [nesting.without(fact, kind.local_fields()) for fact in facts]
