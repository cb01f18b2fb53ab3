"""A follower's progress in the database, which is all that processes share about it.

It is stored once a letter is taken. So no letter is lost, but one whose answer is lost goes again.
"""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from sessions.features.dispatch.calling import PATIENCE, Reply
from sessions.features.dispatch.models import Follower
from sessions.features.dispatch.service import Service, Step

HOLD = 3 * PATIENCE  # seconds, after which a process that took a step is given up for dead
LONGEST_WAIT = 60  # between tries, in an outage


def ready(service: Service[Any]) -> Any:
    return service.with_news().filter(due__lte=timezone.now())


def take(service: Service[Any], pk: int) -> tuple[Follower, Step] | None:
    """The next step, unless another process has got to it first."""
    follower = ready(service).filter(pk=pk).first()
    if follower is None or (step := service.next_step(follower)) is None:
        return None
    if step.letters:
        is_ours = store(follower, HOLD, is_held=True)
    else:
        is_ours = store(follower, 0, is_held=False, **step.progress)
    return (follower, step) if is_ours else None


def settle(service: Service[Any], follower: Follower, step: Step, reply: Reply) -> None:
    ended = {"is_held": False, "trouble": reply.trouble}
    if reply.status in service.gone:
        service.drop(follower)
    elif reply.is_taken or reply.status in service.refused:
        store(follower, max(reply.pause, service.rest), failures=0, **ended, **step.progress)
    else:
        wait = reply.pause or min(2**follower.failures, LONGEST_WAIT)
        store(follower, wait, failures=follower.failures + 1, **ended)


def store(follower: Follower, wait: float, **columns: Any) -> bool:
    unchanged = type(follower)._default_manager.filter(pk=follower.pk, due=follower.due)
    # Never the same as it was, however coarse the clock.
    soonest = follower.due + timedelta(microseconds=1)
    due = timezone.now() + timedelta(seconds=wait)
    follower.due = soonest if due == follower.due else due
    return bool(unchanged.update(due=follower.due, **columns))


def put_off(service: Service[Any], pk: int) -> None:
    later = timezone.now() + timedelta(seconds=LONGEST_WAIT)
    service.model.objects.filter(pk=pk).update(due=later)


def release(service: Service[Any]) -> None:
    """Only where no other process can be holding them."""
    if (held := service.model.objects.filter(is_held=True)).exists():
        held.update(is_held=False, due=timezone.now())
