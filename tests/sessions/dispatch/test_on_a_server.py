"""The courier's own thread, in real processes."""

import re
import signal
import time

import pytest

from tests import services
from tests.server import Guest, Server
from tests.services import wait_for
from tests.stand_in import HANG, Device


def server_for(service, folder, **variables):
    return Server(folder, NAPKIN_DISCORD_URL=service.url, NAPKIN_PUSH_URL=service.url, **variables)


def subscribe(guest, device):
    address = f"/campaigns/{guest.campaign}/notifications/on/"
    page = guest.submit(address, endpoint=device.endpoint, wants="post", **device.keys).text
    return re.search('data-key="(.+?)"', page)[1]


def test_hanging_services_delay_no_roll_and_no_other_campaign(service, tmp_path):
    with server_for(service, tmp_path) as server:
        stuck, other = server.bots("Stuck", "Other")
        stuck.start().do("set_discord", url=service.webhook(HANG))
        other.start().do("set_discord", url=service.webhook())
        subscribe(Guest(server, stuck.invite), Device(service, HANG))
        stuck.say("Hello")
        wait_for(lambda: len(service.calls) == 2)
        started = time.monotonic()
        assert stuck.say("/r d1")["total"] == 1
        other.say("Through")
        wait_for(lambda: service.texts == ["Through"])
        assert time.monotonic() - started < 6  # they hang for ten seconds
    assert "webhooks" not in server.printed


def test_delivery_goes_on_after_a_crash_with_the_same_key(service, tmp_path):
    with server_for(service, tmp_path) as server:
        (bot,) = server.bots("Bot")
        bot.start().do("set_discord", url=service.webhook())
        key = subscribe(Guest(server, bot.invite), device := Device(service))
        service.answer(200)
        service.answer(HANG)
        for text in ("One", "Two", "Three"):
            bot.say(text)
        wait_for(lambda: len(service.calls) >= 2)
        server.stop(signal.SIGKILL)
        server.start()
        wait_for(lambda: len(service.taken) >= 4, 60)
    posts = [call.body for call in service.taken if call.path != device.path]
    assert [re.search(b'"content": "(.*?)"', each)[1] for each in posts] == [
        b"One",
        b"Two",
        b"Three",
    ]
    (push,) = (call for call in service.taken if call.path == device.path)
    assert push.headers["authorization"].endswith(key)


@pytest.mark.skipif(not services.DATABASE_URL, reason="needs PostgreSQL and Redis")
def test_two_processes_send_each_entry_once(service, tmp_path):
    first = server_for(service, tmp_path)
    with first, Server(tmp_path, **first.variables) as second:
        (bot,) = first.bots("Bot")
        both = [bot.start(), bot.through(second)]
        for number, each in enumerate(both):  # so that both couriers are awake
            each.do("set_discord", url=service.webhook(f"token{number}"))
        for number in range(20):
            both[number % 2].say(f"Post {number}")
        wait_for(lambda: "Post 19" in service.texts)
    assert service.texts == [f"Post {number}" for number in range(20)]


def test_a_restored_server_still_reaches_both(service, tmp_path):
    (tmp_path / "new").mkdir()
    with server_for(service, tmp_path) as old:
        (bot,) = old.bots("Bot")
        bot.start().do("set_discord", url=service.webhook())
        key = subscribe(Guest(old, bot.invite), device := Device(service))
    new = server_for(service, tmp_path / "new")
    assert old.run("backup", tmp_path / "all.zip").returncode == 0
    assert new.run("restore", tmp_path / "all.zip").returncode == 0
    with new:
        bot.through(new).say("Moved")
        assert wait_for(lambda: device.bodies) == ["Bot: Moved"]
    post, push = service.taken
    assert b"Moved" in post.body
    assert push.headers["authorization"].endswith(key)
