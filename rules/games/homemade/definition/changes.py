"""A change is one sentence about what happens, and an option is some changes to choose."""

import re
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, model_validator

from rules.games.homemade.definition.parts import Name, Part, Prose, Shown, Words, as_text

HOW = "loses|gains|becomes"
# A name may hold one of those words, as “Ill-gotten gains” does, but an amount only in braces.
AMOUNT = rf"(?>@\{{[^{{}}]*\}}|(?!(?<= )(?:{HOW}) ).)+?"
SENTENCE = re.compile(
    rf"(?P<value>.+?) (?P<how>{HOW}) (?P<amount>{AMOUNT})(?:, then (?P<then>[^,()]+?))?\.?"
)
CALL = re.compile(r"(?P<value>.+?) makes? (?P<amount>.+?)\.?")
YOU = "you"


def parts_of(sentence: str) -> dict[str, str] | None:
    said, _, when = " ".join(sentence[:1000].split()).partition(", if ")
    found = SENTENCE.fullmatch(said) or CALL.fullmatch(said)
    usual = {"how": "makes", "then": "", "when": when.removesuffix(".")}
    return usual | found.groupdict("") if found else None


class Change(Part):
    called = "change"

    value: Annotated[Words, Shown("What", "Such as HP, HP.max, target.HP, Gear, you or target")]
    how: Annotated[Literal["loses", "gains", "becomes", "makes"], Shown("How")] = "loses"
    amount: Annotated[
        Words, Shown("Amount", "Such as 1 or d6 - @target.Armour. Or an item, or a move to make")
    ]
    then: Annotated[Name, Shown("What is left over comes off", rare=True)] = ""
    when: Annotated[Words, Shown("Only if", "Such as @HP = 0", rare=True)] = ""

    @model_validator(mode="before")
    @classmethod
    def from_sentence(cls, raw: Any) -> Any:
        if not isinstance(raw, str):
            return raw
        if parts := parts_of(raw):
            return parts
        raise ValueError("Write a change as in “HP loses 1d6”: loses, gains, becomes or makes.")

    @property
    def fits_a_sentence(self) -> bool:
        """Whether its sentence would be read back as this very change."""
        return parts_of(str(self)) == self.model_dump()

    def __str__(self) -> str:
        how = "make" if (self.value.lower(), self.how) == (YOU, "makes") else self.how
        then = f", then {self.then}" if self.then else ""
        return f"{self.value} {how} {self.amount}{then}" + (f", if {self.when}" * bool(self.when))


Changes = Annotated[
    tuple[Change, ...],
    Field(max_length=24),
    BeforeValidator(lambda raw: [raw] if isinstance(raw, str) else raw),  # one needs no brackets
]


class Option(Part):
    """A class, a thing to learn or buy, or one of the effects that an outcome offers."""

    called = "option"

    name: Annotated[str, Field(max_length=120), as_text(" "), Shown("Name")]
    changes: Annotated[Changes, Shown("Changes, when it is taken")] = ()
    text: Annotated[Prose, Shown("About it", "In Markdown", rare=True, long=True)] = ""
    only_if: Annotated[Words, Shown("Only if", "Such as @Level >= 2", rare=True)] = ""
    cost: Annotated[Changes, Shown("Cost", rare=True)] = ()


class Rule(Part):
    called = "standing rule"

    name: Annotated[Name, Shown("Name")]
    when: Annotated[
        Words, Shown("When", "Such as @Gear.filled >= 10. Empty: whenever an amount changes")
    ] = ""
    changes: Annotated[Changes, Shown("Changes, as soon as that is so")] = ()
    text: Annotated[Words, Shown("What the sheet says meanwhile")] = ""
