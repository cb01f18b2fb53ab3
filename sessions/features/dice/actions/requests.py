"""The GM asks for a roll, and the answers gather in one entry."""

from dataclasses import replace
from typing import Any, Literal

from rules.asking import Question
from rules.dice import parse_line, roll_line
from rules.errors import Refusal
from rules.fields import Choice, Field, Number, Text, clean_all
from sessions import log
from sessions.state.roster import Member, Right
from sessions.state.table import Table
from sessions.state.topics import PENDING
from sessions.state.unit_of_work import UnitOfWork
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
        data = {
            "what": "a roll" if self.move else self.formula,
            "reason": wanted.reason,
            "asked": [ask(table, table.seated(p), wanted) for p in dict.fromkeys(self.players)],
            "answered": [],
        }
        answers: dict[str, Any] = {"answers": {}}
        entry = Entry("request", data, touches=[PENDING])
        if self.blind:
            return replace(
                entry.with_data(mode="blind"), secret=answers, keepers=table.roster.gm_ids
            )
        return entry.with_data(**answers)


def ask(table: Table, member: Member, wanted: Action) -> dict[str, Any]:
    if table.roster.is_spectator(member.id):
        raise Refusal(f"{member.name} is only watching.", "players")
    try:
        held = pending.attempt(wanted, Table(table.roster, member, UnitOfWork()))
    except Refusal as refusal:
        raise Refusal(f"For {member.name}: {refusal}", "formula") from None
    return {**member._asdict(), "pending": held.data["pending"]}


def settled(field: Field, value: Any) -> Field:
    """The field, with only one answer left to give."""
    if isinstance(field, Choice):
        options = [option for option in field.options if option.id == value]
        return replace(field, options=options, default=value, optional=False)
    if isinstance(field, Number):
        return replace(field, low=value, high=value, default=value)
    raise field.refusal("is for the player to choose")


class RequestedRoll(InnerAction):
    """One player's part. It always waits for them first."""

    request: int
    formula: str
    move: str
    choices: Choices = {}
    reason: str
    blind: bool

    def run(self, table: Table) -> Entry:
        table.mode, table.doing = "blind" if self.blind else "public", self.reason
        kind, result = ("move", self.make_move(table)) if self.move else ("roll", self.roll(table))
        event = table.campaign.events.get(seq=self.request)
        answers = (event.secret or event.data)["answers"]
        answers[str(table.me.id)] = {
            **result,
            "kind": kind,
            "by": table.me._asdict(),
            "by_hand": table.script.by_hand,
        }
        event.data["answered"].append(table.me.id)
        entry = audiences.shown(table, kind, result)
        return replace(entry, quiet=True, touches=[log.amend(event)], keepers=event.keepers)

    def call_off(self, table: Table, actor_id: int) -> list[str]:
        event = table.campaign.events.get(seq=self.request)
        event.data["called_off"] = [*event.data.get("called_off", []), actor_id]
        return [log.amend(event)]

    def roll(self, table: Table) -> dict[str, Any]:
        line = parse_line(self.formula, table.house_rules["dialect"], table.numbers)
        table.script.ask(
            table.me.id, Question("ready", self.prompt(table), button=f"Roll {line.text}")
        )
        return dict(roll_line(line, table.dice()))

    def make_move(self, table: Table) -> dict[str, Any]:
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
        question = Question("ready", self.prompt(table), inputs, odds_of=(play.actor.ref, move.id))
        report = move.make(play, table.script.ask(table.me.id, question))
        return telling.cut(report, set()) if report else {}

    def prompt(self, table: Table) -> str:
        asks = f"The {table.gm_title} asks for {'a blind' if self.blind else 'an open'} roll"
        return f"{asks}: {self.reason}" if self.reason else asks
