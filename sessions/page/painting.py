"""The live parts of the table page. Each is drawn from current state and current rights."""

import logging
from collections.abc import Collection

from django.template.loader import render_to_string

from rules.errors import Refusal
from sessions.features.characters.panels import party, sheet
from sessions.features.combat import panel as fight
from sessions.features.offers import panel as tabletop
from sessions.features.story import panel as scene
from sessions.page import notices, tools
from sessions.page.panel import Panel
from sessions.plumbing import remembered
from sessions.state.refs import kind_of
from sessions.state.table import Table
from sessions.state.touches import SEATS

logger = logging.getLogger(__name__)

# What values that don't fit together can raise. A database that is away is another matter.
FAULTS = (Refusal, ArithmeticError, AttributeError, LookupError, TypeError, ValueError)

ALL = [
    Panel("heading", {"campaign"}, same_for_all=True),
    party.PEOPLE,
    notices.PANEL,
    party.PANEL,
    sheet.PANEL,
    scene.PANEL,
    fight.PANEL,
    tabletop.PANEL,
    tools.VOICES,
    tools.TOOLS,
    tools.TRAY,
    tools.HEARERS,
    tools.INVITING,
]


def showing(touched: Collection[str]) -> list[Panel]:
    kinds = {kind_of(ref) for ref in touched}
    return [panel for panel in ALL if SEATS in kinds or kinds.intersection(panel.shows)]


class Painter:
    """Renders panels for several screens at one moment, each different one once."""

    def __init__(self) -> None:
        self.painted: dict[object, str] = {}

    def paint(self, panel: Panel, table: Table) -> str:
        key = panel.id if panel.same_for_all else (panel.id, table.me.id, table.open_sheet)
        if key not in self.painted:
            self.painted[key] = render_or_apologise(panel, table)
        return self.painted[key]


def render_or_apologise(panel: Panel, table: Table) -> str:
    """One panel's fault must not take away the dice, the chat and the log's Undo."""
    try:
        return render(panel, table)
    except FAULTS:
        logger.exception("Could not draw the %s panel of campaign %s", panel.id, table.campaign.pk)
        return render_to_string("table/broken_panel.html")


def render(panel: Panel, table: Table) -> str:
    template = f"panels/{panel.id}.html"
    context = {"campaign": table.campaign, **panel.context(table)}
    if panel.is_remembered:
        return remembered.render(template, context)
    return render_to_string(template, {"table": table, **context})
