from functools import partial
from typing import Literal

from rules import chat
from rules.dice import roll_line
from rules.errors import Refusal
from rules.fields import Notes, Values
from sessions.features.dice import mentions, random_tables
from sessions.features.dice.actions.random_tables import RollOnTable
from sessions.features.dice.facts import Help, Rolled, Said
from sessions.features.pictures.models import Upload
from sessions.plumbing.references import Digest
from sessions.state.roster import Member
from sessions.state.table import Table
from sessions.writing import audiences
from sessions.writing.action import Action, Entry, Id

MESSAGE = Notes("text", "A message", longest=4000)


class Say(Action):
    """The chat box: talk, whisper, or roll with a command such as `/r 2d6+1 # why`.

    `mode` is for a roll whose command names none and, with `talk_too`, for talk. `to` whispers the
    line to one player. `voice` is the ref of an NPC or a character to speak and roll as. Talk is
    Markdown. `picture` is the digest of one that you have uploaded.
    """

    needs_savepoint = False

    action: Literal["say"] = "say"
    text: str
    mode: chat.Mode = "public"
    to: Id | None = None
    voice: str | None = None
    talk_too: bool | None = None
    picture: Digest | None = None

    def run(self, table: Table) -> Entry:
        speaker = {"voice": table.world.play_as(self.voice).actor.name} if self.voice else {}
        line = self.read(table)
        is_aside = isinstance(line, chat.Speech) and line.is_aside
        return self.say(table, line).saying(**{} if is_aside else speaker)

    def read(self, table: Table) -> chat.Line:
        text, numbers = MESSAGE.clean(self.text), partial(table.numbers, self.voice)
        line = chat.read(text, table.house_rules["dialect"], numbers, needs_words=not self.picture)
        if self.picture and not isinstance(line, chat.Speech):
            raise Refusal("A picture goes with words. To roll as well, write [[2d6]] among them.")
        return line

    def say(self, table: Table, line: chat.Line) -> Entry:
        match line:
            case chat.RollCommand() as command:
                return self.roll(table, command)
            case chat.Speech() as speech:
                chosen = [table.seated(self.to)] if self.to else []
                named = speech.to and audiences.called(table, speech.to, speech.unquoted)
                return self.speak(table, speech, named or chosen)
            case chat.TableCommand(typed):
                listed, number = random_tables.called(table, typed)
                same = RollOnTable(
                    key=self.key,
                    table=listed.id,
                    name=None if listed.id else listed.name,
                    number=number,
                )  # what was typed may come to mean another table
                again = None if self.voice else same
                return random_tables.draw(table, listed, number, self.mode, self.to, again)
            case chat.Help():
                return Entry(Help(gm_title=table.gm_title), audience=[table.me.id])

    def roll(self, table: Table, command: chat.RollCommand) -> Entry:
        audiences.choose(table, command.mode or self.mode, None if command.mode else self.to)
        if table.mode == "public" and not command.mode and self.is_as_secret_foe(table):
            table.mode = "gm"  # as its checks are, or this would give it or its numbers away
        table.doing = command.line.comment or command.line.text
        rolled = roll_line(command.line, table.dice())
        return audiences.shown(
            table, Rolled.model_validate(rolled), again=None if self.voice else self
        )

    def is_as_secret_foe(self, table: Table) -> bool:
        world, ref = table.world, self.voice
        return bool(ref and (world.is_unseen(ref) or world.has_secret_stats(ref)))

    def speak(self, table: Table, speech: chat.Speech, hearers: list[Member]) -> Entry:
        has_dice = any(not isinstance(piece, str) for piece in speech.pieces)
        table.mode = "self" if hearers else self.mode if has_dice or self.talk_too else "public"
        if table.mode == "blind" and not has_dice:  # nobody is kept from their own words
            table.mode = "gm"
        table.doing = "your post"  # not its words: the question is stored, and outlasts a deletion
        pieces = chat.roll_pieces(speech.pieces, table.dice())
        more = mentions.found_in(table, pieces) | self.with_picture(table)
        said = Said(pieces=pieces, emote=speech.emote, is_markdown=True, **more)
        if hearers:
            return audiences.whispered(table, hearers, said)
        return audiences.shown(table, said)

    def with_picture(self, table: Table) -> Values:
        if not self.picture:
            return {}
        if not Upload.objects.filter(player=table.me.id, picture=self.picture).exists():
            raise Refusal("That picture is no longer here. Add it again.")
        return {"picture": self.picture}
