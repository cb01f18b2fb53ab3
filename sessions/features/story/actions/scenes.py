"""Scenes, and whose turn it is to tell them."""

from typing import Literal

from rules import scenes
from rules.errors import Refusal
from rules.fields import PICTURE, Notes, Text
from rules.reports import Report
from sessions.errors import NotAllowed
from sessions.features.cards import cards
from sessions.features.story.state import HAS_TOLD, SCENE, SCENES, Scene, scene_title
from sessions.log.facts import Heading
from sessions.state.keys import ORDER, TELLER
from sessions.state.roster import Right
from sessions.state.table import Table
from sessions.state.topics import SEATS
from sessions.writing import telling
from sessions.writing.action import Action, Entry, note
from sessions.writing.rewriting import Rewrite

TITLE = Text("title", "The scene's title", required=True, longest=120)
TEXT = Notes("text", "The description", longest=4000)


class RollOrder(Action):
    """Roll for the order of storytellers. The lowest tells the next scene."""

    action: Literal["roll_order"] = "roll_order"

    def run(self, table: Table) -> Entry:
        check_rotates(table)
        table.roster.require(table.me.id, Right.ORGANISER)
        members, table.mode = table.roster.players, "public"
        dice = {player: table.dice(player, "storyteller order") for player in members}
        order, lines = scenes.roll_order(dice, {player: members[player].name for player in members})
        table.state[ORDER] = order
        hand_over(table, order[0])
        outcome = f"{members[order[0]].name} tells first"
        report = Report(title="Storyteller order, lowest first", lines=lines, outcome=outcome)
        return telling.openly(report)._replace(touches=[SEATS])


class SkipStoryteller(Action):
    """Pass the telling to the next in line. The present scene then counts as theirs."""

    action: Literal["skip_storyteller"] = "skip_storyteller"

    def run(self, table: Table) -> Entry:
        check_rotates(table)
        if not may_skip(table):
            raise NotAllowed("The storyteller is here, so it is for them to pass it on.")
        table.state[TELLER] = heir = table.roster.next_teller
        teller = table.roster.members[heir].name
        mid_scene = {"teller": teller} if table.state[HAS_TOLD] else {}
        return note(f"{teller} is the storyteller.", SEATS).saying(**mid_scene)


class NewScene(Action):
    """Start a scene: with a `title`, or else rolled on the game's tables."""

    action: Literal["new_scene"] = "new_scene"
    title: str = ""
    text: str = ""

    def run(self, table: Table) -> Entry:
        if not may_start_scene(table):
            raise NotAllowed(f"Only the {table.gm_title} can start a scene.")
        if table.world.fight:
            raise Refusal("End the fight first.")
        story, state = table.game.story, table.state
        if story.roll_scene and not self.title.strip():
            table.mode = "public"
            scene = story.roll_scene(table.dice())
        else:
            scene = scenes.Scene(TITLE.clean(self.title), TEXT.clean(self.text))
        if state[TELLER] and state[HAS_TOLD]:
            hand_over(table, table.roster.next_teller)
        number = state[SCENES] = (state[SCENES] or 0) + 1
        state[SCENE] = new = Scene(number=number, title=scene.title, text=scene.text, foe=scene.foe)
        state[HAS_TOLD] = True
        table.world.shared[PICTURE] = None
        cards.end_scene(table)
        for sheet in (*table.world.party(), *table.world.hirelings()):
            story.on_scene(sheet)
        teller = table.roster.members[table.roster.first_gm].name if story.rotates else ""
        title, lines = scene_title(new), list(scene.lines)
        fact = Heading(title=title, text=scene.text, teller=teller, lines=lines, scene=number)
        return Entry(fact, touches=[SEATS])


class DescribeScene(Rewrite):
    """Reword the present scene. With its `number`, this is refused once another has begun."""

    right = Right.REFEREE

    action: Literal["describe_scene"] = "describe_scene"
    number: int | None = None
    title: str
    text: str = ""

    def run(self, table: Table) -> Entry:
        if not (scene := table.state[SCENE]):
            raise Refusal("There is no scene yet.")
        if self.number not in (None, scene["number"]):
            raise Refusal("That scene is over.")
        self.check_unchanged(scene["title"], scene["text"])
        title = TITLE.clean(self.title)
        text = TEXT.clean(self.text)
        if table.state[SCENES]:
            table.state[SCENE] = scene | {"title": title, "text": text}
            return note(f"The scene is now {title}.")
        # Its session is over, so it is being made ready as the next one's first.
        table.state[SCENES] = 1
        table.state[SCENE] = scene = scene | {"number": 1, "title": title, "text": text}
        return Entry(Heading(title=scene_title(scene), text=text, teller="", scene=1))


class ClearScenePicture(Action):
    """Take the scene's picture away."""

    right = Right.REFEREE

    action: Literal["clear_scene_picture"] = "clear_scene_picture"

    def run(self, table: Table) -> Entry:
        table.world.shared[PICTURE] = None
        return note(f"{table.me.name} takes the scene's picture away.")


def check_rotates(table: Table) -> None:
    if not table.game.story.rotates:
        raise Refusal(f"{table.game.title} has one {table.gm_title} throughout.")


def hand_over(table: Table, player_id: int) -> None:
    table.state[TELLER], table.state[HAS_TOLD] = player_id, None


def is_next(table: Table) -> bool:
    return bool(table.state[TELLER]) and table.roster.next_teller == table.me.id


def may_start_scene(table: Table) -> bool:
    return table.is_referee or bool(is_next(table) and table.state[HAS_TOLD])


def may_skip(table: Table) -> bool:
    """Not just anyone at any time, since the storyteller sees what is hidden."""
    is_away = not table.is_online(table.roster.first_gm)
    return table.is_gm or is_away
