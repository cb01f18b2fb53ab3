from datetime import datetime

import icalendar
from django.http import HttpResponse
from django.utils import timezone

from accounts import links
from accounts.login import SignedIn
from sessions import access
from sessions.errors import NotFound
from sessions.features.desk.actions.planning import uid_of
from sessions.features.desk.state import NEXT_SESSION, end_of
from sessions.plumbing import responses


def next_session(request: SignedIn, campaign_id: int) -> HttpResponse:
    table = access.table_for(request.user, campaign_id)
    if not (plan := table.state[NEXT_SESSION]):
        raise NotFound("No session is planned.")
    event = icalendar.Event.new(
        uid=uid_of(table, plan),
        sequence=table.roster.last_seq,
        stamp=timezone.now(),
        summary=table.campaign.name,
        start=datetime.fromisoformat(plan["at"]),
        end=end_of(plan),
        location=plan["place"] or None,
        url=links.shareable(request, table.campaign.get_absolute_url()),
    )
    calendar = icalendar.Calendar(prodid="-//Napkin//EN", version="2.0")
    calendar.add_component(event)
    content_type = "text/calendar; charset=utf-8"
    return responses.attachment(calendar.to_ical(), content_type, "next-session.ics")
