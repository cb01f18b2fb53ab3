from dataclasses import replace

from rules.fields import PICTURE
from rules.game import NAME
from rules.small_sheets import NUMBERS, SLOTS
from sessions.features.offers import offering
from sessions.features.pictures.likeness import picture_url
from sessions.models import SmallSheet
from sessions.parts.registry import Context, panel, part
from sessions.state.table import Table
from sheets.display import Display


@panel
def small_sheets(table: Table) -> Context:
    return {"sheets": table.small_sheets()}


@part("small_sheets/sheet.html")
def sheet(table: Table, small: SmallSheet) -> Context:
    whole = Display.of(small)
    controls = table.may_change(small) and not table.campaign.is_archived
    numbers = whole.by_id[NUMBERS.id]
    main, *others = (each for each in whole.lists if each.field.is_carried)
    has_picture = small.is_hireling or small.sheet[PICTURE]
    return {
        "small": small,
        "controls": controls,
        "keeper": table.roster.members.get(table.keeper_of(small) or 0),
        "picture": picture_url(table, small.ref) if has_picture else "",
        "forms": offering.on_sheet(table, small) if controls else [],
        "sheet": whole,
        "scores": [box for box in whole.scores if box.field is not SLOTS],
        "called": replace(whole.name, field=replace(NAME, label="Called")),
        "slots": whole.box(SLOTS.id),
        "numbers": numbers,
        "main": main,
        "others": [*others, *(x for x in whole.lists if not x.field.is_carried and x != numbers)],
    }
