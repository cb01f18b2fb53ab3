"""What must hold after every step, whichever features it mixes.

A panel that can't be drawn fails any test by itself: see tests/watching.py.
"""

from collections import defaultdict
from random import Random

import pytest
from django.db.models import Max

from sessions.models import Campaign, Change, FightRecord
from sessions.plumbing import presence
from sessions.state import defaults
from sessions.state.viewer import SERVER_DICE
from sheets.models import Character
from tests.cast import fresh
from tests.sessions.live_page import LivePage, Room
from tests.sessions.wandering import Wanderer


def values():
    """Every value as it reads now, whether it is stored or not."""
    things = [*Character.objects.all(), *Campaign.objects.all(), *FightRecord.objects.all()]
    return {
        (thing.ref, key): value
        for thing in things
        for key, value in (defaults.missing(thing, thing.values) | thing.values).items()
    }


class Turns:
    """Who has had a turn in each round, and who could have had one all through it."""

    def __init__(self):
        self.had, self.steady = defaultdict(list), {}

    def follow(self, before, after, event):
        if not before or not after or "undoes" in event.data:
            return self.__init__()
        (round_number, up), able = before.now, self.able(before)
        self.steady[round_number] = self.steady.get(round_number, able) & able & self.able(after)
        if up and before.turn_id != after.turn_id:
            assert before.holder(up.id) not in self.had[round_number]
            self.had[round_number].append(before.holder(up.id))
        if "more" in event.data:  # several foes' turns at once
            return self.__init__()
        if after.now[0] > round_number and round_number - 1 in self.steady:
            assert self.steady[round_number] <= set(self.had[round_number])
        return None

    def able(self, fight):
        return {fight.holder(each.id) for each in fight.able}


@pytest.mark.parametrize(
    ("game", "other", "seed", "steps"),
    [
        ("badassery", "lantern_and_ladder", 1, 70),
        ("usr", "close_shave", 2, 70),
        ("dagame", "plain", 3, 70),
        ("vsgmr", "night_work", 4, 70),
        ("plain", "close_shave", 10, 200),
    ],
)
def test_every_page_draws_live_equals_fresh_and_nothing_changes_by_itself(
    gail, pat, quinn, other, seed, steps, monkeypatch
):
    monkeypatch.setattr(SERVER_DICE, "random", Random(seed))
    monkeypatch.setattr(presence, "online", lambda campaign_id: frozenset())
    people = [gail, pat, quinn]
    campaigns = [gail.campaign, Campaign.objects.start(gail.player, "Another", other)]
    wanderer = Wanderer(people, campaigns, seed)
    for campaign in campaigns:
        wanderer.go_to(campaign)
        for person in people:
            person.join().make(person.player.name)
    pages, rooms, turns = {}, {}, defaultdict(Turns)

    def fights():
        found = {}
        for campaign in campaigns:
            wanderer.go_to(campaign)
            found[campaign] = gail.table.world.fight, gail.table.roster.last_seq
        return found

    for _ in range(steps):
        before, were = values(), fights()
        places = dict(Character.objects.values_list("pk", "placement__campaign"))
        last = Change.objects.aggregate(last=Max("pk"))["last"]
        deed = wanderer.step()

        told = {
            (c.thing, f) for c in Change.objects.filter(pk__gt=last) for f, *_ in c.each_value()
        }
        changed = {key for key, value in values().items() if before.get(key, value) != value}
        assert changed <= told, deed

        for campaign, (fight, seq) in fights().items():
            if seq != were[campaign][1]:
                turns[campaign].follow(were[campaign][0], fight, campaign.events.get(seq=seq))
                wanderer.go_to(campaign)
                seated = [each for each in people if each.id in gail.table.roster.members]
                for person in seated:
                    room = rooms.setdefault(campaign, Room(campaign))
                    if pages.get((campaign, person)) not in room.pages:
                        pages[campaign, person] = LivePage(person, room)
                rooms[campaign].update()
                pages[campaign, wanderer.pick(seated)].check()
        for character in Character.objects.select_related("placement__campaign"):
            if places.get(character.pk) != character.placement.campaign_id:
                owner = wanderer.people[character.owner_id]
                owner.campaign = fresh(character.placement.campaign)
                assert "could not be shown" not in owner.page(sheet=character.pk)
    wanderer.move_house()
