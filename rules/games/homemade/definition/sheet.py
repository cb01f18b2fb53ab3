"""What is on a sheet, and how a new character fills it in."""

from typing import Annotated, Literal

from pydantic import Field

from rules.games.homemade.definition.parts import Called, Name, Names, Part, Shown, Whole, Words

Kind = Literal["number", "die", "counter", "tick", "choice", "text", "notes", "list", "computed"]


class Column(Part):
    called = "column"

    name: Called
    kind: Literal["number", "die", "tick", "text"] = "number"
    id: Name = ""
    start: Annotated[Words, Shown("Usually", "Also used when no item is chosen")] = ""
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
    column: Annotated[tuple[Column, ...], Field(max_length=8), Shown("Columns", "", "list")] = ()
    slots: Annotated[Words, Shown("Slots", "Such as 10 or @Might + 5. Empty: no count", "list")] = (
        ""
    )
    bulk: Annotated[
        Name, Shown("Slots taken", "A column: a number, or a tick for two. Empty: one each", "list")
    ] = ""
    section: Annotated[Name, Shown("Section", "A heading on the sheet")] = ""
    hint: Annotated[Words, Shown("Hint", rare=True)] = ""
    table: Annotated[Name, Shown("Rolled on the table called", "", "text list", rare=True)] = ""
    who: Annotated[Literal["anyone", "monsters"], Shown("Who has it", rare=True)] = "anyone"
    removed: bool = False


class Creation(Part):
    called = "creation step"

    name: Called
    kind: Literal["points", "assign"]
    fields: Annotated[Names, Shown("Fields", "With commas between")]
    points: Annotated[Whole | None, Shown("Points", "Their sum. Empty: any", "points")] = None
    least: Annotated[Whole, Shown("Least in one", "", "points")] = 0
    most: Annotated[Whole | None, Shown("Most in one", "", "points")] = None
    values: Annotated[
        Words, Shown("Values", "Such as 2, 1, 0 or 3d6, 3d6, 3d6. Die sizes: 8, 6, 4", "assign")
    ] = ""
