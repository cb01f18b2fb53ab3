"""The table page, and what stands in for its socket when a network blocks that."""

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_POST

from accounts.login import SignedIn
from rules.errors import Refusal
from sessions import access
from sessions.features.history.paging import pages_from
from sessions.features.unread import marks, news
from sessions.live import frames
from sessions.live.updates import gap_after
from sessions.models import Change, Event
from sessions.parts.tree import PartTree
from sessions.plumbing import generation, presence
from sessions.plumbing.query import number
from sessions.state.table import Table
from sessions.writing import catalogue, writer


def table(request: SignedIn, campaign_id: int) -> HttpResponse:
    table = access.table_for(request.user, campaign_id)
    sheet_id = number(request.GET, "sheet")
    presence.seen(campaign_id, table.me.id)
    read_to, linked = marks.on_opening(table), number(request.GET, "at")
    unread = news.unread(campaign_id, table.me.id, read_to)
    opens_at = linked or next(iter(unread), None)
    panels = list(PartTree(sheet_id).check_all(table))
    context = {
        "table": table,
        "campaign": table.campaign,
        "tray_dice": [4, 6, 8, 10, 12, 20, "%", "F"],
        "generation": generation.current(),
        "first_tab": "log" if linked else first_tab(table, sheet_id),
        "first_side": "notes" if table.needs_no_character and sheet_id is None else "sheet",
        "read_to": read_to,
        "unread": unread,
        "uncounted": news.UNCOUNTED,
        "opens_at": opens_at,
        **pages_from(table, opens_at or table.next_seq),
        "panels": {each.element_id: mark_safe(each.html) for each in panels},
        "digests": [each.digest for each in panels],
    }
    return render(request, "table/page.html", context)


def first_tab(table: Table, sheet_id: int | None) -> str:
    """The pane that a phone opens at."""
    if sheet_id is not None:
        return "sheet"
    if table.world.fight or table.needs_no_character:
        return "table"
    return "sheet" if table.my_character() else "log"


def poll(request: SignedIn, campaign_id: int) -> HttpResponse:
    if generation.is_over(request.GET, request.user.pk):
        return HttpResponse(frames.RELOAD)
    table = access.table_for(request.user, campaign_id)
    presence.seen(campaign_id, table.me.id)
    if request.GET.get("as") == "onlooker":
        table = access.onlooker(table)
    after = number(request.GET, "after") or 0
    if (gap := gap_after(table.roster, after)) is None:
        return HttpResponse(frames.RELOAD)
    pieces = [each.for_player(table.me.id) for each in gap]
    # Nothing is kept for a page that polls, so it gets every panel or none.
    online = hash(presence.online(campaign_id)) % 10**9
    if number(request.GET, "online") != online or has_changed(table, after):
        tree = PartTree(number(request.GET, "sheet"), request.GET.get("panel"))
        pieces += map(frames.swap, tree.check_all(table))
    position = frames.position(table.roster.last_seq)
    return HttpResponse("".join([*pieces, frames.signal(online=online), position]))


def has_changed(table: Table, after: int) -> bool:
    since = {"campaign": table.campaign, "seq__gt": after}
    touching = Event.objects.filter(**since).exclude(touched="")
    return touching.exists() or Change.objects.filter(**since).exists()


@require_POST
def act(request: SignedIn, campaign_id: int) -> HttpResponse:
    if generation.is_over(request.GET, request.user.pk):
        return HttpResponse(frames.RELOAD)
    try:
        action = catalogue.parse(request.body)
        event = writer.submit(request.user.pk, campaign_id, action).result()
    except Refusal as refusal:
        return HttpResponse(frames.refused(catalogue.key_in(request.body), refusal))
    return HttpResponse(frames.done(action.key, event))
