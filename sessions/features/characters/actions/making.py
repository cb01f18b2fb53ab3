"""Making characters."""

from typing import Literal

from rules.errors import Refusal
from rules.fields import Notes
from rules.game import NAME
from rules.games import game_called
from sessions.features.characters import placement
from sessions.state.table import Table
from sessions.writing import telling
from sessions.writing.action import Action, Choices, Entry, Id, InnerAction, note
from sheets.files import BESIDE, Contents
from sheets.models import Character, Edition
from sheets.nesting import UNKNOWN


class MakeCharacter(Action):
    """Begin a character, or roll up a whole one. With no name, the dice pick one."""

    undoable = False

    action: Literal["make_character"] = "make_character"
    name: str = ""
    at_random: bool = False
    game: str = ""

    def run(self, table: Table) -> Entry:
        game = table.campaign.game or game_called(self.game)
        character = placement.create(table, game)
        play = table.play(character)
        unused = set(game.names) - {each.sheet.name for each in table.playing()} or game.names
        play.actor[NAME.id] = NAME.clean(self.name.strip() or play.pick(sorted(unused)))
        game.making.begin(play.actor)
        if self.at_random:
            table.mode = "public"
            return telling.openly(game.making.finish(play))._replace(
                result={"character": character.pk}
            )
        return note(f"{table.me.name} starts making {character}.", character=character.pk)


class FinishCharacter(Action):
    """Let the dice take the steps that are left. Any `choices` are for the one that is due."""

    action: Literal["finish_character"] = "finish_character"
    character: Id
    choices: Choices = {}

    def run(self, table: Table) -> Entry:
        character = table.controlled(self.character)
        if not character.game.making.due(character.sheet):
            raise Refusal(f"{character} is finished already.")
        table.mode = "public"
        return telling.openly(character.game.making.finish(table.play(character), self.choices))


class StartOver(Action):
    """Go back to the first step, keeping the name, portrait and notes."""

    action: Literal["start_over"] = "start_over"
    character: Id

    def run(self, table: Table) -> Entry:
        character = table.controlled(self.character)
        # Items are removed in the usual way, so that their ids are never used again.
        for items in character.game.lists:
            for item in character.sheet.items(items.id):
                character.sheet.remove(items.id, item["id"])
        for key in [key for key in character.values if is_wiped(character, key)]:
            character.put(key, None)
        character.game.making.begin(character.sheet)
        return note(f"{table.me.name} starts {character} over.")


def is_wiped(character: Character, key: str) -> bool:
    """By starting over. Values that this edition has no field for are left for one that has."""
    if field := character.game.fields.get(key):
        return field != NAME and not isinstance(field, Notes)
    return key.startswith("_") and key[1:] not in character.tracked and key not in (UNKNOWN, BESIDE)


class CopyCharacter(Action):
    """Make a character of your own that is just like one at this table."""

    undoable = False

    action: Literal["copy_character"] = "copy_character"
    character: Id

    def run(self, table: Table) -> Entry:
        original = table.character(self.character)
        mark = " (copy)"
        copy = placement.create(table, original.game)
        copy.fill_from(original.contents_for(table.me.id))
        copy.sheet[NAME.id] = str(original)[: NAME.longest - len(mark)].strip() + mark
        return note(f"{table.me.name} makes a copy of {original}.", character=copy.pk)


class ImportCharacter(InnerAction):
    contents: Contents

    def run(self, table: Table) -> Entry:
        definition = self.contents.definition
        game = (
            Edition.objects.store(definition) if definition else game_called(self.contents.game_id)
        )
        character = placement.create(table, game)
        character.fill_from(self.contents)
        character.game.making.catch_up(character.sheet, game.fields, table.luck)
        check_step(table, character)
        return note(f"{table.me.name} brings {character} from a file.", character=character.pk)


def check_step(table: Table, character: Character) -> None:
    """A file that someone has edited may name a step, and lack what was rolled for it."""
    if step := character.game.making.due(character.sheet):
        try:
            step.move.fields(table.play(character))
        except (TypeError, ValueError):
            raise Refusal(f"This file's “making” lacks the rolls for “{step.title}”.") from None
