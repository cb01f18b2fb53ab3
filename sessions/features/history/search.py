"""Searching the log."""

from collections import defaultdict
from contextlib import closing
from functools import reduce
from itertools import islice
from operator import or_

from django.db.models import Q

from sessions import log
from sessions.features.history.word_lists import VERDICTS, authors, results, tag, worth_reading
from sessions.log.facts import kinds
from sessions.plumbing.text import holding, search_words
from sessions.state.table import Table


def choices() -> dict[str, list[str]]:
    """The kinds of event that each choice in the filter finds."""
    found = defaultdict(list)
    for kind in kinds().values():
        found[kind.searched_as].append(kind.kind)
    return {choice: found[choice] for choice in sorted(found) if choice}


def find(table: Table, text: str, by: int | None, kind: str, seqs: range) -> list[log.View]:
    """A page of the entries that hold every word, newest first."""
    wanted = search_words(text)
    events = table.campaign.events.filter(quiet=False).order_by("-seq")
    needed = [holding(word) for word in wanted]  # of a stretch's list of words
    with_totals = Q(kind__in=[name for name, each in kinds().items() if each.has_totals])
    for word in wanted:
        may_be_result = word.lstrip("-").isdecimal() or word in VERDICTS.values()
        events = events.filter(holding(word) | (with_totals if may_be_result else Q()))
    if by:
        events = events.filter(Q(data__by__id=by) | Q(kind="request"))
        needed.append(Q(words__contains=tag("by", by)))
    if kind in choices():
        events = events.filter(kind__in=choices()[kind])
        tags = (Q(words__contains=tag("kind", each)) for each in choices()[kind])
        needed.append(reduce(or_, tags))

    # The database matched secrets too. Only what this player sees may count.
    def matches(view: log.View) -> bool:
        words, shown = log.words(view), set(results(view))
        is_theirs = not by or by in authors(view)
        return is_theirs and all(word in words or word in shown for word in wanted)

    candidates = (
        event
        for each in worth_reading(table.campaign.pk, seqs, Q(*needed))
        for event in events.filter(seq__gte=each.start, seq__lt=each.stop).iterator(log.PAGE)
    )
    with closing(candidates):  # or its cursor would wait for the garbage collector
        return list(islice(filter(matches, log.visible(candidates, table.me.id)), log.PAGE))
