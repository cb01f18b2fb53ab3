"""A move: what it asks, what it rolls, and what comes of that."""

import re
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, model_validator

from rules.games.homemade.definition.parts import (
    Called,
    Name,
    Names,
    Part,
    Shown,
    Whole,
    Words,
)

HOW = "loses|gains|becomes"
# A name may hold one of those words, as “Ill-gotten gains” does, but an amount only in braces.
AMOUNT = rf"(?>@\{{[^{{}}]*\}}|(?!(?<= )(?:{HOW}) ).)+?"
SENTENCE = re.compile(
    rf"(?P<value>.+?) (?P<how>{HOW}) (?P<amount>{AMOUNT})(?:, then (?P<then>[^,()]+?))?\.?"
)


def parts_of(sentence: str) -> dict[str, str] | None:
    found = SENTENCE.fullmatch(" ".join(sentence[:1000].split()))
    return found.groupdict("") if found else None


class Change(Part):
    called = "change"

    value: Annotated[Words, Shown("What", "Such as HP, HP.max, target.HP or table.Alarm")]
    how: Annotated[Literal["loses", "gains", "becomes"], Shown("How")] = "loses"
    amount: Annotated[Words, Shown("Amount", "Such as 1, @margin or d6 - @target.Armour")]
    then: Annotated[Name, Shown("What is left over comes off", rare=True)] = ""

    @model_validator(mode="before")
    @classmethod
    def from_sentence(cls, raw: Any) -> Any:
        if not isinstance(raw, str):
            return raw
        if parts := parts_of(raw):
            return parts
        raise ValueError("Write a change as in “HP loses 1d6”, with loses, gains or becomes.")

    @property
    def fits_a_sentence(self) -> bool:
        """Whether its sentence would be read back as this very change."""
        return parts_of(str(self)) == self.model_dump()

    def __str__(self) -> str:
        sentence = f"{self.value} {self.how} {self.amount}"
        return f"{sentence}, then {self.then}" if self.then else sentence


Changes = Annotated[
    tuple[Change, ...],
    Field(max_length=8),
    BeforeValidator(lambda raw: [raw] if isinstance(raw, str) else raw),  # one needs no brackets
]


class Ask(Part):
    called = "question"

    name: Annotated[Name, Shown("Name", "Use the answer in formulas as @Name")]
    kind: Literal["stat", "item", "items", "choice", "number", "tick"]
    of: Annotated[
        Names,
        Shown("Out of", "Fields with commas between", "stat"),
        Shown("Out of", "A list on the sheet", "item items"),
    ] = ""
    options: Annotated[Names, Shown("Options", "Such as Easy 8, Hard 14", "choice")] = ""
    optional: Annotated[bool, Shown("Starts with none chosen", "", "item")] = False
    start: Annotated[Whole, Shown("Starts at", "", "number")] = 0
    adds: Annotated[Words, Shown("Adds to the roll", "Such as 1, -2 or d6", "tick")] = ""
    dice: Annotated[Whole, Shown("Adds dice to the pool", "", "tick")] = 0
    drops: Annotated[
        Literal["nothing", "lowest", "highest"],
        Shown("Advantage: one more die, and it drops", "", "tick"),
    ] = "nothing"
    cost: Annotated[Changes, Shown("Cost", "", "tick", rare=True)] = ()


class Outcome(Part):
    called = "outcome"

    name: Called
    when: Annotated[
        Words,
        Shown("When", "10+, 7-9, @Stat or less, margin 1+, doubles, two 6s. Empty: otherwise"),
    ] = ""
    tone: Annotated[Literal["good", "mixed", "bad"], Shown("It is")] = "good"
    changes: Annotated[Changes, Shown("Changes")] = ()
    text: Annotated[Words, Shown("What the log says", rare=True)] = ""
    also: Annotated[bool, Shown("Counts on top of the first that fits", rare=True)] = False
    table: Annotated[Name, Shown("Also roll on the table called", rare=True)] = ""


class GameMove(Part):
    called = "move"

    name: Called
    roll: Annotated[Words, Shown("Roll", "Such as 2d6 + @Might, d@Blade or (@Skill)d6kh1")] = ""
    target: Annotated[Literal["nobody", "enemy", "friend"], Shown("Aimed at")] = "nobody"
    ask: Annotated[tuple[Ask, ...], Field(max_length=10), Shown("Ask the player for")] = ()
    outcome: Annotated[
        tuple[Outcome, ...],
        Field(max_length=12),
        Shown("Outcomes", "The first that fits counts. Others can count on top"),
    ] = ()
    changes: Annotated[Changes, Shown("Changes, whatever the outcome", rare=True)] = ()
    against: Annotated[
        Words, Shown("Against", "Such as 12 or d20 + @target.Wits. It gives a margin", rare=True)
    ] = ""
    with_no_dice: Annotated[Words, Shown("With a pool of zero, roll", rare=True)] = ""
    cost: Annotated[Changes, Shown("Cost", rare=True)] = ()
    only_if: Annotated[Words, Shown("Only if", "Such as @Mana > 0", rare=True)] = ""
    who: Annotated[
        Literal["anyone", "characters", "monsters", "party", "table"],
        Shown("Made by", "“party” is everyone at once, as for a rest", rare=True),
    ] = "anyone"
    takes_turn: Annotated[bool, Shown("Takes a turn even with no target", rare=True)] = False
    hint: Annotated[Words, Shown("Hint", rare=True)] = ""

    @property
    def alternatives(self) -> list[Outcome]:
        """The outcomes of which only the first that fits counts."""
        return [each for each in self.outcome if not each.also]

    @property
    def is_for_all(self) -> bool:
        return self.who in ("party", "table")
