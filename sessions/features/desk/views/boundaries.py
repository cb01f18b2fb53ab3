from django.http import HttpResponse
from django.shortcuts import render

from accounts.login import SignedIn
from sessions import access
from sessions.state.roster import Right


def listed(request: SignedIn, campaign_id: int) -> HttpResponse:
    table = access.table_for(request.user, campaign_id)
    every = table.campaign.boundaries
    context = {
        "groups": [
            ("Lines", "never come up", every.filter(kind="line")),
            ("Veils", "may happen, off stage", every.filter(kind="veil")),
        ],
        "may_remove": table.has(Right.ORGANISER),
    }
    return render(request, "desk/boundaries.html", context)
