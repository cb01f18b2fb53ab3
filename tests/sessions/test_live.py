"""The socket, as a bot finds it on a real server."""

import html
import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import InvalidStatus

from tests.server import Guest, close_code, numbers, until


@pytest.fixture(scope="module")
def bots(server):
    return server.bots("Gail", "Pat", "Sid")


@pytest.fixture
def gm(bots):
    return bots[0].start(bots[1])


@pytest.fixture
def player(gm, bots):
    return bots[1]


def chatter(bot, texts):
    """Say all of these without waiting, and return what the socket heard meanwhile."""
    with bot.socket(max_queue=None) as socket:
        for n, text in enumerate(texts):
            key = f"{bot.campaign}:{n}"
            socket.send(json.dumps({"key": key, "action": "say", "text": text}))
        return until(socket, html.escape(f'"{key}"'))


def test_concurrent_senders_reach_every_screen_once_and_in_order(gm, player):
    with gm.socket(max_queue=None) as watcher, ThreadPoolExecutor() as pool:
        list(pool.map(chatter, [gm, player], [["/r 2d6"] * 30] * 2))
        last = gm.say("/r d6 # the end")["seq"]
        assert numbers(until(watcher, "the end")) == list(range(1, last + 1))


def test_a_long_absence_is_replayed_in_small_frames_and_a_longer_one_reloads(gm, player):
    chatter(gm, ["hi"] * 300 + ["🎲" * 2000] * 210)
    last = gm.say("the end")["seq"]
    with player.socket(after=last - 250, max_size=2**20) as socket:
        assert numbers(until(socket, "the end")) == list(range(last - 249, last + 1))
    for after in (0, last + 1):
        with player.socket(after=after) as socket:
            assert numbers(until(socket, "reload")) == []


def test_a_push_that_never_came_is_repaired(server, gm, player):
    said = gm.say("hi")
    script = (  # a process that stores an event, and tells nobody
        "from sessions.writing import writer; from sessions.features.dice.actions.chat import Say;"
        f"writer.submit({said['by']['id']}, {gm.campaign}, Say(key='k', text='unheard')).result()"
    )
    with player.socket(after=said["seq"]) as socket:
        until(socket, '"at"')
        assert server.run("shell", "-c", script).returncode == 0
        assert numbers(until(socket, "unheard")) == [said["seq"] + 1]


def test_a_bad_message_is_answered_and_the_socket_lives_on(gm):
    with gm.socket() as socket:
        for message in ("", "{", "[]", b"\xff", '{"key": "\\ud800"}', '{"action": "fly"}'):
            socket.send(message)
            until(socket, "detail")
        seq = gm.say("still here")["seq"]
        assert numbers(until(socket, "still here"))[-1] == seq


def test_a_query_full_of_junk_is_ignored(gm):
    with gm.socket(after="x" + "&a" * 2000) as socket:
        assert numbers(until(socket, '"at"')) == [1]


def test_a_stranger_gets_no_socket(gm, bots):
    bots[2].campaign = gm.campaign
    with pytest.raises(InvalidStatus, match="403"):
        bots[2].socket()


def test_a_cookie_opens_a_socket_only_from_the_exact_origin(server, gm):
    guest = Guest(server, gm.invite)
    with guest.socket(origin=server.url) as socket:
        assert numbers(until(socket, '"at"'))
    for origin in (None, "null", "http://127.0.0.1:1", server.url.replace("http", "https")):
        with pytest.raises(InvalidStatus, match="403"):
            guest.socket(origin=origin)


def test_signing_out_closes_the_socket_for_good(server, gm):
    guest = Guest(server, gm.invite)
    with guest.socket(origin=server.url) as socket:
        until(socket, '"at"')
        guest.submit("/sign-out/")
        assert close_code(socket) == 4000
    with pytest.raises(InvalidStatus, match="403"):
        guest.socket(origin=server.url)


def test_signing_in_as_someone_else_closes_the_first_players_socket(server, gm):
    ann, bob = Guest(server, gm.invite), Guest(server, gm.invite, "Bob")
    link = re.search(r"/sign-in/\w+/", bob.submit("/account/device/").text)[0]
    with ann.socket(origin=server.url) as socket:
        until(socket, '"at"')
        ann.submit(link)
        assert close_code(socket) == 4000


@pytest.mark.parametrize("action", ["remove_player", "delete_campaign"])
def test_losing_a_seat_closes_the_socket(gm, player, action):
    who = {"player": player.say("hi")["by"]["id"]} if action == "remove_player" else {}
    with player.socket() as socket:
        until(socket, '"at"')
        gm.do(action, **who)
        assert close_code(socket) == 4404
