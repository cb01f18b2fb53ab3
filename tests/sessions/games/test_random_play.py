"""What must hold after any sequence of actions, in every game."""

from random import Random

import pytest

from rules.games import GAMES, LIBRARY, STARTERS
from sessions.features.offers import offering
from sessions.features.story.models import GameSession
from sessions.models import FightRecord
from sessions.state import defaults
from sessions.state.table import Table
from sessions.state.unit_of_work import UnitOfWork
from sessions.state.viewer import SERVER_DICE
from sheets.models import Character
from tests import services
from tests.cast import fresh
from tests.sessions import skirmish
from tests.sessions.games.random_play import Monkey
from tests.sessions.live_page import LivePage, Room

# Game files all run on the same code, so one seed each is enough. On PostgreSQL the library
# takes another, and so .ci/run plays it twice.
SEEDS = dict.fromkeys(STARTERS, (1,)) | dict.fromkeys(LIBRARY, (2 if services.DATABASE_URL else 1,))
PLAYS = [(game, seed) for game in GAMES for seed in SEEDS.get(game, (1, 2))]
pytestmark = pytest.mark.parametrize(
    ("game", "seed", "kind"),
    [*((*each, "") for each in PLAYS), *(("plain", 1, kind) for kind in skirmish.KINDS)],
)


@pytest.fixture
def monkey(game, seed, kind, gail, pat, quinn, monkeypatch):
    monkeypatch.setattr(SERVER_DICE, "random", Random(seed))
    if kind:
        skirmish.play(gail, kind)
    for person in (gail, pat, quinn):
        person.make(person.player.name)
    return Monkey([gail, pat, quinn], seed)


def state(campaign):
    things = [fresh(campaign), *Character.objects.all(), *FightRecord.objects.all()]
    for thing in things:
        defaults.store_all(thing)
    return {t.ref: t.snapshot() for t in (*things, *GameSession.objects.all()) if t.snapshot()}


def test_pools_stay_in_bounds_and_undoing_everything_restores_the_start(monkey, gail):
    start, done = state(gail.campaign), []
    lows = {each.id: each.low for each in gail.campaign.game.counters}
    undoable = gail.campaign.events.filter(data__has_key="undoable")
    # In some games few moves change a sheet, so they are played for longer.
    while len(done) < 70 or undoable.filter(seq__in=done).count() <= 25:
        assert len(done) < 150
        done.append(monkey.act()["seq"])
        for values in state(gail.campaign).values():
            for key in (key for key in values if key.endswith("_max")):
                counter = key.removesuffix("_max")
                low = lows.get(counter.rpartition(".")[2], 0)
                assert low <= values.get(counter, 0) <= values[key]
    for event in undoable.filter(seq__in=done).order_by("-seq"):
        monkey.gm.do("undo", seq=event.seq)
    assert state(gail.campaign) == start


def test_a_page_updated_live_equals_the_same_page_freshly_loaded(monkey, gail, pat):
    pages = [LivePage(gail, room := Room(gail.campaign)), LivePage(pat, room)]
    for step in range(40):
        event = monkey.act()
        if step % 5 == 0 and event.get("undoable"):
            pages[0].update()
            monkey.gm.do("undo", seq=event["seq"])
        for page in pages:
            page.update()
        pages[step % 2].check()


def what_can_be_told(table):
    """Of a fight, and on the buttons of the player's own moves."""
    fight = table.world.fight
    told = fight and [
        (fight.turn_id, fight.round_told, fight.is_decided),
        *(
            (each.id, fight.rules.state(each.sheet), fight.rules.remark(each.sheet))
            for each in fight.seen
        ),
    ]
    own = [each.sheet for each in table.playing() if table.controls(each)]
    actors = [actor for sheet in own for actor in (sheet, *table.game.units(sheet))]
    offers = [each for actor in actors for each in offering.for_actor(table, "", actor.ref)]
    return told, [with_odds(table, each) for each in offers]


def with_odds(table, offer):
    play = table.world.play_as(offer.actor)
    form = offering.filled_in(table, offer)
    return form, form.inputs, offering.button(offer.move, play, {})


def test_keeping_secrets_from_a_player_changes_nothing_that_they_may_know(monkey, pat):
    for _ in range(40):
        monkey.act()
        seen = pat.table
        assert what_can_be_told(seen) == what_can_be_told(Table(seen.roster, seen.me, UnitOfWork()))
