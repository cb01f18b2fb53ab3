from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST

from accounts import links
from accounts.login import SignedIn
from sessions import access, log
from sessions.errors import NotFound
from sessions.features.dice.facts import Said
from sessions.features.pictures import uploads
from sessions.features.posts import words
from sessions.plumbing import responses
from sessions.state.roster import Right
from sheets.models import Picture


def entry(request: SignedIn, campaign_id: int, seq: int) -> HttpResponse:
    """The dialog for one entry: its link and, for a post, what may be done to it."""
    table = access.table_for(request.user, campaign_id)
    event, seen = log.entry_at(table, seq)
    link = links.shareable(request, f"{table.campaign.get_absolute_url()}?at={seq}")
    context = {"table": table, "event": event, "link": link, "text": None, "may_delete": False}
    context["is_deleted"] = isinstance(seen, Said) and seen.deleted
    if isinstance(seen, Said):
        is_open = not table.campaign.is_archived
        may_edit = is_open and not table.is_spectator and words.may_edit(table, seen)
        context["text"] = words.as_typed(seen) if may_edit else None
        context["may_delete"] = is_open and words.may_delete(table, seen) and not seen.deleted
    return render(request, "posts/entry.html", context)


@require_POST
def upload(request: SignedIn, campaign_id: int) -> HttpResponse:
    access.table_for(request.user, campaign_id, Right.PLAYER)
    stored = uploads.store(request.user, request.body, longest=uploads.AMONG_WORDS)
    return HttpResponse(stored.pk, content_type="text/plain")


@cache_control(private=True, max_age=3600)
def picture(request: SignedIn, campaign_id: int, seq: int) -> HttpResponse:
    table = access.table_for(request.user, campaign_id)
    event = table.campaign.events.filter(seq=seq, kind=Said.kind).first()
    if not (digest := ((event and log.view(event, table.me.id)) or {}).get("picture")):
        raise NotFound("That post has no picture.")
    return responses.webp(get_object_or_404(Picture, pk=digest).webp)
