"""The GM asks for a roll, and the answers gather in one entry."""

from dataclasses import replace
from typing import Any, Literal

from rules.asking import Question
from rules.dice import parse_line, roll_line
from rules.errors import Refusal
from rules.fields import Choice, Field, Number, Text, clean_all
from sessions import log
from sessions.features.dice.facts import Asked, Requested, Rolled
from sessions.log.facts import Fact, Played, Waiting
from sessions.state.roster import Member, Right
from sessions.state.store import differing
from sessions.state.table import Table
from sessions.state.topics import PENDING
from sessions.state.unit_of_work import UnitOfWork, unit_of
from sessions.writing import audiences, pending, telling
from sessions.writing.action import Action, Choices, Entry, Id, InnerAction, Many

REASON = Text("reason", "The reason", longest=200)


class RequestRoll(Action):
    """Ask players for a `formula`, in which `@stat` is each one's own, or else for a `move`.

    `choices` settles some of the move's inputs, such as its stat. The player picks the rest.
    """

    right = Right.GM

    action: Literal["request_roll"] = "request_roll"
    players: Many[Id] = []
    formula: str = ""
    move: str = ""
    choices: Choices = {}
    reason: str = ""
    blind: bool = False

    def run(self, table: Table) -> Entry:
        if not self.players:
            raise Refusal("Pick at least one player.", "players")
        wanted = RequestedRoll(
            request=table.next_seq,
            formula=self.formula,
            move=self.move,
            choices={name: value for name, value in self.choices.items() if value != ""},
            reason=REASON.clean(self.reason),
            blind=self.blind,
        )
        asked = [ask(table, table.seated(each), wanted) for each in dict.fromkeys(self.players)]
        fact = Requested(
            what=f"a roll: {table.game.move(self.move).label}" if self.move else self.formula,
            reason=wanted.reason,
            asked=asked,
            answered=[],
            answers={},
        )
        if self.blind:
            return Entry(fact.but(mode="blind"), keepers=table.roster.gm_ids, touches=[PENDING])
        return Entry(fact, touches=[PENDING])


def ask(table: Table, member: Member, wanted: Action) -> Asked:
    if table.roster.is_spectator(member.id):
        raise Refusal(f"{member.name} is only watching.", "players")
    try:
        held = pending.attempt(wanted, Table(table.roster, member, UnitOfWork()))
    except Refusal as refusal:
        raise Refusal(f"For {member.name}: {refusal}", "formula") from None
    assert isinstance(held.fact, Waiting)
    return Asked(id=member.id, name=member.name, colour=member.colour, pending=held.fact.pending)


def settled(field: Field, value: Any) -> Field:
    """The field, with only one answer left to give."""
    if isinstance(field, Choice):
        options = [option for option in field.options if option.id == value]
        return replace(field, options=options, default=value, optional=False)
    if isinstance(field, Number):
        return replace(field, low=value, high=value, default=value)
    raise field.refusal("is for the player to choose")


def has_changed_a_sheet(table: Table) -> bool:
    """More than its memory of the choices that were made."""
    unit = unit_of(table)
    fields = (differing(unit.before[ref], each.snapshot()) for ref, each in unit.changed().items())
    return any(not field.startswith("_") for each in fields for field in each)


class RequestedRoll(InnerAction):
    """One player's part. It always waits for them first."""

    undoable = True

    action: Literal["requested_roll"] = "requested_roll"
    request: int
    formula: str
    move: str
    choices: Choices = {}
    reason: str
    blind: bool

    def run(self, table: Table) -> Entry:
        table.mode, table.doing = "blind" if self.blind else "public", self.reason
        event = log.event_at(table, self.request)  # None while it is asked
        if event and not set(event.keepers or ()) <= set(table.roster.gm_ids):
            raise Refusal(f"Someone who would see that is no longer a {table.gm_title}.")
        fact = self.make_move(table) if self.move else self.roll(table)
        assert event
        so_far, me = log.status_of(event), table.me
        about = {"kind": fact.kind, "by": me._asdict(), "by_hand": table.script.by_hand}
        answers = {**so_far.answers, str(me.id): fact.as_data() | about}
        topic = log.amend(event, answers=answers, answered=[*so_far.answered, me.id])
        entry = audiences.shown(table, fact).saying(request=self.request)
        entry = entry._replace(touches=[topic], keepers=event.keepers)
        return entry._replace(quiet=not has_changed_a_sheet(table))  # which needs an Undo

    def call_off(self, table: Table, actor_id: int) -> list[str]:
        event = table.campaign.events.get(seq=self.request)
        return [log.amend(event, called_off=[*log.status_of(event).called_off, actor_id])]

    def roll(self, table: Table) -> Fact:
        line = parse_line(self.formula, table.house_rules["dialect"], table.numbers)
        table.script.ask(
            table.me.id, Question("ready", self.prompt(table), button=f"Roll {line.text}")
        )
        return Rolled.model_validate(roll_line(line, table.dice()))

    def make_move(self, table: Table) -> Fact:
        character = table.my_character()
        if character is None or character.game.making.due(character.sheet):
            raise Refusal("There is no finished character to roll for.")
        move = character.game.move(self.move)
        play = table.play(character)
        if not move.may_be_requested:
            raise Refusal(f"“{move.label}” can't be asked for.")
        fields = move.fields(play)
        chosen = clean_all([field for field in fields if field.id in self.choices], self.choices)
        inputs = [settled(each, chosen[each.id]) if each.id in chosen else each for each in fields]
        prompt = f"{self.prompt(table)} · {move.label}"
        question = Question("ready", prompt, inputs, odds_of=(play.actor.ref, move.id))
        report = move.make(play, table.script.ask(table.me.id, question))
        return telling.openly(report).fact if report else Played()

    def prompt(self, table: Table) -> str:
        asks = f"The {table.gm_title} asks for {'a blind' if self.blind else 'an open'} roll"
        return f"{asks}: {self.reason}" if self.reason else asks
