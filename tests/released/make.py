"""Play a short evening of each game, and keep what it stores.

python -m tests.released.make tests/released/COMMIT
"""

import base64
import gzip
import json
import os
import sys
import tempfile
from io import BytesIO
from pathlib import Path
from random import Random

import django

from tests.sheets.pictures.samples import sample

PASSWORD = "not a real password"
SECRET_KEY = "not-a-real-secret-key"
PICTURE = sample("ok-transparent.png")
STROKE = {"colour": "#26231f", "size": 4, "points": [[100, 200, 50], [300, 400, 50]]}


def own_game():
    """A starter with changes, so that it is stored as a home-made game is."""
    starter = Path(__file__).parents[2] / "rules/games/homemade/starters/3-lantern-and-ladder.toml"
    text = starter.read_text().replace("Lantern and Ladder", "Down the Well")
    return f'{text}\n[[field]]\nname = "Luck"\nstart = "d6"\n'.encode()


def sent(person, path, body, **options):
    response = person.browser.post(path, body, **options)
    assert response.status_code in (200, 302), response.text
    return response.content


class Evening:
    def __init__(self, folder):
        from tests.cast import Person

        self.folder, self.seen = folder, {"campaigns": {}}
        self.gail = Person("Gail", is_host=True, may_start_campaigns=True)
        self.pat, self.quinn = Person("Pat"), Person("Квинн")
        self.people = {"gail": self.gail, "pat": self.pat, "quinn": self.quinn}
        for username, person in self.people.items():
            sent(person, "/account/password/", {"username": username, "password": PASSWORD})

    def play(self):
        for name, game, play in [
            ("badassery", "badassery", self.badassery),
            ("usr", "usr", self.usr),
            ("dagame", "dagame", self.dagame),
            ("vsgmr", "vsgmr", self.vsgmr),
            ("home-made", "lantern_and_ladder", self.home_made),
            ("fate", "fate", self.fate),
        ]:
            self.sit_down(name, game)
            next_steps = play()
            self.keep(name, next_steps)
        text = json.dumps(self.seen, ensure_ascii=False)
        (self.folder / "seen.json.gz").write_bytes(gzip.compress(text.encode()))

    def sit_down(self, name, game):
        from sessions.models import Campaign

        campaign = Campaign.objects.start(self.gail.player, f"An evening of {name}", game)
        for person in self.people.values():
            person.campaign = campaign
        self.address = campaign.get_absolute_url()
        self.pat.join()
        self.quinn.join()
        self.gail.do("start_session")
        self.gail.do("new_scene", title="The deck", text="It is **dark**.")

    def make_heroes(self):
        self.hero, self.friend = self.pat.make("Gorp こんにちは"), self.quinn.make("Pip")
        self.pat.do("edit", character=self.hero.pk, field="notes", value="Owes Pip\ntwo coins")
        self.pat.do("edit", character=self.hero.pk, field="secrets", value="I am the spy")
        drawn = {"picture": base64.b64encode(PICTURE).decode(), "drawing": {"strokes": [STROKE]}}
        path = f"/characters/{self.hero.pk}/portrait/save/"
        sent(self.pat, path, drawn, content_type="application/json")

    def begin_fight(self, foe):
        self.gail.do("new_fight")
        self.gail.do("add_foes", foe=foe, choices={"name": "Bee"})
        self.gail.do("add_foes", foe=foe, choices={"name": "Lurker"}, hidden=True)
        self.gail.do("begin_fight")
        return self.combatant("Bee")

    def combatant(self, name):
        everyone = self.gail.table.world.fight.combatants
        return next(each for each in everyone if each.sheet.name == name)

    def attack(self, person, actor, target, move="attack"):
        return person.do("move", move=move, actor=actor, choices={"target": target})

    def end_turn(self):
        return {"action": "end_turn", "combatant": self.gail.table.world.fight.now[1].id}

    def upload(self, path):
        return sent(self.gail, self.address + path, PICTURE, content_type="image/png").decode()

    def fill_desk(self):
        gail, pat = self.gail, self.pat
        text = f"Meet me at the well. {self.upload('notes/upload/')}"
        letter = gail.do("save_note", title="Letter", text=text, sharing="chosen", players=[pat.id])
        gail.do("show_note", note=letter["note"])
        pat.do("save_note", title="Day one", text="We set sail.", journal=True)
        pat.do("add_boundary", kind="veil", text="Spiders")
        table = gail.do("save_table", name="Weather", text="Rain\nBees")["table_id"]
        gail.do("roll_table", table=table)
        npc = gail.do("new_npc", name="The jailer", foe="level_1")["npc"]
        ambush = gail.do("prepare_fight", title="Ambush")["fight"]
        gail.do("stock_fight", fight=ambush, foe=f"npc:{npc}")
        gail.do("plan_session", at="2100-01-01T19:00:00Z", place="The kitchen")

    def fill_board(self):
        self.gail.do("first_board")
        board = self.gail.campaign.boards.get().pk
        self.upload(f"board/{board}/upload/")
        self.pat.do("add_mark", board=board, name="line", shape=STROKE)
        self.gail.do("place_tokens", board=board, refs=[self.hero.ref])
        self.seen["board"] = self.pat.browser.get(f"{self.address}board/news/").json()

    def fill_table(self):
        gail, pat = self.gail, self.pat
        pat.do("tick_card", card=pat.do("add_card", title="The tide", track="clock")["card"])
        gail.do("add_card", title="The mutiny", secret=True)
        pat.do("add_sheet", name="The ship")
        self.upload("pictures/save/?of=table")
        post = gail.say("Look:\nthe *chart*", picture=self.upload("log/upload/"))["seq"]
        gail.do("edit_post", seq=post, text="Look:\nthe *real* chart")
        pat.do("delete_post", seq=pat.say("Never mind")["seq"])
        for ending in ("", " Land!"):  # long enough to be stored as a patch
            days = " ".join(f"Day {day}: water." for day in range(40))
            self.quinn.do("edit", character=self.friend.pk, field="notes", value=days + ending)

    def fill_dungeon(self):
        gail = self.gail
        gail.do("first_board")
        board = {"board": gail.campaign.boards.get().pk}
        self.upload(f"board/{board['board']}/upload/?cover_all=true&grid=hex&has_grid=true")
        gail.do("change_fog", **board, shape={"line": [[0, 0]], "reach": 500}, is_covered=False)
        for name, x, is_secret in (("hall", 0, False), ("vault", 900, False), ("trap", 0, True)):
            label = {"text": f"The {name}", "colour": "#26231f", "size": 40, "x": x, "y": 0}
            gail.do("add_mark", **board, name=name, shape=label, is_secret=is_secret)
        gail.do("place_tokens", **board, refs=[self.hero.ref])
        gail.do("resize_token", **board, ref=self.hero.ref, size=2)
        gail.do("place_marker", **board, marker={"name": "The hoard", "colour": "#f2b824"}, x=900)

    def badassery(self):
        """With some of everything, and a defender who has yet to choose."""
        self.make_heroes()
        self.fill_desk()
        self.fill_board()
        self.pat.say("/r 4d6kh3+1 # for luck")
        self.pat.say("/w Gail Between us")
        self.quinn.say("/blindroll d20")
        self.pat.do("move", character=self.hero.pk, move="defence", choices={"ask": True})
        bee = self.begin_fight("level_1")
        waiting = self.attack(self.gail, bee.sheet.ref, self.hero.ref)
        answer = {"pending": waiting["pending"], "choices": {"stat": "bad"}}
        return [("pat", {"action": "answer", **answer}, "Bee attacks Gorp")]

    def usr(self):
        """With a reroll on offer."""
        self.make_heroes()
        attack = self.attack(self.pat, self.hero.ref, self.begin_fight("dragon").sheet.ref)
        offer = {"seq": attack["seq"], "throw": attack["rerolls"][0]["throw"]}
        return [("pat", {"action": "reroll", **offer}, "spends a Narrative Point")]

    def dagame(self):
        """With real dice half entered, and a roll that the GM has asked for."""
        self.make_heroes()
        self.begin_fight("lousy")
        self.gail.do("set_house_rules", choices={"real_dice": True})
        self.pat.do("prefer", real_dice=True)
        roll = self.pat.say("/r d20+d6+100")["pending"]
        self.pat.do("answer", pending=roll, choices={"faces": "17"})
        request = self.gail.do("request_roll", players=[self.quinn.id], formula="d1+41")
        return [
            (
                "pat",
                {"action": "answer", "pending": roll, "choices": {"faces": "5"}},
                '"total": 122',
            ),
            (
                "quinn",
                {"action": "answer", "pending": request["asked"][0]["pending"]},
                '"total": 42',
            ),
            ("gail", self.end_turn(), "turn ends"),
        ]

    def vsgmr(self):
        self.make_heroes()
        self.gail.do("new_fight")
        self.gail.do("begin_fight")
        return [("gail", self.end_turn(), "turn ends")]

    def home_made(self):
        """With a blow to undo."""
        builder = f"{self.address}game/"
        sent(self.gail, builder, {"do": "open", "file": BytesIO(own_game())})
        sent(self.gail, builder, {"do": "play"})
        (self.folder / "game.toml").write_bytes(sent(self.gail, builder, {"do": "download"}))
        self.make_heroes()
        troll = self.begin_fight(self.gail.table.game.combat.foes[-1].id)
        blow = self.attack(self.gail, troll.sheet.ref, self.hero.ref, "move_attack")
        return [("gail", {"action": "undo", "seq": blow["seq"]}, "undoes")]

    def fate(self):
        """From the library, with a dungeon, and a roll that may yet be invoked."""
        self.make_heroes()
        self.fill_table()
        self.fill_dungeon()
        self.begin_fight("duellist")
        choices = {"number_difficulty": 8}
        waiting = self.pat.do("move", character=self.hero.pk, move="move_overcome", choices=choices)
        answer = {"pending": waiting["pending"], "choices": {"chosen": "keep"}}
        return [("pat", {"action": "answer", **answer}, "against 8")]

    def keep(self, name, next_steps):
        """`next_steps` are who can do what from here, and part of the event that follows."""
        campaign = self.gail.campaign.pk
        sheet = self.pat.api.get(f"/api/characters/{self.hero.pk}/file").content
        (self.folder / f"{name}.json").write_bytes(sheet)
        exported = self.gail.browser.get(f"{self.address}file/").content
        (self.folder / f"{name}.napkin").write_bytes(exported)
        logs = {
            username: person.api.get(f"/api/campaigns/{campaign}/events?after=0").json()["events"]
            for username, person in self.people.items()
        }
        found = {"id": campaign, "hero": self.hero.pk, "logs": logs, "next_steps": next_steps}
        self.seen["campaigns"][name] = found


def make(folder, data):
    from django.core.management import call_command
    from django.db import connection

    from sessions.state.viewer import SERVER_DICE

    SERVER_DICE.random = Random(1)
    call_command("migrate", verbosity=0)
    Evening(folder).play()
    call_command("backup", folder / "backup.zip")
    connection.cursor().execute("VACUUM INTO %s", [str(copy := data / "copy")])
    (folder / "napkin.sqlite3.gz").write_bytes(gzip.compress(copy.read_bytes()))


if __name__ == "__main__":
    (folder := Path(sys.argv[1])).mkdir()
    with tempfile.TemporaryDirectory() as data:
        os.environ.update(NAPKIN_DATA_DIR=data, NAPKIN_SECRET_KEY=SECRET_KEY)
        os.environ.update(DJANGO_SETTINGS_MODULE="config.settings", DATABASE_URL="", REDIS_URL="")
        django.setup()
        make(folder, Path(data))
