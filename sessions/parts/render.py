"""Drawing one part, with holes where its own parts go. It is kept until what it read changes."""

import logging
from collections.abc import Hashable
from functools import cache
from typing import Any, NamedTuple

from django.template.loader import get_template

from rules.errors import Refusal
from sessions.parts.registry import Context, context_function
from sessions.state.table import Table

logger = logging.getLogger(__name__)

# What values that don't fit together can raise. A database that is away is another matter.
FAULTS = (Refusal, ArithmeticError, AttributeError, LookupError, TypeError, ValueError)
HOLE = "<!--part-->"  # which no user's text can become, since that is escaped
INNER = "inner_parts"  # in a template's context: the list that `part()` adds to

template_called = cache(get_template)


class Part(NamedTuple):
    template: str
    # A set keeps its hash. Every screen looks for each part that changes, and rows hash slowly.
    values: frozenset[tuple[str, Hashable]] = frozenset()


class Drawn(NamedTuple):
    pieces: list[str]  # around the holes
    inner: list[Part]
    is_broken: bool = False


def panel_part(panel_id: str, **values: Hashable) -> Part:
    return Part(f"panels/{panel_id}.html", frozenset(values.items()))


def draw(table: Table, part: Part) -> Drawn:
    return table.derive(part, lambda: render_or_apologise(table, part))


def render_or_apologise(table: Table, part: Part) -> Drawn:
    """One part's fault must not take away the dice, the chat and the log's Undo."""
    inner: list[Part] = []
    try:
        # Derived apart, so that a context that comes out the same is not rendered again.
        context = table.derive((part, "context"), lambda: context_of(table, part))
        common = {"table": table, "campaign": table.campaign, INNER: inner}
        html = template_called(part.template).render(common | context)
    except FAULTS:
        if not table.campaign.arriving_since:  # or its file is refused, and that says so
            logger.exception("Could not draw %s in campaign %s", part.template, table.campaign.pk)
        html = template_called("table/broken_part.html").render({"id": abs(hash(part))})
        return Drawn([html], [], is_broken=True)
    return Drawn(html.strip().split(HOLE), inner)


def context_of(table: Any, part: Part) -> Context:
    function = context_function(part.template)
    return function(table, **dict(part.values)) if function else dict(part.values)
