"""Keeping the numbers of a foe whose stats the GM has hidden out of the players' log."""

from collections.abc import Sequence
from typing import Any

from rules.reports import Report
from sessions.state.table import Table
from sessions.writing import audiences
from sessions.writing.action import Action, Entry


def told(table: Table, reports: Sequence[tuple[str, Report]], again: Action | None = None) -> Entry:
    """One entry for some reports, each given with the ref of its actor."""
    if table.mode == "public" and any(table.world.is_unseen(actor) for actor, _ in reports):
        table.mode = "gm"  # or a hidden foe's check would give it away
    whole = as_data([cut(report, set()) for _, report in reports])
    public = as_data(
        [cut(report, veiled_in(table, actor, report), actor) for actor, report in reports]
    )
    return audiences.shown(table, "move", public, again, for_gm=whole if whole != public else None)


def veiled_in(table: Table, actor: str, report: Report) -> set[str]:
    refs = {actor, *(line["of"] for line in report.get("lines", []) if "of" in line)}
    return set(filter(table.world.has_secret_stats, refs))


def cut(report: Report, veiled: set[str], actor: str = "") -> dict[str, Any]:
    lines = [line for line in report.get("lines", []) if line.get("of") not in veiled]
    private = ("working", "total") if actor in veiled else ()
    return {
        **{key: value for key, value in report.items() if key not in private},
        "lines": [{key: value for key, value in line.items() if key != "of"} for line in lines],
    }


def as_data(reports: list[dict[str, Any]]) -> dict[str, Any]:
    first, *more = reports
    return {**first, "more": more} if more else first
