"""Two servers that share only a PostgreSQL and a Redis, which these tests may stop."""

import re
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psycopg
import pytest

from tests import services
from tests.faults.play import playing
from tests.server import Guest, Server, close_code, numbers, until
from tests.services import wait_for

pytestmark = services.needed


@pytest.fixture(scope="module")
def postgresql():
    with services.PostgreSQL() as running:
        yield running


@pytest.fixture(scope="module")
def redis():
    with services.Redis() as running:
        yield running


@pytest.fixture(scope="module")
def pair(postgresql, redis, tmp_path_factory):
    """They start at the same moment, on a database with no tables."""
    shared = {"DATABASE_URL": postgresql.url, "REDIS_URL": redis.url}
    shared |= {"NAPKIN_SECRET_KEY": "k" * 50, "NAPKIN_ACTIONS_PER_MINUTE": "0"}
    servers = [Server(tmp_path_factory.mktemp(name), **shared) for name in ("here", "there")]
    try:
        with ThreadPoolExecutor() as pool:
            yield list(pool.map(Server.start, servers))
    finally:
        for server in servers:
            server.stop()


@pytest.fixture(scope="module")
def bots(pair):
    gail, pat = pair[0].bots("Gail", "Pat")
    return gail, pat.through(pair[1])


@pytest.fixture
def gail(bots):
    return bots[0].start(bots[1])


@pytest.fixture
def pat(gail, bots):
    """At Gail's table, through the other process."""
    return bots[1]


def subscribers(redis, campaign):
    channels = redis.ask("PUBSUB", "CHANNELS", f"*:{campaign}")
    return channels and redis.ask("PUBSUB", "NUMSUB", *channels)[1]


@contextmanager
def stopped(service, how=signal.SIGINT):
    service.stop(how)
    try:
        yield
    finally:
        service.start()


def online(socket, count):
    """Only whoever has come or gone is sent, so the socket keeps what it has been told."""
    people = vars(socket).setdefault("people", {})
    while list(people.values()).count("online") != count:
        people |= re.findall(r'id="person-(\d+)" class="c\d (\w+)', until(socket, "person-")[-1])


def test_a_table_has_one_subscription_a_process_and_only_numbers_cross(gail, pat, redis):
    with gail.socket(), pat.socket(), pat.socket() as socket:
        wait_for(lambda: subscribers(redis, gail.campaign) == 2)
        with services.redis.Redis.from_url(redis.url).pubsub(ignore_subscribe_messages=True) as ear:
            ear.psubscribe(f"*:{gail.campaign}")
            ear.get_message(timeout=30)
            seq = gail.say("a secret plan")["seq"]
            assert wait_for(ear.get_message)["data"].endswith(b'"reach", %d, []]' % seq)
        assert numbers(until(socket, "a secret plan")) == [1, seq]
    wait_for(lambda: not subscribers(redis, gail.campaign))


def test_one_key_sent_to_both_at_once_gives_one_event(pair, gail):
    both = [gail, gail.through(pair[1])]
    with ThreadPoolExecutor() as pool:
        for n in range(20):
            first, second = pool.map(lambda bot, n=n: bot.say("/r 9d1000", key=f"both {n}"), both)
            assert first == second
    assert len(gail.events()) == 21


def test_presence_and_removal_cross_between_processes(gail, pat):
    with gail.socket(max_queue=None) as socket:
        online(socket, 1)
        with pat.socket() as theirs:
            online(socket, 2)
            gail.do("remove_player", player=pat.say("hi")["by"]["id"])
            assert close_code(theirs) == 4404


def test_a_new_name_and_a_sign_out_cross_between_processes(pair, gail, pat):
    ann = Guest(pair[0], gail.invite)
    with pat.socket() as socket, ann.through(pair[1]).socket(origin=pair[1].url) as hers:
        online(socket, 2)
        ann.submit("/account/name/", name="Annabel")
        until(socket, "Annabel")
        ann.submit("/sign-out/")
        assert close_code(hers) == 4000
        online(socket, 1)


def test_a_browsers_cookies_have_the_same_names_at_every_process(pair, gail):
    ann = Guest(pair[0], gail.invite)
    names = set(ann.http.cookies)
    assert ann.http.get(f"{pair[1].url}/account/").is_success
    assert set(ann.http.cookies) == names


def test_a_relayed_frame_reaches_only_those_it_is_for(pair, gail, pat, redis):
    script = f"""
import asyncio
from sessions.live.hub import hub
async def main():
    hub.start()
    while not hub.peers.is_connected:
        await asyncio.sleep(0.01)
    hub.relay({gail.campaign}, "<p>psst</p>", only={{{pat.say("hi")["by"]["id"]}}})
    hub.relay({gail.campaign}, "<p>ping</p>")
    await asyncio.sleep(60)
asyncio.run(main())
"""
    with gail.socket() as hers, pat.socket() as his:
        wait_for(lambda: subscribers(redis, gail.campaign) == 2)
        with pair[0].running("shell", "-c", script):
            assert "<p>psst</p>" in until(his, "<p>ping</p>")
            assert "<p>psst</p>" not in until(hers, "<p>ping</p>")


def test_play_and_sign_outs_go_on_while_redis_is_away_and_after(pair, gail, pat, redis):
    ann = Guest(pair[0], gail.invite)
    with playing(gail, pat) as play:
        hers = ann.through(pair[1]).socket(origin=pair[1].url, max_queue=None)
        with hers, stopped(redis, signal.SIGKILL):
            play.goes_on()
            ann.submit("/sign-out/")
            assert close_code(hers) == 4000
        wait_for(lambda: subscribers(redis, gail.campaign) == 2)
    assert "Traceback" not in pair[0].printed + pair[1].printed


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGQUIT], ids=["cleanly", "crashing"])
@pytest.mark.causes_errors("Could not store", "Service Unavailable")
def test_no_roll_is_lost_or_repeated_when_postgresql_restarts(gail, pat, postgresql, how):
    with playing(gail, pat), pat.socket(max_queue=None) as socket, stopped(postgresql, how):
        socket.send('{"key": "away", "action": "say", "text": "anyone?"}')
        assert "its database is not working" in until(socket, "retry")[-1]


def test_the_other_process_plays_on_when_one_is_killed(pair, gail, pat):
    with playing(gail, pat) as play, stopped(pair[1], signal.SIGKILL):
        before = len(play.answered)
        wait_for(lambda: len(play.answered) > before + 10)


def test_a_crowd_of_requests_shares_a_few_connections(gail, postgresql):
    with ThreadPoolExecutor(60) as pool, psycopg.connect(postgresql.url) as admin:
        assert len({event["seq"] for event in pool.map(gail.say, ["hi"] * 120)}) == 120
        query = "SELECT count(*) FROM pg_stat_activity WHERE application_name = 'napkin'"
        assert admin.execute(query).fetchone()[0] <= 2 * 19


def test_without_redis_processes_follow_each_other_through_the_database(pair, gail, tmp_path):
    alone = Server(tmp_path, **pair[0].variables | {"REDIS_URL": ""})
    with alone, playing(gail, gail.through(alone)):
        assert "REDIS_URL" in alone.printed
