"""Reading the log. Pages, pushes, replays and the API all get events from `view`."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from django.db.models import F

from rules.errors import Refusal
from rules.fields import Values
from sessions.log.facts import Fact, Status, kinds
from sessions.models import Campaign, Event, WordList
from sessions.plumbing.sql import Finder, update
from sessions.plumbing.text import folded
from sessions.state.refs import id_of, kind_of
from sessions.state.table import Table

View = dict[str, Any]

NOBODY = 0  # a viewer who is in no audience and keeps no secret
PAGE = 60
API_PAGE = 200
STATUS = frozenset(Status.model_fields)
UNSEARCHED = {"again", "faces", "gm_title", "kind", "mode", "parts", "picture", "rerolls"}

by_number = Finder(Event.objects.all(), "campaign", "seq")


def view(event: Event, viewer_id: int) -> View | None:
    """As much of an event as this player may see."""
    if not is_for(event, viewer_id):
        return None
    public, secret = parts(event)
    seen = {"seq": event.seq, "kind": event.kind, "at": event.at, **public, **(event.result or {})}
    return seen | secret if keeps_secret(event, viewer_id) else seen


def fact(event: Event, viewer_id: int) -> Fact:
    """The same, as its kind's model, for one who is in its audience."""
    public, secret = parts(event)
    seen = public | secret if keeps_secret(event, viewer_id) else public
    return kinds()[event.kind].model_validate(seen)


def parts(event: Event) -> tuple[Values, Values]:
    """What it says to its audience, and what more to its keepers, with its status."""
    public, secret = event.data | (event.status or {}), event.secret or {}
    if event.keepers is not None and "answers" in public:
        return public, secret | {"answers": public.pop("answers")}
    return public, secret


def write(event: Event, public: Values, secret: Values) -> None:
    """The reverse of `parts`."""
    status = {key: value for key, value in (public | secret).items() if key in STATUS}
    event.data = {key: value for key, value in public.items() if key not in STATUS}
    event.secret = {key: value for key, value in secret.items() if key not in STATUS} or None
    event.status, event.words = status or None, "" if event.quiet else words([public, secret])


def is_for(event: Event, viewer_id: int) -> bool:
    return event.audience is None or viewer_id in event.audience


def keeps_secret(event: Event, viewer_id: int) -> bool:
    return viewer_id in (event.keepers or ())


def visible(events: Iterable[Event], viewer_id: int) -> Iterator[View]:
    return (seen for event in events if (seen := view(event, viewer_id)))


def after(table: Table, seq: int) -> list[View]:
    events = table.campaign.events.filter(seq__gt=seq).order_by("seq")
    return list(islice(visible(events.iterator(API_PAGE), table.me.id), API_PAGE))


def before(table: Table, seq: int) -> list[View]:
    """A page of log entries, oldest first."""
    events = table.campaign.events.filter(seq__lt=seq, quiet=False).order_by("-seq")
    return list(islice(visible(events.iterator(PAGE), table.me.id), PAGE))[::-1]


def since(table: Table, seqs: range, most: int = PAGE) -> list[View]:
    """The first log entries among these numbers."""
    events = table.campaign.events.filter(seq__gte=seqs.start, seq__lt=seqs.stop, quiet=False)
    return list(islice(visible(events.order_by("seq").iterator(PAGE), table.me.id), most))


def event_at(table: Table, seq: int) -> Event | None:
    """Whoever it is for."""
    return next(iter(by_number(table.campaign.pk, seq)), None)


def entry_at(table: Table, seq: int) -> tuple[Event, Fact]:
    event = event_at(table, seq)
    if event is None or not is_for(event, table.me.id):
        raise Refusal("There is no such entry in the log.")
    return event, fact(event, table.me.id)


def status_of(event: Event) -> Status:
    return Status.model_validate(event.status or {})


def amend(event: Event, **status: Any) -> str:
    """Store what has become of an event. The result, as a topic, has screens redraw its entry."""
    changed = Status.model_validate((event.status or {}) | status)
    event.status = changed.model_dump(mode="json", exclude_unset=True)
    event.words = "" if event.quiet else words(list(parts(event)))
    save(event, ["status", "words"])
    return topic_of(event)


def save(event: Event, columns: list[str]) -> None:
    """An event that has changed. The list that holds its old words is blanked."""
    update(event, *columns)
    stretch = {"campaign": event.campaign_id, "first__lte": event.seq, "last__gte": event.seq}
    WordList.objects.filter(**stretch).update(words=None, version=F("version") + 1)


def topic_of(event: Event) -> str:
    return f"entry:{event.seq}"


def amended(campaign: Campaign, seq: int, touched: Iterable[str]) -> list[Event]:
    """Of the events up to this one, those that are named among later ones' topics."""
    numbers = {id_of(each) for each in " ".join(touched).split() if kind_of(each) == "entry"}
    earlier = [each for each in numbers if each <= seq]
    return list(campaign.events.filter(seq__in=earlier)) if earlier else []


def words(data: object) -> str:
    return folded(" ".join(texts(data)))


def texts(data: object) -> list[str]:
    found, left = [], [data]
    while left:
        if isinstance(part := left.pop(), str):
            found.append(part)
        elif isinstance(part, list):
            left += part
        elif isinstance(part, dict):
            left += [part[key] for key in part if key not in UNSEARCHED]
    return found[::-1]
