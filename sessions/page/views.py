"""The table page, and what stands in for its socket when a network blocks that."""

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_POST

from accounts.login import SignedIn
from rules.errors import Refusal
from sessions import access
from sessions.errors import NotFound
from sessions.features.history.views import page_before
from sessions.live import frames
from sessions.live.updates import Screen, catch_up
from sessions.page import painting
from sessions.plumbing import generation, presence
from sessions.plumbing.query import number
from sessions.state.roster import NO_SEAT
from sessions.state.table import Table
from sessions.state.touches import PRESENCE
from sessions.writing import catalogue, writer


def table(request: SignedIn, campaign_id: int) -> HttpResponse:
    table = access.table_for(request.user, campaign_id)
    painter = painting.Painter()
    table.open_sheet = number(request.GET, "sheet")
    presence.seen(campaign_id, table.me.id)
    context = {
        "table": table,
        "campaign": table.campaign,
        "tray_dice": [4, 6, 8, 10, 12, 20, "%", "F"],
        "generation": generation.current(),
        "first_tab": first_tab(table),
        **page_before(table, table.next_seq),
        "panels": {p.id: mark_safe(painter.paint(p, table)) for p in painting.ALL},
    }
    return render(request, "table/page.html", context)


def first_tab(table: Table) -> str:
    """The pane that a phone opens at."""
    if table.open_sheet is not None:
        return "sheet"
    if table.world.fight or table.needs_no_character:
        return "table"
    return "sheet" if table.my_character() else "log"


def poll(request: SignedIn, campaign_id: int) -> HttpResponse:
    if generation.is_over(request.GET):
        return HttpResponse(frames.RELOAD)
    after = number(request.GET, "after") or 0
    sheet_id = number(request.GET, "sheet")
    screen = Screen(request.user.pk, after, sheet_id, is_new="all" in request.GET)
    (pieces,) = catch_up(campaign_id, [screen], touched=[PRESENCE])
    if pieces is None:
        raise NotFound(NO_SEAT)
    presence.seen(campaign_id, request.user.pk)
    return HttpResponse("".join(pieces))


@require_POST
def act(request: SignedIn, campaign_id: int) -> HttpResponse:
    if generation.is_over(request.GET):
        return HttpResponse(frames.RELOAD)
    try:
        action = catalogue.parse(request.body)
        event = writer.submit(request.user.pk, campaign_id, action).result()
    except Refusal as refusal:
        return HttpResponse(frames.refused(catalogue.key_in(request.body), refusal))
    return HttpResponse(frames.done(action.key, event))
