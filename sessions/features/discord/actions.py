from typing import Literal

from django.db import transaction
from pydantic import Field

from rules.errors import Refusal
from sessions.errors import NotInCampaign
from sessions.features.discord import addresses
from sessions.features.discord.models import DISCORD, SORTS, DiscordUser, Webhook, usual_sorts
from sessions.features.dispatch.courier import courier
from sessions.log.facts import Notice
from sessions.state.roster import Member, Right, Roster
from sessions.state.table import Table
from sessions.writing.action import Action, Entry, Id, InnerAction, Many, note, private_note

GONE = "Discord no longer has this table's webhook, so nothing more is sent there."


def what_goes(sends: list[str]) -> str:
    return ", ".join(SORTS[each].lower() for each in sends) or "only whose turn it is"


class SetDiscord(Action):
    """Post the public log, from now on, to a Discord channel's webhook. An empty `url` stops it."""

    right = Right.OWNER
    works_archived = True

    action: Literal["set_discord"] = "set_discord"
    url: str | None = Field(repr=False)

    def run(self, table: Table) -> Entry:
        if table.campaign.is_shelf:
            raise NotInCampaign
        url = addresses.cleaned(self.url) if self.url else ""
        webhooks = Webhook.objects.filter(campaign=table.campaign)
        before = webhooks.first()
        if before and url and before.url == url:
            return note("Discord is on already.", quiet=True)
        webhooks.delete()  # so that a call which is under way can change nothing of the new one
        if not url:
            return note("Nothing more goes to Discord.", DISCORD, quiet=not (before and before.url))
        sends = before.sends if before else usual_sorts()
        webhooks.create(campaign=table.campaign, url=url, sends=sends, cursor=table.next_seq)
        transaction.on_commit(courier.wake)
        return note(f"What everyone here can see now goes to Discord: {what_goes(sends)}.", DISCORD)


class ChooseForDiscord(Action):
    """Pick what goes to Discord."""

    right = Right.OWNER

    action: Literal["choose_for_discord"] = "choose_for_discord"
    sends: Many[Literal["posts", "rolls", "scenes", "recaps", "notices"]] = []

    def run(self, table: Table) -> Entry:
        webhook = Webhook.objects.filter(campaign=table.campaign).exclude(url="").first()
        if webhook is None:
            raise Refusal("Discord is off. Paste a webhook's address first.")
        before, webhook.sends = webhook.sends, [each for each in SORTS if each in self.sends]
        webhook.save(update_fields=["sends"])
        text = f"What goes to Discord is now: {what_goes(webhook.sends)}."
        return note(text, quiet=webhook.sends == before)


class SetDiscordId(Action):
    """Give your Discord user `id`, to be pinged there on your turn. An empty one stops that."""

    action: Literal["set_discord_id"] = "set_discord_id"
    id: str = ""

    def run(self, table: Table) -> Entry:
        seat, number = table.campaign.seats.get(player=table.me.id), self.id.strip()
        if number and not (number.isascii() and number.isdecimal() and is_id(number)):
            raise Refusal("A Discord id is a number of 17 to 19 digits, and not your name.", "id")
        DiscordUser.objects.filter(seat=seat).delete()
        if number:
            DiscordUser.objects.create(seat=seat, player_id=table.me.id, number=number)
        return private_note(table, "Your Discord id is saved.")


def is_id(digits: str) -> bool:
    return 17 <= len(digits) <= 19 and int(digits) < 2**63


class LoseWebhook(InnerAction):
    """Discord says that it has been deleted."""

    right = None
    is_anonymous = True
    works_archived = True

    webhook: Id

    def performer(self, roster: Roster, player_id: int) -> Member:
        return Member(player_id, "Napkin", colour=0)

    def run(self, table: Table) -> Entry:
        if not Webhook.objects.filter(pk=self.webhook).exclude(url="").update(url=""):
            raise Refusal("That webhook has been replaced.")
        return Entry(Notice(text=GONE), audience=[table.campaign.owner_id], touches=[DISCORD])
