"""Listing the words of each stretch of a log, so that a search reads only where it may find some.

The lists are made afterwards, in a worker, so an action pays nothing for them. What has none yet
is searched entry by entry.
"""

from collections.abc import Iterator

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from sessions import log
from sessions.models import Campaign, Event, WordList
from sessions.models.log import last_seq
from sessions.plumbing import db_worker
from sessions.plumbing.database import taking_turns

STRETCH = 2000  # events
VERDICTS = {True: "success", False: "fail"}
REVEALED = "<revealed>"  # a secret entry, or the copy of it that everyone was shown


def worth_reading(campaign_id: int, seqs: range, needed: Q) -> Iterator[range]:
    """These numbers, newest first, without the stretches whose lists lack what is needed."""
    lists = WordList.objects.filter(campaign=campaign_id, first__lt=seqs.stop, last__gte=seqs.start)
    lacking = lists.exclude(words=None).exclude(needed) if needed else lists.none()
    stop = seqs.stop
    for first, last in lacking.order_by("-first").values_list("first", "last"):
        if last + 1 < stop:
            yield range(last + 1, stop)
        stop = first
    if seqs.start < stop:
        yield range(seqs.start, stop)


def tag(name: str, value: object) -> str:
    """For a search's filters. An entry that holds the same by chance only gets read."""
    return f"<{name}:{value}>"


def terms(event: Event) -> Iterator[str]:
    """All that anyone could find it by."""
    public, secret = log.parts(event)
    yield from event.words.split()
    yield tag("kind", event.kind)
    if public.get("revealed") or "revealer" in public:
        yield REVEALED
    for view in (public, secret):
        yield from results(view)
        yield from (tag("by", each) for each in authors(view))


def authors(view: log.View) -> list[int | None]:
    return [(view.get("by") or {}).get("id"), *view.get("answered", ())]


def results(view: log.View) -> Iterator[str]:
    """Totals, and whether a roll met its goal. An entry shows them, but they are not its text."""
    inline = (piece for piece in view.get("pieces", ()) if not isinstance(piece, str))
    for roll in (view, *inline, *view.get("answers", {}).values(), *view.get("more", ())):
        for each in roll.get("rolls", ()):
            yield from results(each)
        if "total" in roll:
            yield str(roll["total"])
        if roll.get("success") is not None:
            yield VERDICTS[roll["success"]]


def attend() -> None:
    """A chore."""
    if grown().exists() or blank().exists():
        db_worker.wait_for(f"{__name__}.catch_up")


def catch_up() -> None:
    for campaign_id in list(grown().values_list("pk", flat=True)):
        mark_out(campaign_id)
    for each in list(blank()):
        fill(each)


def playable() -> QuerySet[Campaign]:
    return Campaign.objects.shared().filter(arriving_since=None)


def grown() -> QuerySet[Campaign]:
    """Those with a whole stretch after their last list."""
    newest_first = WordList.objects.filter(campaign=OuterRef("pk")).order_by("-first")
    listed_to = Coalesce(Subquery(newest_first.values("last")[:1]), 0)
    return playable().alias(unlisted=last_seq() - listed_to).filter(unlisted__gte=STRETCH)


def blank() -> QuerySet[WordList]:
    return WordList.objects.filter(words=None, campaign__in=playable())


def mark_out(campaign_id: int) -> None:
    """Blank lists come first, so that an entry which changes while one is filled is noticed."""
    while True:
        with taking_turns():
            Campaign.objects.lock(campaign_id)  # so no change to an entry is under way
            if not grown().filter(pk=campaign_id).exists():
                return
            latest = WordList.objects.filter(campaign=campaign_id).order_by("first").defer("words")
            first = previous.last + 1 if (previous := latest.last()) else 0
            # Counted, since an imported log may leap over any number of numbers.
            later = Event.objects.filter(campaign=campaign_id, seq__gte=first).order_by("seq")
            last = max(later.values_list("seq", flat=True)[:STRETCH])
            WordList.objects.create(campaign_id=campaign_id, first=first, last=last)


def fill(blank: WordList) -> None:
    stretch = {"campaign": blank.campaign_id, "seq__range": (blank.first, blank.last)}
    events = Event.objects.filter(**stretch, quiet=False).iterator(200)
    words = " ".join(sorted({term for event in events for term in terms(event)}))
    with taking_turns():
        WordList.objects.filter(pk=blank.pk, version=blank.version).update(words=words)
