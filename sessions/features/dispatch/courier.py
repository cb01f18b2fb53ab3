"""A thread that looks in the database for followers with news, and takes it to each.

The writer knows nothing of it. Each follower has a task of its own, so one that hangs holds up
no other.
"""

import asyncio
import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from django.conf import settings

from sessions.features.dispatch import calling, steps
from sessions.features.dispatch.service import Service
from sessions.live.db_threads import read
from sessions.plumbing import database, features

logger = logging.getLogger(__name__)

T = TypeVar("T")
Round = tuple[Service[Any], int]  # and a follower's id

LOOK_EVERY, IF_UNUSED = 0.5, 30  # seconds

clerk = ThreadPoolExecutor(1, "clerk", initializer=database.keep_own_connection)


async def ask(query: Callable[..., T], *args: Any) -> T:
    return await read(partial(query, *args), clerk)


def services() -> list[Service[Any]]:
    return [module.SERVICE for module in features.modules("delivering")]


def in_use() -> list[Service[Any]]:
    return [service for service in services() if service.model.objects.exists()]


def rounds(used: list[Service[Any]]) -> list[Round]:
    return [(each, pk) for each in used for pk in steps.ready(each).values_list("pk", flat=True)]


async def serve(service: Service[Any], pk: int) -> None:
    """Until this follower has no news, or must wait."""
    try:
        while taken := await ask(steps.take, service, pk):
            follower, step = taken
            for letter in step.letters:
                if (reply := await calling.post(letter)).status not in service.refused:
                    break
            if step.letters:
                await ask(steps.settle, service, follower, step, reply)
    except Exception as error:
        if not (courier.is_stopping or database.is_outage(error)):
            logger.exception("Could not deliver to %s %s", service.model.__name__, pk)
            await ask(steps.put_off, service, pk)


class Courier:
    def __init__(self) -> None:
        self.serving: dict[Round, asyncio.Task[None]] = {}
        self.used: list[Service[Any]] = []
        self.is_stopping = False
        self.next_count = 0.0  # when to see again which services are in use

    def start(self) -> None:
        threading.Thread(target=asyncio.run, args=[self.run()], name="courier", daemon=True).start()

    def stop(self) -> None:
        """Before Python starts to shut down, when its threads take no more work."""
        self.is_stopping = True

    def wake(self) -> None:
        """There is a new follower. Other processes find out by themselves, a little later."""
        self.next_count = 0

    async def run(self) -> None:
        is_alone = not (settings.DATABASE_URL or settings.REDIS_URL)
        must_release = is_alone
        while not self.is_stopping:
            try:
                for service in await ask(services) if must_release else ():
                    await ask(steps.release, service)
                must_release = False
                await self.look()
            except Exception as error:
                if not (self.is_stopping or database.is_outage(error)):
                    logger.exception("Could not look for news to deliver")
            await asyncio.sleep(LOOK_EVERY)

    async def look(self) -> None:
        if (now := asyncio.get_running_loop().time()) >= self.next_count:
            self.next_count = now + IF_UNUSED
            self.used = await ask(in_use)
        self.serving = {each: task for each, task in self.serving.items() if not task.done()}
        for each in await ask(rounds, self.used) if self.used else ():
            if each not in self.serving:
                self.serving[each] = asyncio.create_task(serve(*each))


courier = Courier()
