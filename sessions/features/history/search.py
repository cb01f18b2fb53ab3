"""Searching the log."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from django.db.models import Q

from sessions import log
from sessions.log.facts import kinds
from sessions.plumbing.text import search_words
from sessions.state.table import Table

VERDICTS = {True: "success", False: "fail"}


def choices() -> dict[str, list[str]]:
    """The kinds of event that each choice in the filter finds."""
    found = defaultdict(list)
    for kind in kinds().values():
        found[kind.searched_as].append(kind.kind)
    return {choice: found[choice] for choice in sorted(found) if choice}


def find(table: Table, text: str, by: int | None, kind: str, seqs: range) -> list[log.View]:
    """A page of the entries that hold every word, newest first."""
    wanted = search_words(text)
    events = table.campaign.events.filter(seq__gte=seqs.start, seq__lt=seqs.stop, quiet=False)
    with_totals = Q(kind__in=[name for name, each in kinds().items() if each.has_totals])
    for word in wanted:
        may_be_result = word.lstrip("-").isdecimal() or word in VERDICTS.values()
        events = events.filter(Q(words__contains=word) | (with_totals if may_be_result else Q()))
    if by:
        events = events.filter(Q(data__by__id=by) | Q(kind="request"))
    if kind in choices():
        events = events.filter(kind__in=choices()[kind])

    # The database matched secrets too. Only what this player sees may count.
    def matches(view: log.View) -> bool:
        words, shown = log.words(view), set(results(view))
        is_theirs = not by or by in (view.get("by", {}).get("id"), *view.get("answered", ()))
        return is_theirs and all(word in words or word in shown for word in wanted)

    seen = log.visible(events.order_by("-seq").iterator(log.PAGE), table.me.id)
    return list(islice(filter(matches, seen), log.PAGE))


def results(view: log.View) -> Iterator[str]:
    """Totals, and whether a roll met its goal. An entry shows them, but they are not its text."""
    inline = (piece for piece in view.get("pieces", ()) if not isinstance(piece, str))
    for roll in (view, *inline, *view.get("answers", {}).values(), *view.get("more", ())):
        for each in roll.get("rolls", ()):
            yield from results(each)
        if "total" in roll:
            yield str(roll["total"])
        if "success" in roll:
            yield VERDICTS[roll["success"]]
