"""Several players who use every feature at random, at two tables and on their shelves."""

from contextlib import suppress
from copy import deepcopy

from rules import games
from rules.errors import Refusal
from rules.games import GAMES
from sessions.features.builder.actions import ChangeGame
from sessions.models import Campaign
from sessions.writing.writer import perform
from tests.sessions.games.random_play import Monkey
from tests.sessions.transfer.test_file import exported, imported

STARTS = {
    "number": ["", "1", "4"],
    "counter": ["", "0", "1"],
    "die": ["d4", "d8"],
    "tick": ["yes", "no"],
    "text": ["", "Hmm"],
}


class Wanderer(Monkey):
    def __init__(self, people, campaigns, seed):
        super().__init__(people, seed)
        self.campaigns, self.owner = campaigns, people[0]

    def step(self):
        """One thing that works. Returns its name."""
        deeds = [self.keep] * 6 + [self.play] * 10 + [self.make, self.undo] * 2
        deeds += [self.change_game, self.bring, self.leave_or_come_back, self.sheet_file]
        while True:
            self.go_to(self.pick(self.campaigns))
            with suppress(Refusal, IndexError):  # there may be nobody to pick
                (deed := self.pick(deeds))(self.pick(list(self.people.values())))
                return deed.__name__

    def go_to(self, campaign):
        for person in self.people.values():
            person.campaign = campaign

    def perhaps_go_home(self, person):
        if self.random.random() < 0.3:
            person.campaign = Campaign.objects.shelf_of(person.id)

    def make(self, person):
        self.perhaps_go_home(person)
        at_random = self.random.random() < 0.8
        person.do("make_character", game=self.pick(list(GAMES)), at_random=at_random)

    def keep(self, person):
        self.perhaps_go_home(person)
        action, fields = self.pick(
            [
                ("copy_character", {}),
                ("take_away", {}),
                ("hand_over", {"player": self.pick(list(self.people))}),
                ("set_aside", {"status": self.pick(["spare", "retired", "binned"])}),
                ("restore_character", {}),
                ("play_character", {}),
                ("play_character", {"instead": True}),
                ("start_over", {}),
                ("finish_character", {}),
            ]
        )
        person.do(action, character=self.pick(list(person.table.placed())).pk, **fields)

    def bring(self, person):
        person.do("bring_character", character=self.pick(list(person.player.characters.all())).pk)

    def play(self, person):
        fight = self.gm.table.world.current_fight
        person, action, fields = self.pick(self.in_fight(self.gm, fight) if fight else self.ideas())
        person.do(action, **fields)

    def undo(self, person):
        events = person.campaign.events.filter(data__has_key="undoable").order_by("-seq")
        self.gm.do("undo", seq=self.pick(list(events[:3])).seq)

    def leave_or_come_back(self, person):
        if person.campaign.seats.filter(player=person.id).exists():
            person.do("leave")
        else:
            person.join()

    def change_game(self, person):
        """Other starts for some fields, columns and clocks, and perhaps a new field."""
        game = self.owner.table.game
        source = deepcopy(game.definition or {"name": "More", "extends": game.id})
        fields = source.setdefault("field", [])
        kind = self.pick(list(STARTS))
        fields.append({"name": f"Extra {len(fields)}", "kind": kind})
        columns = [column for field in fields for column in field.get("column", [])]
        for part in (*fields, *columns):
            if self.random.random() < 0.5 and (starts := STARTS.get(part.get("kind", "number"))):
                part["start"] = self.pick(starts)
        for clock in source.get("shared", []):
            clock["start"] = self.pick(["0", "2"])
        perform(
            self.owner.player, self.owner.campaign.pk, ChangeGame(definition=games.checked(source))
        )

    def sheet_file(self, person):
        character = self.pick(list(person.table.placed()))
        file = person.api.get(f"/api/characters/{character.pk}/file").content
        twin = person.api.post("/api/characters/import", file, "text/plain").json()
        assert person.api.get(f"/api/characters/{twin['id']}/file").content == file

    def move_house(self):
        """Each campaign comes out of its file as it went in."""
        for campaign in self.campaigns:
            self.go_to(campaign)
            twin = imported(data := exported(self.owner))
            assert exported(twin) == data
            twin.page()
