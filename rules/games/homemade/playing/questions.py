"""What a move asks its player, and what formulas then know."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from rules.errors import Refusal
from rules.fields import Choice, Field, Number, Option, Several, Toggle, Values
from rules.games.homemade.definition import Ask
from rules.games.homemade.layout import ITEM_NAME, Layout, Slot, Slots, fixed
from rules.games.homemade.scope import Path, Reader, Scope, no_item, of_items
from rules.items import WHOLE
from rules.names import find, ident, listed, path, plain
from rules.sheet import Sheet

OPTION = re.compile(rf"(?P<label>.+?)[ :=(]+(?P<number>{WHOLE.pattern})\)?")


def input_id(ask: Ask) -> str:
    return f"{ask.kind}_{ident(ask.name)}"


def is_habit(ask: Ask) -> bool:
    """Whether the answer is likely to be the same next time, as a stat or a weapon is."""
    return ask.kind == "stat" or (ask.kind == "item" and not ask.optional)


def stats_of(ask: Ask, layout: Layout) -> dict[str, Slot]:
    if not listed(ask.of):
        raise Refusal("Name the fields to choose from, with commas between.")
    stats = [find(layout.own, name, "field") for name in listed(ask.of)]
    return {slot.field.id: slot for slot in stats}


def options_of(ask: Ask) -> dict[str, tuple[str, int]]:
    options = [OPTION.fullmatch(each) for each in listed(ask.options)]
    if not options or not all(options):
        raise Refusal("Give each option a name and a number, as in “Easy 8, Hard 14”.")
    return {ident(o["label"]): (o["label"], fixed(o["number"])) for o in options if o}


def list_of(ask: Ask, layout: Layout) -> Slot:
    lists = {name: slot for name, slot in layout.own.items() if slot.spec.kind == "list"}
    return find(lists, ask.of, "list")


def number_of(slot: Slot, layout: Layout, sheet: Sheet) -> int:
    return Reader(layout.own, sheet).safely(slot.name)


def question(ask: Ask, layout: Layout, sheet: Sheet) -> Field:
    key = input_id(ask)
    if ask.kind == "number":
        return Number(key, ask.name, default=ask.start)
    if ask.kind == "tick":
        return Toggle(key, ask.name, hint=effect_of(ask))
    if ask.kind == "choice":
        options = [Option(each, label, str(n)) for each, (label, n) in options_of(ask).items()]
        return Choice.at_first(key, ask.name, options)
    if ask.kind == "stat":
        stats = [
            Option(each, slot.name, slot.field.show(number_of(slot, layout, sheet)))
            for each, slot in stats_of(ask, layout).items()
        ]
        return Choice.at_first(key, ask.name, stats, widget="tiles")
    slot = list_of(ask, layout)
    items = [Option(i["id"], i[ITEM_NAME], detail(slot, i)) for i in sheet.items(slot.field.id)]
    if ask.kind == "items":
        return Several(key, ask.name, options=items)
    first = items[0].id if items and not ask.optional else ""
    return Choice(key, ask.name, options=items, optional=True, default=first)


def effect_of(tick: Ask) -> str:
    effects = [tick.adds if tick.adds[0] in "-−+" else f"+{tick.adds}"] if tick.adds else []
    if tick.dice:
        effects.append(f"{tick.dice:+}d")
    if tick.cost:
        costs = (f"{c.value} {'−' if c.how == 'loses' else '+'}{c.amount}" for c in tick.cost)
        effects.append(f"({', '.join(costs)})")
    return " ".join(effects)


def detail(slot: Slot, item: Values) -> str:
    """Its first two figures that are not nothing, such as “d8, Armour 1”."""
    told = []
    for column in slot.columns.values():
        value = item.get(column.field.id, column.field.default)
        if column.spec.kind in ("number", "die") and int(value):
            shown = column.field.show(value)
            told.append(shown if column.spec.kind == "die" else f"{column.name} {shown}")
    return ", ".join(told[:2])


def answered(
    asks: Sequence[Ask], scope: Scope, sheet: Sheet, choices: Values
) -> tuple[Scope, list[str]]:
    """A scope that knows the answers, and what was chosen in words."""
    answers = {plain(a.name): answer(a, scope, sheet, choices[input_id(a)]) for a in asks}
    known = {(name, *rest): n for name, each in answers.items() for rest, n in each.numbers.items()}
    chosen = {name: each.owner for name, each in answers.items() if each.owner}
    told = [each.told for each in answers.values() if each.told]
    return replace(scope, known=known, chosen=chosen), told


class Answer(NamedTuple):
    numbers: dict[Path, int]  # by what follows the question's name
    told: str
    owner: tuple[Slots, Sheet, Path] | None = None  # of what was chosen, so that it can change


def answer(ask: Ask, scope: Scope, sheet: Sheet, chosen: Any) -> Answer:
    layout = scope.layout
    match ask.kind:
        case "stat":
            slot = stats_of(ask, layout)[chosen]
            number = number_of(slot, layout, sheet)
            owner = layout.own, sheet, path(slot.name)
            is_secret = plain(slot.name) in layout.telling_health and scope.has_secret_health(sheet)
            told = slot.name if is_secret else f"{slot.name} {slot.field.show(number)}"
            return Answer({(): number}, told, owner)
        case "choice":
            label, number = options_of(ask)[chosen]
            return Answer({(): number}, label)
        case "item" | "items":
            return item_answer(list_of(ask, layout), sheet, chosen)
    told = ask.name if ask.kind == "tick" else f"{ask.name} {chosen}"
    return Answer({(): int(chosen)}, told if chosen else "")


def item_answer(slot: Slot, sheet: Sheet, chosen: str | list[str]) -> Answer:
    is_one = isinstance(chosen, str)
    items = [i for i in sheet.items(slot.field.id) if i["id"] in ([chosen] if is_one else chosen)]
    # With no item chosen, each column has its usual value.
    counted = items or ([{}] if is_one else [])
    columns = (key for key, each in slot.columns.items() if each.spec.kind != "text")
    numbers: dict[Path, int] = {(column,): of_items(slot, counted, column) for column in columns}
    one = sheet.part(f"{slot.field.id}.{chosen}", {}) if items else no_item()
    told = ", ".join(item[ITEM_NAME] for item in items)
    return Answer({(): len(items), **numbers}, told, (slot.columns, one, ()) if is_one else None)
