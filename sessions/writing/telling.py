"""Rules' reports as entries. The numbers of a foe whose stats are hidden go to the GM alone."""

from collections.abc import Sequence
from typing import Any

from rules.reports import Line, Report, whose
from sessions.log.facts import Played
from sessions.state.table import Table
from sessions.writing import audiences
from sessions.writing.action import Action, Entry


def told(table: Table, reports: Sequence[tuple[str, Report]], again: Action | None = None) -> Entry:
    """One entry for some reports, each given with the ref of its actor."""
    if table.mode == "public" and any(table.world.is_unseen(actor) for actor, _ in reports):
        table.mode = "gm"  # or a hidden foe's check would give it away
    if any(table.world.has_secret_stats(actor) for actor, _ in reports):
        again = None  # it would hold what was chosen
    whole = as_fact([cut(report, set()) for _, report in reports])
    public = as_fact(
        [cut(report, secret_in(table, actor, report), actor) for actor, report in reports]
    )
    return audiences.shown(table, public, again, for_gm=whole if whole != public else None)


def openly(report: Report) -> Entry:
    """For everyone, of a roll that no foe has a part in."""
    return Entry(as_fact([cut(report, set())]))


def secret_in(table: Table, actor: str, report: Report) -> set[str]:
    refs = {actor}.union(*map(whose, report.get("lines", [])))
    return set(filter(table.world.has_secret_stats, refs))


def cut(report: Report, secret: set[str], actor: str = "") -> dict[str, Any]:
    lines = (cut_line(line, secret) for line in report.get("lines", []))
    private = ("working", "total") if actor in secret else ()
    return {
        **{key: value for key, value in report.items() if key not in private},
        "lines": [line for line in lines if line],
    }


def cut_line(line: Line, secret: set[str]) -> dict[str, Any]:
    if whose(line) & secret:
        return {"text": line["text"]} if line.get("is_title") else {}
    return {key: value for key, value in line.items() if key not in ("of", "is_title")}


def as_fact(reports: list[dict[str, Any]]) -> Played:
    first, *more = reports
    return Played.model_validate({**first, "more": more} if more else first)
