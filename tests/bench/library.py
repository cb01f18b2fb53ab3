"""What a step, an edit and a forecast cost in each game of the library."""

import time
from asyncio import to_thread
from contextlib import ExitStack
from statistics import median

from rules.fields import Counter, Number, Tally
from rules.forecast import FIGHTS, Fighter, forecast
from rules.games import LIBRARY
from rules.games.homemade.trial import Trial
from sessions.models import Campaign
from tests.bench.browsers import Browsers
from tests.bench.fight import one_round, relay
from tests.bench.servers import Floor, serving
from tests.bench.tables import SEATS
from tests.cast import Person

ROUNDS, TURNS, A_SIDE = 3, 10, 4


class Group:
    """Five players and a GM, in a fight if the game has them."""

    def __init__(self, name):
        self.gm = Person("Gail", may_start_campaigns=True)
        self.campaign = self.gm.campaign = Campaign.objects.start(self.gm.player, name, name)
        players = [Person(f"Player {n}", self.campaign).join() for n in range(SEATS - 1)]
        self.people, self.player = [self.gm, *players], players[0]
        self.hero, *_ = [each.make(f"Hero {n}") for n, each in enumerate(players)]
        if combat := self.hero.game.combat:
            self.gm.do("bring_foes", foe=combat.foes[0].id, count=3)
            self.gm.do("begin_fight")


def edits(via):
    """Of the counter at the top of the sheet, and of the first stat or else the name."""
    player, hero = via.party.player, via.party.hero
    fields, look = hero.game.fields, hero.game.look
    counter = fields[look.top[0]]
    stats = (fields[key] for key in (*look.stats, *look.summary, *fields) if key in fields)
    stat = next((f for f in stats if isinstance(f, Number) and not isinstance(f, Tally)), None)
    via.do(player, "edit", character=hero.pk, field=counter.id, value=2)
    if isinstance(counter, Counter):
        via.do(player, "edit", character=hero.pk, field=counter.maximum.id, value=9)

    def doing(turn):
        via.do(player, "adjust", character=hero.pk, field=counter.id, by=1 if turn % 2 else -1)
        yield "step"
        key, value = (stat.id, 2 + turn % 2) if stat else ("name", f"Hero {turn}")
        via.do(player, "edit", character=hero.pk, field=key, value=value)
        yield "edit"

    return doing


def forecast_seconds(game):
    """Four new characters against four of the first foe."""
    if not (game.combat and game.combat.has_forecast):
        return "", ""
    party = [Fighter(f"{n}", "party", Trial(game, n).hero.values) for n in range(A_SIDE)]
    foes = [Fighter(f"foe {n}", "foes", game.combat.foes[0].values) for n in range(A_SIDE)]
    before = time.process_time()
    results = forecast(game.definition, party + foes, {}, FIGHTS, seed=1)
    return f"{(time.process_time() - before) * FIGHTS / results.fights:.1f}", f"{results.turns:,}"


async def measure():
    yield "Game", "A step, × floor", "An edit, × floor", "1,000 fights, s", "Their turns"
    with serving() as napkin, serving(Floor) as floor, ExitStack() as stack:
        bare = relay(floor, stack)
        for name, game in LIBRARY.items():
            with Browsers(napkin, await to_thread(Group, name)) as via:
                ours = edits(via)
                rounds = [
                    one_round(floor, bare, TURNS) | one_round(napkin, ours, TURNS)
                    for _ in range(ROUNDS + 1)
                ][1:]
            ratios = (median(r[key] / r["The floor"] for r in rounds) for key in ("step", "edit"))
            yield game.title, *(f"{each:.1f}" for each in ratios), *forecast_seconds(game)
