"""The heaviest things that a table may do. Each function lays its table, and yields that.

Then it yields each thing to do, by name. That is a function of the table's browsers.
"""

from django.urls import reverse

from sessions.models import Campaign
from sheets.models import Character
from tests import dungeon
from tests.bench import doings
from tests.bench.campaigns import Party
from tests.bench.everyday import large_party
from tests.bench.growth import HomeMade, game_file
from tests.bench.library import Group
from tests.services import wait_for
from tests.sessions import fights

LARGEST_GAME = game_file(100, 40, 100)
SLOW = {"A forecast": doings.forecast, "A portrait's upload": doings.upload}


def long_campaign():
    party = large_party()
    yield party
    for name, doing in SLOW.items():
        yield name, lambda via, doing=doing: [list(doing(party, via, n)) for n in range(10)]
    data = dungeon.file(pixels=409, height=20)
    path = f"{party.campaign.get_absolute_url()}board/{party.board}/upload/"
    yield "A map of 8,180 pixels a side", lambda via: via.post(party.gm, path, data)
    yield "An export of 200,000 events", lambda via: list(doings.export(party, via, 0))
    yield "Deleting an account that made a sixth of those", lambda via: leave(via, party.player)
    yield "Deleting the campaign", delete
    large_party.cache_clear()


def leave(via, person):
    form = {"name": person.player.name}
    answer = via.http.post(reverse("delete_account"), headers=via.headers(person), data=form)
    assert answer.status_code == 302


def delete(via):
    """Until its last row has gone."""
    campaign, action = via.party.campaign.pk, {"key": "last", "action": "delete_campaign"}
    path = reverse("act", args=[campaign])
    via.http.post(path, headers=via.headers(via.party.gm), json=action).raise_for_status()
    wait_for(lambda: not Campaign.objects.filter(pk=campaign).exists(), 300)


def horde(party, where):
    """Of 200 in the fight, all but the party are foes, and nobody falls."""
    gm, rules = party.gm, party.hero.game.combat
    for hero in Character.objects.filter(placement__campaign=party.campaign):
        hero.sheet.fill(rules.health, 900)
        hero.save()
    foe = rules.foes[0].id
    while (room := 150 - len(fights.fight(gm).order)) > 0:
        gm.do("add_foes", foe=foe, count=min(room, 50))
    while not fights.fight(gm).now[1].is_npc:
        fights.end_turn(gm)

    def add(via):
        via.do(gm, "undo", seq=via.do(gm, "add_foes", foe=foe, count=50))
        via.do(gm, "add_foes", foe=foe, count=50)

    def play(via):
        for _ in range(10):
            if (up := fights.fight(gm).now[1]).is_npc:
                via.do(gm, "play_foes", combatant=up.id)

    yield party
    yield f"Adding 50 foes to 150, and undoing that, in {where}", add
    yield f"The turns of those foes, in {where}", play


def badassery():
    yield from horde(Party(), "Masterless Badassery")


def cairn():
    yield from horde(Group("cairn"), "Cairn")


def largest_game():
    party = HomeMade(LARGEST_GAME)
    gm, book = party.gm, "\n\n".join(f"Beast {n}\nHealth 6" for n in range(200))

    def change(via):
        headers = {"Authorization": f"Bearer {gm.player.replace_api_token()}"}
        file = LARGEST_GAME.replace("Stat7", "Luck7")
        path = f"/api/campaigns/{party.campaign.pk}/game"
        via.http.put(path, headers=headers, content=file).raise_for_status()
        via.reach(via.seq + 1)

    def paste(via):
        via.do(gm, "undo", seq=via.do(gm, "paste_npcs", text=book))

    yield from horde(party, "the largest game")
    yield "Changing that game", change
    yield "Pasting 200 monsters into it, and undoing that", paste


def full_table():
    party = Party(seats=100, characters=400)
    gm, players = party.gm, [each.id for each in party.people[1:]]

    def fight(via):
        via.do(gm, "end_fight")
        via.do(gm, "new_fight", foe="level_1")

    yield party
    yield "Rolling 1,000 dice for 100 seats", lambda via: via.do(gm, "say", text="/r 1000d6")
    yield "Starting a fight of 200 there", fight
    yield (
        "Asking all for a roll",
        lambda via: via.do(gm, "request_roll", formula="d6", players=players),
    )
    yield "Deleting that campaign, with 400 characters", delete


ALL = [badassery, cairn, largest_game, full_table, long_campaign]
