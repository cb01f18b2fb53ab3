"""What is on a sheet, and how a new character fills it in."""

from typing import Annotated, Literal

from pydantic import Field

from rules.games.homemade.definition.changes import Option
from rules.games.homemade.definition.parts import Called, Name, Names, Part, Shown, Whole, Words

Kind = Literal["number", "die", "counter", "tick", "choice", "text", "notes", "list", "computed"]

Also = Annotated[Words, Shown("Also called", "In books and files, with commas between", rare=True)]


class Column(Part):
    called = "column"

    name: Called
    kind: Literal["number", "die", "tick", "text"] = "number"
    id: Name = ""
    start: Annotated[Words, Shown("Usually", "Also used when no item is chosen")] = ""
    also: Also = ""
    removed: bool = False


class SheetField(Part):
    called = "field"

    name: Called
    kind: Kind = "number"
    id: Name = ""  # the name that its values are stored under, if it has been renamed
    formula: Annotated[Words, Shown("Formula", "Such as 10 + @Might", "computed")] = ""
    options: Annotated[Names, Shown("Options", "With commas between", "choice")] = ""
    maximum: Annotated[
        Words, Shown("Maximum", "Such as 9, d6 or 10 + @Might. Gold needs none", "counter")
    ] = ""
    minimum: Annotated[
        int, Field(ge=-9999, le=0), Shown("Goes down to", "Such as -6", "counter", rare=True)
    ] = 0
    start: Annotated[
        Words,
        Shown("Starts as", "A number, or a roll such as 3d6", "number"),
        Shown("Starts as", "Such as d8", "die"),
        Shown("Starts as", "Empty: at its maximum. Say 0 for one that fills up", "counter"),
        Shown("Starts as", "yes or no", "tick"),
        Shown("Starts as", "", "choice text"),
        Shown("Starts with", "Items with commas between, such as Rope, Sword (d8)", "list"),
    ] = ""
    worst: Annotated[
        Literal["", "empty", "full"],
        Shown(
            "Worst when", "For health. With neither, full if it starts at 0", "counter", rare=True
        ),
    ] = ""
    column: Annotated[tuple[Column, ...], Field(max_length=12), Shown("Columns", "", "list")] = ()
    slots: Annotated[Words, Shown("Slots", "Such as 10 or @Might + 5. Empty: no count", "list")] = (
        ""
    )
    bulk: Annotated[
        Name, Shown("Slots taken", "A column: a number, or a tick for two. Empty: one each", "list")
    ] = ""
    section: Annotated[Name, Shown("Section", "A heading on the sheet")] = ""
    hint: Annotated[Words, Shown("Hint", rare=True)] = ""
    table: Annotated[
        Words,
        Shown("Rolled on the table called", "", "text", rare=True),
        Shown("Rolled on the tables called", "With commas between", "list", rare=True),
    ] = ""
    option: Annotated[
        tuple[Option, ...],
        Field(max_length=300),
        Shown("Options that grant something", "Classes or playbooks", "choice", rare=True),
        Shown("Options", "What can be learnt or bought for it", "list", rare=True),
    ] = ()
    carried: Annotated[bool, Shown("Its items can be used and given", "", "list", rare=True)] = True
    lasts: Annotated[
        Literal["until cleared", "next roll"],
        Shown("Lasts", "For a bonus that one roll uses up", "number", rare=True),
    ] = "until cleared"
    signed: Annotated[bool, Shown("A modifier: shown as +1", "", "number computed", rare=True)] = (
        False
    )
    only_if: Annotated[Words, Shown("Shown only if", "Such as @Class.Wizard", rare=True)] = ""
    for_monsters: Annotated[
        Words, Shown("For a monster that lacks it", "Such as 4 * @HD", "number counter", rare=True)
    ] = ""
    also: Also = ""
    hidden: Annotated[bool, Shown("Never shown: only the rules use it", rare=True)] = False
    who: Annotated[Literal["anyone", "monsters"], Shown("Who has it", rare=True)] = "anyone"
    removed: bool = False


class Creation(Part):
    called = "creation step"

    name: Called
    kind: Literal["points", "assign", "roll", "swap", "choose", "move"]
    fields: Annotated[
        Names,
        Shown("Fields", "With commas between. Or a list's column, as Skills.Die", "points"),
        Shown("Fields", "With commas between", "assign roll swap choose"),
    ] = ""
    points: Annotated[Whole | None, Shown("Points", "Their sum. Empty: any", "points")] = None
    least: Annotated[Whole, Shown("Least in one", "", "points")] = 0
    most: Annotated[Whole | None, Shown("Most in one", "", "points")] = None
    values: Annotated[
        Words, Shown("Values", "Such as 2, 1, 0 or 3d6, 3d6, 3d6. Die sizes: 8, 6, 4", "assign")
    ] = ""
    on_top: Annotated[bool, Shown("On top of what they have", "", "points", rare=True)] = False
    move: Annotated[Name, Shown("The move called", "", "move")] = ""
    times: Annotated[int, Field(ge=1, le=9), Shown("Times", "", "move", rare=True)] = 1
    only_if: Annotated[Words, Shown("Only if", "Such as @Class.Wizard", rare=True)] = ""
    hint: Annotated[Words, Shown("Hint", rare=True)] = ""
