"""Which addresses are webhooks of Discord's. No refusal repeats the one that it was given."""

import re

from django.conf import settings

from rules.errors import Refusal

LONGEST = 400
OTHER_NAMES = re.compile(r"^https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com(?=/)")
WEBHOOK = re.compile(r"(?:/[\w-]+)*/webhooks/\d+/[\w-]+(?:\?thread_id=\d+)?", re.ASCII)


def is_webhook(url: str) -> bool:
    path = re.sub(r"^https?://[^/]*", "", url)
    return url.startswith(f"{settings.DISCORD_URL}/") and bool(WEBHOOK.fullmatch(path))


def cleaned(typed: str) -> str:
    url = OTHER_NAMES.sub("https://discord.com", typed.strip()).removesuffix("/")
    if len(url) > LONGEST or not is_webhook(url):
        raise Refusal(
            f"That is not a webhook's address. One starts {settings.DISCORD_URL}/api/webhooks/, "
            "and is in the channel's settings, under Integrations.",
            "url",
        )
    return url
