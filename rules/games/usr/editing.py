from collections.abc import Callable, Sequence

from rules.fields import Field
from rules.moves import Button, Move, Play, with_defaults
from rules.reports import Report
from rules.sheet import Sheet


def edit_move(
    move_id: str,
    fields: Callable[[Play], Sequence[Field]],
    tidy: Callable[[Sheet], None] = lambda sheet: None,
    is_foe: bool = False,
) -> Move:
    """The move with which the GM overrules a piece's values."""

    def inputs(play: Play) -> list[Field]:
        return with_defaults(fields(play), {each.id: play.actor[each.id] for each in fields(play)})

    def edit(play: Play) -> Report | None:
        sheet = play.actor
        told = changes(inputs(play), play)
        title = f"{sheet.name} is edited" if is_foe else f"{sheet.name}: {told}"
        for key, value in play.choices.items():
            sheet[key] = value
        sheet["hits"] = min(sheet["hits"], sheet.maximum("hits"))
        tidy(sheet)
        return {"title": title} if told else None

    return Move(
        move_id,
        "Edit",
        edit,
        inputs=inputs,
        button=lambda play: Button("Save"),
        is_edit=True,
        folded=True,
        panel="edit",
    )


def changes(fields: Sequence[Field], play: Play) -> str:
    """How the choices differ from the fields' defaults, in words."""
    return ", ".join(
        f"{each.label} {each.show(each.default) or 'none'} → {each.show(chosen) or 'none'}"
        for each in fields
        if (chosen := play.choices[each.id]) != each.default
    )
