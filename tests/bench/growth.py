"""Whether a change costs more at a fuller table, or in a larger game."""

from asyncio import to_thread
from statistics import median

from sessions.models import Campaign
from tests.bench.browsers import Browsers
from tests.bench.campaigns import Party
from tests.bench.fight import one_round, play
from tests.bench.servers import serving
from tests.bench.tables import SEATS
from tests.cast import Person
from tests.sessions import fights

CROWDS = (SEATS, 25, 100)
GAMES = ((5, 2, 2), (100, 40, 100))  # fields, moves and monsters
ROUNDS, TURNS = 3, 10


def game_file(fields, moves, monsters):
    """Health, a note and numbers. Each move rolls one of the numbers against a foe."""
    parts = [
        'version = 1\nname = "Big"\n[fight]\nhealth = "Health"',
        '[[field]]\nname = "Health"\nkind = "counter"\nmaximum = 10',
        '[[field]]\nname = "Concept"\nkind = "text"',
        *(f'[[field]]\nname = "Stat{n}"\nstart = {n % 4}' for n in range(fields - 2)),
        *(f'[[monster]]\nname = "Foe {n}"\nstats = "Health 6"' for n in range(monsters)),
    ]
    hit = '{ name = "Hit", when = "7+", changes = ["target.Health loses d6"] }, { name = "Miss" }'
    for n in range(moves):
        roll = f'roll = "2d6 + @Stat{n}"\ntarget = "enemy"\noutcome = [{hit}]'
        parts.append(f'[[move]]\nname = "Move {n}"\n{roll}')
    return "\n".join(parts)


class HomeMade:
    def __init__(self, file):
        self.gm = Person("Gail", may_start_campaigns=True)
        self.campaign = self.gm.campaign = Campaign.objects.start(self.gm.player, "Big", "plain")
        path = f"/api/campaigns/{self.campaign.pk}/game"
        assert self.gm.api.put(path, file, "text/plain").status_code == 200
        players = [Person(f"Player {n}", self.campaign).join() for n in range(SEATS - 1)]
        self.people, self.player = [self.gm, *players], players[0]
        self.hero, *_ = [each.make(f"Hero {n}") for n, each in enumerate(players)]
        fights.begin(self.gm, {"foe": self.gm.table.game.combat.foes[0].id, "choices": {}})


def edits(via):
    player, hero = via.party.player, via.party.hero.pk
    ids = {field.label: field.id for field in via.party.hero.game.own_fields}

    def doing(turn):
        via.do(player, "edit", character=hero, field=ids["Concept"], value=f"Sailor {turn}")
        yield "A sheet edit"
        via.do(player, "adjust", character=hero, field=ids["Health"], by=1 if turn % 2 else -1)
        yield "A step of a counter"
        via.do(player, "edit", character=hero, field="name", value=f"Gorp {turn}")
        yield "A rename"

    return doing


def costs(server, party, doings):
    with Browsers(server, party) as via:
        rounds = [one_round(server, doings(via), TURNS) for _ in range(ROUNDS + 1)][1:]
    return {name: median(each[name] for each in rounds) for name in rounds[0]}


async def measure():
    files = [game_file(*sizes) for sizes in GAMES]
    with serving() as server:
        crowds = [costs(server, Party(seats=seats), play) for seats in CROWDS]
        games = [costs(server, await to_thread(HomeMade, each), edits) for each in files]
    yield "Server CPU, ms, for", *(f"{seats} seats" for seats in CROWDS), "Last ÷ first"
    for name in crowds[0]:
        row = [each[name] for each in crowds]
        yield name, *(f"{cost:.1f}" for cost in row), f"{row[-1] / row[0]:.1f}"
    yield "**In a home-made game**", "**Small**", "", "**Largest**", ""
    for name in games[0]:
        small, large = (each[name] for each in games)
        yield name, f"{small:.1f}", "", f"{large:.1f}", f"{large / small:.1f}"
