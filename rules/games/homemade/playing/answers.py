"""What formulas know of each answer to a move's questions."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from rules.errors import Refusal
from rules.fields import Number
from rules.games.homemade.definition import Ask, Option, SheetField
from rules.games.homemade.layout import ITEM_NAME, Layout, Slot, fixed
from rules.games.homemade.reading import Path, Reader
from rules.games.homemade.scope import Answer, Owner, Scope, nothing
from rules.items import DIE, WHOLE
from rules.names import find, ident, listed, plain
from rules.sheet import Sheet
from rules.tracks import Track
from rules.world import BareWorld

NUMBERED = re.compile(rf"(?P<label>.+?)[ :=(]+(?P<number>{WHOLE.pattern})\)?")
MARKS = "marks"


@lru_cache(maxsize=4096)
def input_id(kind: str, name: str) -> str:
    return f"{kind}_{ident(name)}"


def stats_of(ask: Ask, layout: Layout) -> dict[str, Slot]:
    return stats_called(ask.of, layout)


@lru_cache(maxsize=1024)
def stats_called(names: str, layout: Layout) -> dict[str, Slot]:
    if not listed(names):
        raise Refusal("Name the fields to choose from, with commas between.")
    stats = [find(layout.own, name, "field") for name in listed(names)]
    return {slot.field.id: slot for slot in stats}


@lru_cache(maxsize=1024)
def options_in(text: str) -> dict[str, tuple[str, int | None]]:
    """By its id, each one's label and its number, if they have numbers."""
    numbered = [NUMBERED.fullmatch(each) for each in listed(text)]
    if not numbered or any(numbered) != all(numbered):
        raise Refusal("Give every option a number, as in “Easy 8, Hard 14”, or else none of them.")
    if not any(numbered):
        return {ident(each): (each, None) for each in listed(text)}
    return {ident(o["label"]): (o["label"], fixed(o["number"])) for o in numbered if o}


def list_of(ask: Ask, layout: Layout) -> Slot:
    if (slot := layout.own.get(plain(ask.of))) and slot.spec.kind == "list":
        return slot
    return find({plain(each.name): each for each in layout.of_kind("list")}, ask.of, "list")


def option_of(ask: Ask, layout: Layout, chosen: str) -> Option | None:
    return next(
        (o for key, o in list_of(ask, layout).options.items() if ident(key) == chosen), None
    )


def answer(ask: Ask, scope: Scope, sheet: Sheet, chosen: Any, world: BareWorld) -> Answer:
    """`chosen` is None if the question was not put."""
    match ask.kind:
        case "stat":
            return of_stat(ask, scope, sheet, chosen)
        case "choice":
            return of_choice(ask, chosen)
        case "item" | "items":
            which = ask.kind, ask.name, ask.of, str(chosen)
            return sheet.of_lists(which, lambda: of_items(ask, scope.layout, sheet, chosen))
        case "friend":
            friend = next((each for each in world.party() if each.ref == chosen), None)
            name, owner = (
                friend.name if friend else "",
                Owner(scope.layout.own, [friend or nothing()]),
            )
            return Answer({(): bool(friend)}, name and f"{ask.name} {name}", name, owner, chosen)
        case "track":
            return of_track(next((t for t in world.tracks() if t.sheet.ref == chosen), None))
        case "option":
            option = option_of(ask, scope.layout, chosen)
            name = option.name if option else ""
            keys = list_of(ask, scope.layout).options
            numbers: dict[Path, int] = {(key,): ident(key) == chosen for key in keys}
            return Answer({(): bool(option), **numbers}, name, name, raw=chosen)
        case "text":
            return Answer({(): bool(chosen)}, chosen or "", chosen or ask.name, raw=chosen)
        case "tick":
            return Answer({(): bool(chosen)}, ask.name if chosen else "", raw=chosen)
    number = ask.start if chosen is None else int(chosen)
    return Answer({(): number}, f"{ask.name} {number}" if number else "", str(number), raw=number)


def of_stat(ask: Ask, scope: Scope, sheet: Sheet, chosen: str | None) -> Answer:
    layout = scope.layout
    stats = stats_of(ask, layout)
    slot = stats[chosen or next(iter(stats))]
    name = plain(slot.name)
    number = Reader(layout, sheet).safely(name)
    is_secret = name in layout.telling_health and scope.has_secret_health(sheet)
    told = slot.name if is_secret else f"{slot.name} {slot.field.show(number)}"
    which: dict[Path, int] = {("is", plain(each.name)): each is slot for each in stats.values()}
    owner = Owner(layout.own, [sheet], (name,))
    return Answer({(): number, **which}, told if chosen else "", slot.name, owner, slot.field.id)


def of_choice(ask: Ask, chosen: str | None) -> Answer:
    """An option with no number has its size if it is a die, or else its place, from 1."""
    options = options_in(ask.options)
    key = chosen or ("" if ask.optional else ident(ask.usually) or next(iter(options)))
    label, number = options.get(key, ("", 0))
    which: dict[Path, int] = {(plain(each),): each == label for each, _ in options.values()}
    if number is None:
        is_die = DIE.fullmatch(label)
        number = int(label.lower().partition("d")[2]) if is_die else list(options).index(key) + 1
    return Answer({(): number, **which}, label if chosen else "", label, raw=key)


def of_items(ask: Ask, layout: Layout, sheet: Sheet, chosen: str | Sequence[str] | None) -> Answer:
    slot = list_of(ask, layout)
    key, is_one = slot.field.id, ask.kind == "item"
    ids = [chosen] if isinstance(chosen, str) else chosen or ()
    items = [sheet.part(f"{key}.{each}", {}) for each in ids if sheet.cell(key, each, ITEM_NAME)]
    # With no item chosen, each column has its usual value.
    counted = items or ([nothing()] if is_one else [])
    numbers: dict[Path, int] = {(): len(items)}
    for name, column in slot.columns.items():
        if column.spec.kind != "text":
            total = sum([int(column.of(item)) for item in counted])
            numbers[name,] = bool(total) if is_one and column.spec.kind == "tick" else total
    told = ", ".join(item.name for item in items)
    owner = Owner(slot.columns, items or [nothing()], (), (sheet, plain(slot.name)))
    is_own_name = is_one or plain(ask.name) not in layout.own
    return Answer(numbers, told, told, owner if is_own_name else None, chosen)


def of_track(track: Track | None) -> Answer:
    name, sheet, key, size, step, per_box = track or Track("", nothing(), MARKS, 0)
    unit = "ticks" if per_box > 1 else MARKS  # one mark of progress is several of those
    field = Number(key, unit, low=0, high=size or Number.high)
    filled = sheet[key] or 0
    numbers = {(): filled, ("size",): size, ("step",): step, ("boxes",): filled // per_box}
    named = Sheet(sheet.values, {"name": name}, sheet.ref, sheet.prefix)
    owner = Owner({MARKS: Slot(field, SheetField(name=unit), {})}, [named], (MARKS,))
    return Answer({**numbers, ("chosen",): bool(track)}, name, name, owner, sheet.ref)
