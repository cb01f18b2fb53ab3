from django.http import HttpResponse
from django.views.decorators.http import require_POST

from accounts.login import SignedIn
from sessions import access
from sessions.features.unread import marks
from sessions.plumbing.query import number


@require_POST
def move_mark(request: SignedIn, campaign_id: int) -> HttpResponse:
    """For a page that has no socket."""
    end = access.table_for(request.user, campaign_id).roster.last_seq
    marks.move(campaign_id, request.user.pk, min(number(request.GET, "to") or 0, end))
    marks.store()
    return HttpResponse(status=204)
