"""A table in the middle of a fight, with as long a past as is asked for."""

from django.db import transaction

from sessions.features.history import word_lists
from sessions.models import Campaign, Change, Placement
from sessions.plumbing.sql import insert
from sessions.state.keys import FIGHT
from sheets.models import Character
from tests.cast import Person
from tests.sessions import fights


class Party:
    def __init__(self, events=0, characters=6, seats=6):
        self.gm = Person("Gail", may_start_campaigns=True)
        self.campaign = Campaign.objects.start(self.gm.player, "The Jail on the Boat", "badassery")
        self.gm.campaign = self.campaign
        players = (Person(f"Player {n}", self.campaign).join() for n in range(seats - 1))
        self.people = [self.gm, *players]
        self.heroes = [each.make(f"Hero {n}", **fights.HERO) for n, each in enumerate(self.people)]
        self.player, self.hero = self.people[1], self.heroes[1]
        self.fill_a_page_of_the_log()
        self.add_characters(characters - len(self.heroes))
        self.repeat_the_log(events)
        word_lists.catch_up()  # as a server would have, along the way
        self.set_the_scene()

    def fill_a_page_of_the_log(self):
        self.first = self.gm.table.next_seq
        for n in range(18):
            person, hero = self.people[n % 6], self.heroes[n % 6].pk
            person.say(f"We creep along the deck, past barrel {n}.")
            person.say(f"/r 2d6+1 # sneaking past barrel {n}")
            person.do("move", move="check", character=hero, choices=fights.PLAIN)
            person.do("adjust", character=hero, field="energy", by=1 if n // 6 % 2 else -1)

    def add_characters(self, number):
        """Spare, retired and binned: a table never has two hundred in play."""
        statuses = ["spare", "retired", "binned"]
        made = Character.objects.bulk_create(
            Character(
                owner=self.people[n % 6].player,
                status=statuses[n // 6 % 3],
                values={**self.hero.values, "name": f"Extra {n}"},
                game_id="badassery",
            )
            for n in range(number)
        )
        Placement.objects.bulk_create(Placement(character=c, campaign=self.campaign) for c in made)

    @transaction.atomic
    def repeat_the_log(self, length):
        events = list(self.campaign.events.filter(seq__gte=self.first))
        changes = list(Change.objects.filter(campaign=self.campaign, seq__gte=self.first))
        for _ in range(events[-1].seq, length, len(events)):
            for row in (*events, *changes):
                row.seq += len(events)
                row.key = f"{self.campaign.pk}-{row.seq}"
            insert(events)
            insert(changes)

    def set_the_scene(self):
        fights.begin(self.gm, *({"choices": {"name": name}} for name in ("Bee", "Wasp", "Gnat")))
        while fights.now(self.gm)[1] != str(self.hero):
            fights.end_turn(self.gm)
        self.fight, self.foe = self.gm.table.state[FIGHT], fights.who(self.gm, "Bee").sheet.ref
        self.gm.do("first_board")
        self.board = self.campaign.boards.get().pk
        refs = [each.sheet.ref for each in fights.fight(self.gm).combatants]
        self.gm.do("place_tokens", board=self.board, refs=refs)
