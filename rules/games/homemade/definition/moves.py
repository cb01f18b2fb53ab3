"""A move: what it asks, what it rolls, and what comes of that."""

from typing import Annotated, Literal

from pydantic import Field

from rules.games.homemade.definition.changes import Changes, Option
from rules.games.homemade.definition.parts import (
    Called,
    Name,
    Names,
    Part,
    Prose,
    Shown,
    Whole,
    Words,
)

By = Literal["you", "target"]
AskKind = Literal[
    "stat", "item", "items", "choice", "number", "tick", "text", "option", "friend", "track"
]


class Ask(Part):
    called = "question"

    name: Annotated[Name, Shown("Name", "Use the answer in formulas as @Name")]
    kind: AskKind
    of: Annotated[
        Names,
        Shown("Out of", "Fields with commas between", "stat"),
        Shown("Out of", "A list on the sheet", "item items"),
        Shown("Out of", "A list that has options", "option"),
    ] = ""
    options: Annotated[
        Names, Shown("Options", "Such as Easy 8, Hard 14. Or with no numbers", "choice")
    ] = ""
    optional: Annotated[
        bool, Shown("Starts with none chosen", "", "item choice option friend track")
    ] = False
    start: Annotated[Whole, Shown("Starts at", "", "number")] = 0
    adds: Annotated[Words, Shown("Adds to the roll", "Such as 1, -2 or d6", "tick")] = ""
    dice: Annotated[Whole, Shown("Adds dice to the pool", "", "tick")] = 0
    drops: Annotated[
        Literal["nothing", "lowest", "highest"],
        Shown("Advantage: one more die, and it drops", "", "tick"),
    ] = "nothing"
    cost: Annotated[Changes, Shown("Cost", "", "tick", rare=True)] = ()
    usually: Annotated[
        Name,
        Shown("Starts at", "An option", "choice", rare=True),
        Shown("Starts at", "One of the fields, or “highest”", "stat", rare=True),
    ] = ""
    least: Annotated[Whole, Shown("At least", "", "number", rare=True)] = -9999
    most: Annotated[Whole, Shown("At most", "", "number", rare=True)] = 9999
    only_if: Annotated[
        Words, Shown("Offered only if", "Such as @Level > 2, or @Weapon.Damage > 0", rare=True)
    ] = ""
    must: Annotated[
        Words, Shown("The answers must meet", "Such as @Power <= @Spell.uses", rare=True)
    ] = ""
    hint: Annotated[Words, Shown("Hint", "It is also the reason for a refusal", rare=True)] = ""
    by: Annotated[By, Shown("Answered by", rare=True)] = "you"


class RollPart(Part):
    called = "part of the roll"

    name: Annotated[Name, Shown("Name", "Use it as @Name, @Name.highest or count(@Name 4+)")]
    roll: Annotated[Words, Shown("Roll", "Such as 2d10, or a formula with no dice")]


class Step(Part):
    called = "step"

    name: Called
    cost: Annotated[Changes, Shown("Cost")] = ()
    adds: Annotated[Words, Shown("Adds to the roll", "Such as 2 or d6")] = ""
    rerolls: Annotated[Name, Shown("Rerolls", "roll, against, or a part's name")] = ""
    cancels: Annotated[Name, Shown("Cancels", "roll, against, or a part's name", rare=True)] = ""
    which: Annotated[
        Words, Shown("Which dice", "highest, lowest, 1, under @Luck. Empty: all", rare=True)
    ] = ""
    dice: Annotated[Whole, Shown("Adds dice to the pool", rare=True)] = 0
    only_if: Annotated[Words, Shown("Only if", "Such as @Luck > 0", rare=True)] = ""
    times: Annotated[int, Field(ge=1, le=9), Shown("Times on one roll", rare=True)] = 1
    automatic: Annotated[bool, Shown("Happens without asking", rare=True)] = False
    by: Annotated[By, Shown("Taken by", "The target's adds to what is against", rare=True)] = "you"


class Outcome(Part):
    called = "outcome"

    name: Called
    when: Annotated[
        Words,
        Shown("When", "10+, 7-9, @Stat or less, margin 1+, doubles, two 6s. Empty: otherwise"),
    ] = ""
    tone: Annotated[Literal["good", "mixed", "bad"], Shown("It is")] = "good"
    changes: Annotated[Changes, Shown("Changes")] = ()
    text: Annotated[Prose, Shown("What the log says", "In Markdown", rare=True, long=True)] = ""
    also: Annotated[bool, Shown("Counts on top of the first that fits", rare=True)] = False
    table: Annotated[Name, Shown("Also roll on the table called", rare=True)] = ""
    row: Annotated[Words, Shown("Look its row up by", "Such as @total", rare=True)] = ""
    option: Annotated[
        tuple[Option, ...], Field(max_length=24), Shown("Effects to pick from", rare=True)
    ] = ()
    pick: Annotated[Words, Shown("How many are picked", rare=True)] = "1"
    by: Annotated[By, Shown("Picked by", rare=True)] = "you"


class GameMove(Part):
    called = "move"

    name: Called
    roll: Annotated[Words, Shown("Roll", "Such as 2d6 + @Might, d@Blade or (@Skill)d6kh1")] = ""
    target: Annotated[Literal["nobody", "enemy", "friend", "enemies"], Shown("Aimed at")] = "nobody"
    ask: Annotated[tuple[Ask, ...], Field(max_length=16), Shown("Ask the player for")] = ()
    outcome: Annotated[
        tuple[Outcome, ...],
        Field(max_length=24),
        Shown("Outcomes", "The first that fits counts. Others can count on top"),
    ] = ()
    changes: Annotated[Changes, Shown("Changes, whatever the outcome", rare=True)] = ()
    against: Annotated[
        Words, Shown("Against", "Such as 12 or d20 + @target.Wits. It gives a margin", rare=True)
    ] = ""
    with_no_dice: Annotated[Words, Shown("With a pool of zero, roll", rare=True)] = ""
    part: Annotated[
        tuple[RollPart, ...],
        Field(max_length=8),
        Shown("Named parts", "Rolled first, for the roll and its outcomes to use", rare=True),
    ] = ()
    step: Annotated[
        tuple[Step, ...],
        Field(max_length=8),
        Shown("Steps after the roll", "Each is offered only when it could matter", rare=True),
    ] = ()
    cost: Annotated[Changes, Shown("Cost", rare=True)] = ()
    only_if: Annotated[Words, Shown("Only if", "Such as @Mana > 0", rare=True)] = ""
    who: Annotated[
        Literal["anyone", "characters", "monsters", "party", "table"],
        Shown("Made by", "“party” is everyone at once, as for a rest", rare=True),
    ] = "anyone"
    takes_turn: Annotated[bool, Shown("Takes a turn even with no target", rare=True)] = False
    together: Annotated[
        bool, Shown("Several can join in, and the highest roll counts", rare=True)
    ] = False
    like: Annotated[Name, Shown("Like the move called", "It adds to that one", rare=True)] = ""
    hidden: Annotated[bool, Shown("Has no button: other moves use it", rare=True)] = False
    section: Annotated[Name, Shown("Section", "A heading among the moves", rare=True)] = ""
    hint: Annotated[Words, Shown("Hint", rare=True)] = ""
    text: Annotated[Prose, Shown("Its rule in full", "In Markdown", rare=True, long=True)] = ""

    @property
    def alternatives(self) -> list[Outcome]:
        """The outcomes of which only the first that fits counts."""
        return [each for each in self.outcome if not each.also]

    @property
    def is_for_all(self) -> bool:
        return self.who in ("party", "table")

    @property
    def is_attack(self) -> bool:
        return self.target in ("enemy", "enemies")
