from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect

from accounts.login import SignedIn
from sessions import access
from sessions.features.sharing import showing
from sessions.features.sharing.tunnel import tunnel
from sessions.plumbing import database
from sessions.state.roster import Right


def sharing(request: SignedIn, campaign_id: int) -> HttpResponse:
    """The Invite dialog again or, while that is open, whether it is out of date."""
    access.table_for(request.user, campaign_id, Right.OWNER)
    if not request.user.is_host:
        raise PermissionDenied("Only this server's host can share it.")
    database.release()
    if "stop" in request.POST:
        tunnel.stop()
    elif "program" in request.POST:
        tunnel.start(str(request.POST["program"]))
    elif seen := request.GET.get("seen"):
        news = {} if seen == showing.mark() else {"HX-Trigger": "moved"}
        return HttpResponse(status=204, headers=news)
    return redirect("invite", campaign_id)
