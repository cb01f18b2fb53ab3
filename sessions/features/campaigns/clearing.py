"""Removing a campaign's rows, a few at a time, so that other tables play on meanwhile."""

import logging
import threading

from django.db import connection, transaction
from django.db.models import QuerySet

from sessions.features.board.models import Fog, Mark, Tile
from sessions.features.discord.models import Webhook
from sessions.models import Campaign, Change, Event
from sessions.plumbing.database import in_turns

logger = logging.getLogger(__name__)

FEW = 500  # events, or changes, that the writer can delete by itself

one_at_a_time = threading.Lock()


def delete(campaign: Campaign) -> None:
    """In the writer, once nobody has a seat. Rows go only after its batch has stored its events."""
    campaign.is_deleted = True
    campaign.save(update_fields=["is_deleted"])
    Webhook.objects.filter(campaign=campaign).delete()
    if any(model.objects.filter(campaign=campaign)[FEW:].exists() for model in (Event, Change)):
        transaction.on_commit(threading.Thread(target=work, name="clearing", daemon=True).start)
    else:
        transaction.on_commit(lambda: clear_at_once(campaign), robust=True)


def work() -> None:
    try:
        clear_deleted()
    except Exception:
        logger.exception("Could not clear a deleted campaign away. That will be tried again")
    finally:
        connection.close()


def clear_deleted() -> None:
    """Also a chore, for a server that stopped half way."""
    for campaign in Campaign.objects.filter(is_deleted=True):
        clear(campaign)


def clear(campaign: Campaign) -> None:
    with one_at_a_time:  # or one would fill the gaps that another leaves for the writer
        in_turns(Change.objects.filter(campaign=campaign), keep_characters_own)
        for model, at_once in ((Mark, 100), (Tile, 100), (Fog, 1)):
            in_turns(model.objects.filter(board__campaign=campaign), at_once=at_once)
        for rows in (campaign.events, campaign.cards, campaign.npcs, campaign.notes):
            in_turns(rows.all())
        for large in (campaign.word_lists, campaign.fights, campaign.random_tables):
            in_turns(large.all(), at_once=1)
        clear_at_once(campaign)


@transaction.atomic
def clear_at_once(campaign: Campaign) -> None:
    keep_characters_own(Change.objects.filter(campaign=campaign))
    Campaign.objects.filter(pk=campaign.pk).delete()


def keep_characters_own(changes: QuerySet[Change]) -> None:
    """Only a character's history has anything left to be about."""
    changes.exclude(thing__startswith="character:").delete()
    changes.filter(before__isnull=True, after__isnull=True, patch__isnull=True).delete()  # traces
    changes.update(campaign=None)
