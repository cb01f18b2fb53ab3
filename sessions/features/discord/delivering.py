from contextlib import suppress

from django.conf import settings
from django.db.models import Q, QuerySet

from rules.errors import Refusal
from sessions import log
from sessions.features.discord import addresses, choosing, messages
from sessions.features.discord.actions import LoseWebhook
from sessions.features.discord.models import DiscordUser, Webhook
from sessions.features.dispatch import news
from sessions.features.dispatch.models import is_behind
from sessions.features.dispatch.service import Service, Step
from sessions.models import Event
from sessions.state.mirror import Mirror
from sessions.state.roster import Roster, rosters
from sessions.writing import writer

AT_A_TIME = 200  # events
MOST_PINGS = 60  # that fit in a message


class Discord(Service[Webhook]):
    model = Webhook
    gone = (401, 404)
    refused = (400, 413)

    def with_news(self) -> QuerySet[Webhook]:
        return Webhook.objects.exclude(url="").filter(is_behind("campaign") | Q(has_pinged=False))

    def next_step(self, follower: Webhook) -> Step | None:
        if not addresses.is_webhook(follower.url):  # the host has changed Discord's address
            self.drop(follower)
            return None
        if (roster := rosters([follower.campaign_id]).get(follower.campaign_id)) is None:
            return None
        return (
            post_entry(follower, roster)
            if follower.cursor < roster.last_seq
            else ping(follower, roster)
        )

    def drop(self, follower: Webhook) -> None:
        with suppress(Refusal):
            writer.submit(
                log.NOBODY, follower.campaign_id, LoseWebhook(webhook=follower.pk)
            ).result()


def post_entry(webhook: Webhook, roster: Roster) -> Step:
    """The next part of the next entry that goes."""
    last = min(roster.last_seq, webhook.cursor + AT_A_TIME)
    events = Event.objects.filter(campaign=roster.campaign, seq__range=(webhook.cursor + 1, last))
    for event in events.order_by("seq"):
        name, text = choosing.message_for(event, webhook.sends) or ("", "")
        sent = webhook.parts_sent if event.seq == webhook.cursor + 1 else 0
        if left := messages.parts(text)[sent:]:
            progress = reached(event.seq - 1, sent + 1) if left[1:] else reached(event.seq)
            return Step(progress, messages.letters(webhook.url, name, left[0]))
    return Step(reached(last))


def reached(cursor: int, parts_sent: int = 0) -> dict[str, int]:
    return {"cursor": cursor, "parts_sent": parts_sent, "has_pinged": False}


def ping(webhook: Webhook, roster: Roster) -> Step:
    """Once the log is told, so that nobody is called to a turn that is over."""
    mirror, turns = Mirror(roster), {}
    for user in DiscordUser.objects.filter(seat__campaign=roster.campaign).order_by("pk"):
        if user.player_id in roster.members and (
            turn := news.turn_of(mirror.table(user.player_id))
        ):
            turns[f"{user.player_id} {turn}"] = user.number
    progress = {"told": list(turns), "has_pinged": True}
    if not (new := list(dict.fromkeys(turns[mark] for mark in turns if mark not in webhook.told))):
        return Step(progress)
    text = f"{' '.join(f'<@{number}>' for number in new[:MOST_PINGS])} Your turn."
    if origin := settings.ADDRESSES.for_anyone:
        text += f" <{origin}{roster.campaign.get_absolute_url()}>"
    return Step(progress, messages.letters(webhook.url, messages.NAPKIN, text, new[:MOST_PINGS]))


SERVICE = Discord()
