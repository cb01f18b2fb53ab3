import json
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Max, Q, QuerySet
from django.utils import timezone

from sessions import access
from sessions.errors import NotFound
from sessions.features.dispatch.calling import Letter
from sessions.features.dispatch.models import is_behind
from sessions.features.dispatch.service import Service, Step
from sessions.features.push import devices, reasons, sealing
from sessions.features.push.models import REASONS, Look, Subscription
from sessions.features.push.reasons import Call
from sessions.models import Event
from sessions.state.table import Table

GATHER = timedelta(seconds=3)  # for the rest of a burst
STALE = timedelta(days=3)
MOST_ENTRIES = 500
LONGEST_TEXT = 300  # characters, so that any text fits in the 4 KB that a service takes


class Push(Service[Subscription]):
    model = Subscription
    gone = (404, 410)
    refused = (400, 401, 403, 413)
    rest = 30

    def with_news(self) -> QuerySet[Subscription]:
        """Nobody who is looking. Their news is not dropped yet, since a goodbye can be lost."""
        has_news = is_behind("seat__campaign") | Q(alarm__lte=timezone.now())
        looking = Look.objects.going_on().values("seat")
        return (
            Subscription.objects.filter(has_news).exclude(seat__in=looking).select_related("seat")
        )

    def next_step(self, follower: Subscription) -> Step | None:
        now = timezone.now()
        looked = Look.objects.filter(seat=follower.seat_id).aggregate(at=Max("at"))["at"]
        since = max(looked or now - STALE, now - STALE)
        later = Event.objects.filter(campaign=follower.seat.campaign_id, seq__gt=follower.cursor)
        unseen = later.filter(at__gt=since)
        first = unseen.order_by("seq").values_list("at", flat=True).first()
        if first and now - first < GATHER:
            return None
        if not (devices.is_signed_in(follower) and sealing.is_known(follower.endpoint)):
            follower.delete()
            return None
        try:
            table = access.table_of(follower.player_id, follower.seat.campaign_id)
        except NotFound:  # they have left just now
            return None
        progress, calls = standing(follower, table)
        has_rung = follower.alarm and since < follower.alarm <= timezone.now()
        # Asked again, since the table may have got further meanwhile.
        if not unseen.exists() and not has_rung:
            return Step(progress)  # it all happened before their eyes
        entries = unseen.filter(quiet=False, seq__lte=progress["cursor"]).order_by("-seq")
        calls += reasons.in_log(entries[:MOST_ENTRIES], follower.player_id, follower.wants)
        wanted = [call for call in calls if call.reason in follower.wants]
        return Step(progress, [letter(follower, table, wanted)] if wanted else [])

    def drop(self, follower: Subscription) -> None:
        Subscription.objects.filter(endpoint=follower.endpoint).delete()


def standing(subscription: Subscription, table: Table) -> tuple[dict[str, Any], list[Call]]:
    """Its columns once it knows how things stand, and what of that is new to it."""
    waiting = reasons.waiting(table)
    calls = [call for mark, call in waiting.items() if mark not in subscription.told]
    progress: dict[str, Any] = {"cursor": table.roster.last_seq, "told": list(waiting)}
    start = reasons.next_night(table)
    progress["alarm"] = alarm = alarm_for(start, subscription.reminded_of)
    if start and alarm and alarm <= timezone.now():
        progress |= {"alarm": None, "reminded_of": start.isoformat()}
        calls.append(reasons.reminder(start))
    return progress, calls


def alarm_for(start: datetime | None, reminded_of: str) -> datetime | None:
    return start - reasons.NOTICE if start and start.isoformat() != reminded_of else None


def letter(subscription: Subscription, table: Table, calls: list[Call]) -> Letter:
    """One for them all, which tells the most pressing. Of entries that tie, that is the newest."""
    chief = min(calls, key=lambda call: list(REASONS).index(call.reason))
    text = chief.words()
    text = text if len(text) <= LONGEST_TEXT else f"{text[:LONGEST_TEXT]}…"
    address = subscription.origin + table.campaign.get_absolute_url()
    payload = {
        "title": table.campaign.name,
        "body": f"{text}\nAnd {len(calls) - 1} more." if calls[1:] else text,
        "url": f"{address}?at={chief.entry['seq']}" if chief.entry else address,
        "tag": f"campaign-{table.campaign.pk}",
    }
    lasts = reasons.NOTICE if chief.reason == "night" else STALE
    as_json = json.dumps(payload, ensure_ascii=False).encode()
    return sealing.sealed(subscription, as_json, int(lasts.total_seconds()))


SERVICE = Push()
