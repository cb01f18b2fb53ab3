"""An item as a book writes it: “Spear (d8)”, “Mail (Armour 2, bulky)”, “Torch (3 uses)”."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from rules.errors import Refusal
from rules.fields import USES, Choice, Die, Field, Items, Number, Text, Toggle, Values
from rules.names import listed, plain

DIE = re.compile(r"1?[dD]\d+")
WHOLE = re.compile(r"[-+−]?[0-9]{1,4}")
PAIR = re.compile(r"(1?d\d+) ?\+ ?\1")
DUAL = "dual"  # the tick that “d8+d8” stands for, beside its die
DESCRIBED = re.compile(r"(?P<name>.+?) (?:\((?P<details>(?:[^()]|\([^()]*\))+)\)|(?P<die>d\d+))")


def read(text: str, columns: Sequence[Field]) -> Values:
    """Whatever in its brackets fits no column stays in its name, which is the first."""
    naming, *columns = columns
    if not (described := DESCRIBED.fullmatch(text)):
        return {naming.id: text}
    details = listed(described["details"] or described["die"])
    cells = {detail: cell(detail, columns) for detail in details}
    if not any(cells.values()):
        return {naming.id: text}
    left = ", ".join(detail for detail, found in cells.items() if not found)
    values = {naming.id: f"{described['name']} ({left})" if left else described["name"]}
    for found in cells.values():
        values |= found
    return values


def typed(text: str, items: Items) -> Values:
    """As a player types it. It may have uses, and a column of words takes what is left over."""
    naming = items.naming
    spaced = " ".join(text.replace("(", " (", 1).split())
    values = read(spaced, [*items.columns, USES] if items.is_carried else items.columns)
    words = [each for each in items.columns[1:] if isinstance(each, Text)]
    left = DESCRIBED.fullmatch(values[naming.id])
    if len(words) == 1 and words[0].id not in values and left and left["details"]:
        values |= {naming.id: left["name"], words[0].id: left["details"]}
    return values if len(values) > 1 else {naming.id: text.strip()}


def told(item: Values, items: Items) -> str:
    """With all its details, each by its column's name."""
    naming, *columns = items.columns
    details = [
        each.label if value is True else f"{each.label} {each.show(value)}"
        for each in (*columns, USES)
        if (value := item.get(each.id))
    ]
    return f"{item[naming.id]} ({', '.join(details)})" if details else str(item[naming.id])


def example(items: Items) -> str:
    """Of how to type one."""
    # What is learnt has its ticks made later, in play.
    columns = (c for c in items.columns[1:4] if items.is_carried or not isinstance(c, Toggle))
    details = [
        *(written(each, items.columns) for each in columns),
        *(["3 uses"] if items.is_carried else []),
    ]
    name = "Name" if items.is_carried else items.naming.label
    return f"{name} ({', '.join(details)})" if details else name


def written(column: Field, among: Sequence[Field]) -> str:
    match column:
        case Die():
            return (
                "d6" if sum(isinstance(each, Die) for each in among) == 1 else f"{column.label} d6"
            )
        case Choice(options=[first, *_]):
            return first.label
        case Number():
            return f"{column.label} 2"
    return column.label.lower()


def readings(text: str) -> Iterator[tuple[str, str]]:
    """Each way to cut the text into a name and a value, the likeliest first."""
    words = re.sub(r"[:=]", " ", text).split()
    for cut in range(len(words) - 1, 0, -1):
        yield " ".join(words[:cut]), " ".join(words[cut:])
    if len(words) > 1 and re.search(r"\d", words[0]):
        yield " ".join(words[1:]), words[0]


def value_of(field: Field, text: str) -> Any:
    if isinstance(field, Toggle):
        return is_ticked(text)
    options = field.options if isinstance(field, Choice) and not isinstance(field, Die) else ()
    return field.clean(next((each.id for each in options if each.label == text), text))


def is_ticked(text: str) -> bool:
    if plain(text) not in ("", "no", "0", "false", "yes", "1", "true"):
        raise Refusal(f"A tick box is “yes” or “no”, not “{text}”.")
    return plain(text) in ("yes", "1", "true")


def cell(detail: str, columns: Sequence[Field]) -> Values:
    # A list's own column of that name comes before the uses that any item can have.
    named = {plain(name): each for each in columns for name in each.also}
    named |= {plain(each.label): each for each in reversed(columns)}
    if (pair := PAIR.fullmatch(detail)) and isinstance(named.get(DUAL), Toggle):
        return cell(pair[1], columns) | {named[DUAL].id: True}
    meanings = [(named.get(plain(name)), value) for name, value in readings(detail)]
    for column, value in (*meanings, *unnamed(detail, columns)):
        if column:
            with suppress(Refusal):
                return {column.id: value_of(column, value)}
    return {}


def unnamed(detail: str, columns: Sequence[Field]) -> Iterator[tuple[Field, str]]:
    """A tick or an option needs no value, and a die or a number no name if it fits one column."""
    kind = Die if DIE.fullmatch(detail) else Number if WHOLE.fullmatch(detail) else None
    fitting = [each for each in columns if kind and isinstance(each, kind) and each is not USES]
    if len(fitting) == 1:
        yield fitting[0], detail
    for each in () if kind else columns:
        if isinstance(each, Toggle) and plain(detail) in map(plain, (each.label, *each.also)):
            yield each, "yes"
        elif each is USES and plain(detail) == "1_use":
            yield each, "1"
        elif isinstance(each, Choice) and not isinstance(each, Die):
            yield from ((each, o.id) for o in each.options if plain(o.label) == plain(detail))
