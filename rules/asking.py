"""Rules that have to wait for someone.

A rule that lacks a choice or a die raises `Needs`. Once that is answered, the rule is run again
from its start, and a `Script` of everything so far makes it arrive at the same place and go on.
"""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.dice.source import Dice, Sides, faces_of
from rules.errors import Refusal
from rules.fields import Field, Values, clean_all
from rules.reports import Line


@dataclass(frozen=True)
class Question:
    id: str  # the same each time that the rule is run
    prompt: str
    inputs: Sequence[Field] = ()
    button: str = "Roll"
    # A sheet and a move of its game, whose odds the button can show for these inputs.
    odds_of: tuple[str, str] | None = None
    # Questions for others, by their sheet's ref. They may answer in any order while this one
    # waits, or never: a rule reads their answers with `world.heard`.
    meanwhile: Mapping[str, "Question"] = field(default_factory=dict)
    lines: Sequence[Line] = ()  # the roll so far, if the answer depends on it


class Needs(Exception):
    def __init__(self, player_id: int, question: Question) -> None:
        self.player_id = player_id
        self.question = question


@dataclass(frozen=True, kw_only=True)
class Faces(Field):
    """Dice that were rolled by hand. With none given, the server rolls them after all."""

    kind = "faces"

    count: int
    sides: Sides
    default: str = ""

    def clean(self, raw: object) -> list[int]:
        text = unicodedata.normalize("NFKC", str(raw)).replace("−", "-")
        faces = [self.face(word) for word in re.split(r"[\s,;]+", text) if word]
        if faces and len(faces) != self.count:
            raise self.refusal(f"must be {self.count} in number, and that is {len(faces)}")
        return faces

    def face(self, word: str) -> int:
        # As the dice themselves are marked.
        marked = {"F": {"+": 1, "-": -1}, 10: {"0": 10}, 100: {"00": 100}}.get(self.sides, {})
        face = marked.get(word, int(word) if re.fullmatch(r"[-+]?[0-9]{1,9}", word) else None)
        if face is None or face not in faces_of(self.sides):
            raise self.refusal(f"can't include “{word[:20]}”: a d{self.sides} has no such face")
        return face


class Throw(NamedTuple):
    sides: Sides
    faces: list[int]
    by_hand: bool


@dataclass
class Script:
    throws: list[Throw] = field(default_factory=list)
    answers: dict[str, Mapping[str, object]] = field(default_factory=dict)
    rolled: bool = False  # whether any of them is a roll that someone makes, and not just luck
    thrown: int = 0  # how many throws this run has got through
    rerolls: list[Values] = field(default_factory=list)  # those that this run has offered
    latest: str = ""  # the question that has just been answered, until this run comes to it
    # Throws that no longer fit, by their place and dice. If the change is put back, so are they.
    displaced: dict[str, Throw] = field(default_factory=dict)

    def ask(self, player_id: int, question: Question) -> Values:
        if (answer := self.heard(question)) is None:
            raise Needs(player_id, question)
        return answer

    def heard(self, question: Question) -> Values | None:
        if question.id not in self.answers:
            return None
        is_new = question.id == self.latest
        self.latest = "" if is_new else self.latest
        try:
            return clean_all(question.inputs, self.answers[question.id])
        except Refusal:
            if is_new:
                raise
            return None  # it fitted when it was given, so they are asked again

    def answer(self, question_id: str, choices: Mapping[str, object]) -> None:
        self.answers[question_id], self.latest = choices, question_id

    @property
    def has_strayed(self) -> bool:
        """Whether this run has done without an answer or a die that its player counted on."""
        return bool(self.latest or self.displaced) or self.thrown < len(self.throws)

    def replay(self, count: int, sides: Sides) -> Throw | None:
        throw = self.throws[self.thrown] if self.thrown < len(self.throws) else None
        if throw and (len(throw.faces), throw.sides) == (count, sides):
            return throw
        # If something changed while the rule waited, it may now want other dice.
        for place, old in enumerate(self.throws[self.thrown :], self.thrown):
            self.displaced[f"{place} {len(old.faces)}d{old.sides}"] = old
        del self.throws[self.thrown :]
        if throw := self.displaced.pop(f"{self.thrown} {count}d{sides}", None):
            self.throws.append(throw)
        return throw

    @property
    def by_hand(self) -> bool:
        return any(throw.by_hand for throw in self.throws)


@dataclass
class ScriptedDice:
    """Dice that fall as they did the last time, so that none is rolled twice."""

    script: Script
    fair: Dice
    real_roller: int | None = None  # the player to ask, if they roll by hand
    purpose: str = ""
    is_luck: bool = False

    def roll(self, count: int, sides: Sides) -> list[int]:
        throw = self.script.replay(count, sides)
        if throw is None:
            typed = self.ask(count, sides)
            throw = Throw(sides, typed or self.fair.roll(count, sides), by_hand=bool(typed))
            self.script.throws.append(throw)
        self.script.thrown += 1
        self.script.rolled |= not self.is_luck
        return list(throw.faces)

    def ask(self, count: int, sides: Sides) -> list[int]:
        if count == 0 or (self.real_roller is None and not self.script.answers):
            return []
        dice = f"{count}d{sides}"
        faces = Faces("faces", "The faces", count=count, sides=sides)
        prompt = (
            f"Roll {dice} for {self.purpose}" if self.purpose not in ("", dice) else f"Roll {dice}"
        )
        question = Question(f"throw {self.script.thrown} {dice}", prompt, [faces], "Enter")
        if self.real_roller is None:  # though they may have had real dice when they were asked
            return list((self.script.heard(question) or {}).get("faces", []))
        return list(self.script.ask(self.real_roller, question)["faces"])
