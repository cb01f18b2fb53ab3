from asgiref.sync import async_to_sync
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from accounts.login import SignedIn
from sessions import access
from sessions.features.discord import addresses, messages
from sessions.features.discord.actions import GONE, what_goes
from sessions.features.discord.delivering import SERVICE
from sessions.features.discord.models import SORTS, DiscordUser, Webhook
from sessions.features.dispatch import calling
from sessions.plumbing import database, rate_limit
from sessions.plumbing.markdown import escape
from sessions.state.roster import Right
from sessions.state.table import Table

TESTS_A_MINUTE = 5


def dialog(request: SignedIn, campaign_id: int) -> HttpResponse:
    return show(request, access.table_for(request.user, campaign_id))


@require_POST
def send_test(request: SignedIn, campaign_id: int) -> HttpResponse:
    table = access.table_for(request.user, campaign_id, Right.OWNER)
    webhook = Webhook.objects.filter(campaign=table.campaign).first()
    is_on = webhook and addresses.is_webhook(webhook.url)
    return show(request, table, try_out(table, webhook) if webhook and is_on else "")


def try_out(table: Table, webhook: Webhook) -> str:
    if not rate_limit.allows(("discord", table.me.id), TESTS_A_MINUTE, seconds=60):
        return f"Slow down: the limit is {TESTS_A_MINUTE} tests a minute."
    text = f"This is a test from **{escape(table.campaign.name)}**."
    (letter,) = messages.letters(webhook.url, messages.NAPKIN, text)
    database.release()
    reply = async_to_sync(calling.post)(letter)
    if reply.status in SERVICE.gone:
        SERVICE.drop(webhook)
    if reply.is_taken:
        return "Discord took the test. Look in the channel."
    forum = " A forum's webhook needs ?thread_id= and a post's id after it." * (reply.status == 400)
    return f"Discord did not take the test. {reply.trouble}{forum}"


def show(request: SignedIn, table: Table, tested: str = "") -> HttpResponse:
    webhook = Webhook.objects.filter(campaign=table.campaign).first()
    mine = DiscordUser.objects.filter(seat__campaign=table.campaign, player=table.me.id).first()
    context = {
        "table": table,
        "is_on": bool(webhook and webhook.url),
        "gone": GONE if webhook and not webhook.url else "",
        "sends": webhook.sends if webhook else [],
        "what_goes": what_goes(webhook.sends) if webhook else "",
        "trouble": webhook.trouble if webhook else "",
        "sorts": SORTS,
        "tested": tested,
        "my_id": mine.number if mine else "",
    }
    return render(request, "discord/dialog.html", context)
