"""Values as a edition writes them: “HP 6”, “8 STR”, “Spear (d8)”, “Mail (Armour 2, bulky)”."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from rules.errors import Refusal
from rules.fields import Field, Toggle, Values
from rules.games.homemade.layout import ITEM_NAME, WHOLE, Slot, is_ticked
from rules.games.homemade.names import listed, plain

DIE = re.compile(r"1?[dD]\d+")
DESCRIBED = re.compile(r"(?P<name>.+?) (?:\((?P<details>.+)\)|(?P<die>d\d+))")


def entries(stats: str) -> list[str]:
    """They have commas between them or, failing that, semicolons."""
    found = listed(stats)
    return found if len(found) > 1 else listed(stats.replace(";", ","))


def readings(text: str) -> Iterator[tuple[str, str]]:
    """Each way to cut the text into a name and a value, the likeliest first."""
    words = re.sub(r"[:=]", " ", text).split()
    for cut in range(len(words) - 1, 0, -1):
        yield " ".join(words[:cut]), " ".join(words[cut:])
    if len(words) > 1 and re.search(r"\d", words[0]):
        yield " ".join(words[1:]), words[0]


def value_of(field: Field, text: str) -> Any:
    return is_ticked(text) if isinstance(field, Toggle) else field.clean(text)


def item(text: str, listing: Slot) -> Values:
    """A new item of a list. Whatever in its brackets fits no column stays in its name."""
    if not (described := DESCRIBED.fullmatch(text)):
        return {ITEM_NAME: text}
    details = listed(described["details"] or described["die"])
    cells = {detail: cell(detail, listing) for detail in details}
    if not any(cells.values()):
        return {ITEM_NAME: text}
    left = ", ".join(detail for detail, found in cells.items() if not found)
    values = {ITEM_NAME: f"{described['name']} ({left})" if left else described["name"]}
    for found in cells.values():
        values |= found
    return values


def cell(detail: str, listing: Slot) -> Values:
    for name, value in (*readings(detail), *unnamed(detail, listing)):
        if column := listing.columns.get(plain(name)):
            with suppress(Refusal):
                return {column.field.id: value_of(column.field, value)}
    return {}


def unnamed(detail: str, listing: Slot) -> Iterator[tuple[str, str]]:
    """A tick needs no value, and a die or a number needs no name if one column could hold it."""
    kind = "die" if DIE.fullmatch(detail) else "number" if WHOLE.fullmatch(detail) else "tick"
    fitting = [each.name for each in listing.columns.values() if each.spec.kind == kind]
    if kind == "tick" and plain(detail) in map(plain, fitting):
        yield detail, "yes"
    elif kind != "tick" and len(fitting) == 1:
        yield fitting[0], detail
