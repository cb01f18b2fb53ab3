"""A campaign's file comes in pieces, and is imported between requests.

So no request is too big or too slow for a proxy, and any process can take the next one.
"""

import logging
import threading
from contextlib import suppress
from datetime import timedelta

from django.db import DatabaseError, connection, transaction
from django.db.models import QuerySet, Sum
from django.utils import timezone

from accounts.models import Player
from rules.errors import Refusal
from sessions.errors import TooFast
from sessions.features.campaigns import starting
from sessions.features.transfer import allowance, moving
from sessions.features.transfer.models import Delivery, Piece
from sessions.plumbing import database, disk

logger = logging.getLogger(__name__)

PIECE = 512 * 1024  # nginx takes 1 MB unless it is told otherwise
ABANDONED_AFTER = timedelta(minutes=30)
HEARTBEAT = 10  # seconds between the signs that an import is still going
SILENT_FOR = timedelta(minutes=2)  # and so its process has stopped
STOPPED = "The server stopped in the middle of it."


def begin(player: Player, size: int) -> Delivery:
    """A player has one at a time, which takes the place of any that they left half sent."""
    starting.check_may_start(player)
    if size < 1:
        raise Refusal("That file is empty.")
    if not allowance.is_trusted(player) and size > (most := allowance.strangers_bytes()):
        raise Refusal(f"This file is over {most // disk.MB:,} MB. {allowance.ASK_THE_HOST}")
    if under_way(player):
        raise Refusal("Another file of yours is being imported. Wait for that one.")
    discard(Delivery.objects.filter(player=player))
    sweep()
    allowance.check_disk(2 * size)
    delivery, is_new = Delivery.objects.get_or_create(player=player, defaults={"size": size})
    # Counted with this one in, so that of two which begin together, neither overlooks the other.
    if is_new and not allowance.is_trusted(player) and is_crowded():
        delivery.delete()
        is_new = False
    if not is_new:
        raise TooFast("The server is busy with other imports. Try again in a few minutes.")
    return delivery


def unfinished() -> QuerySet[Delivery]:
    return Delivery.objects.filter(imported_as=None, refusal="")


def is_crowded() -> bool:
    promised = unfinished().filter(player__is_host=False).aggregate(all=Sum("size"))["all"] or 0
    return promised > allowance.AT_ONCE * allowance.strangers_bytes()


def under_way(player: Player) -> Delivery | None:
    delivery = unfinished().filter(player=player).first()
    is_whole = delivery and delivery.received == delivery.size
    return delivery if delivery and is_whole and not refusal_of(delivery) else None


def refusal_of(delivery: Delivery) -> str:
    is_importing = delivery.received == delivery.size and not delivery.imported_as
    is_silent = is_importing and delivery.touched < timezone.now() - SILENT_FOR
    return delivery.refusal or (STOPPED if is_silent else "")


def add(delivery: Delivery, start: int, data: bytes) -> None:
    """Any but the next piece is ignored, so one that is sent twice does no harm."""
    if start != delivery.received or start == delivery.size:
        return
    if len(data) != min(PIECE, delivery.size - start):
        raise Refusal("A piece of the file was the wrong size.")
    end = start + len(data)
    with transaction.atomic():
        waiting = Delivery.objects.filter(pk=delivery.pk, received=start)
        if not waiting.update(received=end, touched=timezone.now()):
            return
        delivery.pieces.create(start=start, data=data)
    if end == delivery.size:
        threading.Thread(target=see_through, args=[delivery], daemon=True).start()


def imported_bytes(delivery: Delivery) -> int:
    """The import deletes each piece that it has read."""
    unread = delivery.pieces.order_by("start").values_list("start", flat=True).first()
    return delivery.received if unread is None else unread


def see_through(delivery: Delivery) -> None:
    row, ended = Delivery.objects.filter(pk=delivery.pk), threading.Event()
    threading.Thread(target=beat, args=[row, ended], daemon=True).start()
    try:
        outcome = outcome_of(delivery)
        empty(delivery)
        row.update(**outcome, touched=timezone.now())
    except DatabaseError:
        logger.exception("Could not note how an import ended")
    finally:
        ended.set()
        connection.close()


def outcome_of(delivery: Delivery) -> dict[str, object]:
    try:
        return {"imported_as": moving.take_in(delivery.player, delivery.pk).pk}
    except Refusal as refusal:
        return {"refusal": str(refusal)}
    except Exception as error:
        logger.exception("An import failed")
        why = database.trouble(error) if database.is_outage(error) else "its log says why"
        return {"refusal": f"The server could not do it: {why}."}


def beat(row: QuerySet[Delivery], ended: threading.Event) -> None:
    while not ended.wait(HEARTBEAT):
        with suppress(DatabaseError):
            row.update(touched=timezone.now())
        connection.close()


def sweep() -> None:
    discard(Delivery.objects.filter(touched__lt=timezone.now() - ABANDONED_AFTER))


def discard(some: QuerySet[Delivery]) -> None:
    for delivery in some:
        empty(delivery)
        delivery.delete()


def empty(delivery: Delivery) -> None:
    for piece in list(delivery.pieces.values_list("pk", flat=True)):
        with database.taking_turns():
            Piece.objects.filter(pk=piece).delete()
