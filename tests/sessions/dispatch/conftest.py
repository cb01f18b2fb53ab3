import asyncio
from datetime import timedelta

import pytest
from django.utils import timezone

from sessions.features.dispatch import courier
from sessions.models import Event
from tests.stand_in import StandIn


@pytest.fixture
def service(settings):
    with StandIn() as stand_in:
        settings.DISCORD_URL = settings.PUSH_URL = stand_in.url
        yield stand_in


@pytest.fixture
def deliver(monkeypatch):
    """Let some seconds pass, and have the courier do all that is then due."""
    real, passed = timezone.now, [0]

    async def one_round():
        due = await courier.ask(courier.rounds, courier.services())
        await asyncio.gather(*(courier.serve(*each) for each in due))

    def after(seconds=40):
        passed[0] += seconds
        asyncio.run(one_round())

    def now():
        return real() + timedelta(seconds=passed[0])

    monkeypatch.setattr(timezone, "now", now)
    monkeypatch.setattr(Event._meta.get_field("at"), "_get_default", now)
    return after
