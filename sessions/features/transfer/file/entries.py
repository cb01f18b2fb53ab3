"""What a log entry in a file may hold: data for our own templates, and nothing that acts.

The buttons of a live entry (again, undo, reroll) send what its data says, so they stay behind.
"""

from collections.abc import Callable
from typing import Annotated, Any, Literal, NotRequired

from pydantic import Field, TypeAdapter
from typing_extensions import TypedDict

from rules.dice.roller import Roll
from rules.dice.source import Face
from rules.dice.working import Part
from rules.fields import Values
from sessions.models import Seat
from sessions.plumbing.moments import Moment

# Each names a template.
Kind = Literal[
    "draw", "edit", "handout", "heading", "help", "move", "note", "plan", "request", "roll", "say"
]  # fmt: skip
Number = Annotated[int, Field(ge=0, le=10**9)]
Colour = Annotated[int, Field(ge=0, lt=Seat.COLOURS)]


class Person(TypedDict):
    id: Number  # 0 for someone who has no seat now
    name: str
    colour: Colour


class Line(TypedDict):
    text: str
    faces: NotRequired[list[Face]]
    working: NotRequired[str]
    good: NotRequired[bool]


class Report(TypedDict, total=False):
    title: str
    working: str
    lines: list[Line]
    outcome: str
    success: bool
    total: int | str
    recap: str
    fanfare: bool


class Result(Report, total=False):
    by: Person
    by_hand: bool
    formula: str
    comment: str
    reading: str
    parts: list[Part]
    goal: str
    totals: list[int | str]
    rolls: list[Roll]


class Answer(Result):
    kind: Literal["move", "roll"]


class Reports(Report, total=False):
    more: list[Report]


class Data(Result, Reports, total=False):
    text: str
    pieces: list[str | Roll]
    emote: bool
    voice: str
    # Who sees it, and what became of it
    to: str
    mode: Literal["gm", "blind", "self"]
    gm_title: str
    by_gm: bool
    blind: bool
    for_players: Reports
    hushed: bool
    revealer: str
    revealed: bool
    undone: bool
    exception: str
    reroll: str
    rerolled: bool
    # Edits and draws
    name: str
    looked_up: str
    label: str
    before: str
    after: str
    # Headings, handouts and plans
    scene: Number
    teller: str
    session: Number
    note: Number
    when: Moment
    # Requests
    what: str
    reason: str
    asked: list[Person]
    answered: list[Number]
    called_off: list[Number]
    answers: dict[str, Answer]


DATA = TypeAdapter(Data)


def carried(data: Values) -> Values:
    """A copy of an event's data with only what a file holds."""
    return dict(DATA.validate_python(data, extra="ignore"))


def renumber(parts: list[Values], number: Callable[[str, int], int | None]) -> None:
    """In an entry's data and its secret, change the ids of players, sessions and notes."""
    # Those who were asked to roll are only matched with their answers, so their order will do.
    places = {each["id"]: n for n, each in enumerate(parts[0].get("asked", []), 1)}
    for part in parts:
        for kind in part.keys() & {"session", "note"}:
            if found := number(kind, part.pop(kind)):
                part[kind] = found
        for each in (part, *part.get("answers", {}).values()):
            if "by" in each:
                each["by"]["id"] = number("player", each["by"]["id"]) or 0
        place(part, places)


def place(part: Values, places: dict[Any, int]) -> None:
    if "asked" in part:
        part["asked"] = [{**each, "id": places.get(each["id"], 0)} for each in part["asked"]]
    for key in part.keys() & {"answered", "called_off"}:
        part[key] = [places[each] for each in part[key] if each in places]
    if answers := part.get("answers"):
        part["answers"] = {str(n): answers[str(p)] for p, n in places.items() if str(p) in answers}
