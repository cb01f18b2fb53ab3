"""The log a page at a time, as its templates take it."""

from typing import Any

from sessions import log
from sessions.state.table import Table

LEAD_IN = 5  # events before the one that is wanted


def page_before(table: Table, before: int) -> dict[str, Any]:
    entries = log.before(table, before)
    return {"entries": entries, "older": len(entries) == log.PAGE}


def page_among(table: Table, seqs: range, from_end: bool = False) -> dict[str, object]:
    """With the numbers that are left, if there are more."""
    if from_end:
        last = [each for each in log.before(table, seqs.stop) if each["seq"] in seqs]
        gap = range(seqs.start, last[0]["seq"]) if len(last) == log.PAGE else None
        return {"entries": [], "gap": gap, "newest": last}
    found = log.since(table, seqs, log.PAGE + 1)
    gap = range(found[-1]["seq"], seqs.stop) if len(found) > log.PAGE else None
    return {"entries": found[: log.PAGE], "gap": gap, "newest": []}


def pages_from(table: Table, seq: int) -> dict[str, object]:
    """The last page and, if this entry is before that, a page around it too."""
    page = page_before(table, table.next_seq)
    last = page["entries"]
    if page["older"] and seq <= last[0]["seq"]:
        around = page_among(table, range(max(seq - LEAD_IN, 0), last[0]["seq"]))
        if around["entries"]:
            return {**around, "older": seq > LEAD_IN, "newest": last}
    return {**page, "gap": None, "newest": []}
