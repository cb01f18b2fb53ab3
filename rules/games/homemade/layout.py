"""A definition's parts, found by their names, and its fields as those of a sheet."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from rules import fields
from rules.errors import Refusal
from rules.fields import Field
from rules.games.homemade import likeness
from rules.games.homemade.definition import (
    Column,
    Definition,
    GameMove,
    Option,
    Rule,
    Shared,
    SheetField,
    Table,
)
from rules.games.homemade.language.formulas import roots_in
from rules.items import WHOLE, is_ticked
from rules.names import find, ident, listed, plain
from rules.random_tables import RandomTable
from rules.sheet import Sheet

# A value is stored under its name and its type, so a field that changes its kind never meets a
# value of the wrong type, and finds its old one again if it changes back.
ENDINGS = {"tick": "-tick", "die": "-die", "list": "-list"} | dict.fromkeys(
    ["text", "notes", "choice"], "-text"
)
ITEM_NAME = "name"


@dataclass(frozen=True)
class Slot:
    field: Field
    spec: SheetField
    columns: dict[str, "Slot"]
    caps: "Slot | None" = None  # the counter whose maximum this is

    @cached_property
    def name(self) -> str:
        return self.field.label

    def of(self, sheet: Sheet) -> Any:
        """Characters have no default for what only monsters have."""
        return self.field.default if (value := sheet[self.field.id]) is None else value

    @property
    def fills_up(self) -> bool:
        """Whether it is a counter that is worst when full, as wounds and stress are."""
        return self.spec.worst == "full" if self.spec.worst else self.spec.start == "0"

    @cached_property
    def options(self) -> dict[str, Option]:
        """A choice's, or a list's, whose names can have details in brackets."""
        bare = (Option.model_construct(name=each) for each in listed(self.spec.options))
        called = item_name if self.spec.kind == "list" else plain
        return {called(each.name): each for each in (*bare, *self.spec.option)}

    @cached_property
    def maximum(self) -> "Slot":
        if not isinstance(self.field, fields.Counter):
            raise Refusal(f"{self.name} has no maximum.")
        return Slot(self.field.maximum, SheetField(name=self.name), {}, caps=self)


Slots = dict[str, Slot]


def item_name(text: str) -> str:
    """“Torch (3 uses)” is a torch."""
    return plain(text.partition(" (")[0])


@dataclass(frozen=True, eq=False)
class Layout:
    definition: Definition
    own: Slots
    shared: Slots
    inherited: Slots  # the numbers of the game that this one extends
    health: str  # its name among `own`, in a game that has it

    @classmethod
    def of(cls, definition: Definition, inherited: Iterable[Field] = ()) -> "Layout":
        prefix = "own-" if definition.extends else ""
        numbers = [each for each in inherited if isinstance(each, fields.Number)]
        return cls(
            definition.as_meant(),
            slots(definition.field, prefix),
            slots([as_field(each) for each in definition.shared], "shared-"),
            {plain(each.label): Slot(each, SheetField(name=each.label), {}) for each in numbers},
            plain(definition.fight.health),
        )

    @cached_property
    def readable(self) -> Slots:
        return self.inherited | self.own

    @cached_property
    def called(self) -> Slots:
        """Its own fields, by all the names that a book or a file may have for them."""
        return {plain(name): s for s in self.own.values() for name in s.field.also} | self.own

    @cached_property
    def moves(self) -> dict[str, GameMove]:
        """Each with all that it takes from another. One that can't have that is left as it is."""
        written = {plain(each.name): each for each in self.definition.move}
        whole = dict(written)
        for name, move in written.items():
            with suppress(Refusal):
                whole[name] = likeness.whole(move, written)
        return whole

    @cached_property
    def tables(self) -> dict[str, Table]:
        return {plain(each.name): each for each in self.definition.table}

    def table(self, name: str) -> RandomTable:
        return find(self.tables, name, "table").rows

    def sources_of(self, text: str) -> set[str]:
        """The fields that some formulas name, and all that those are computed from."""
        found: set[str] = set()
        while more := roots_in(text) & self.own.keys() - found:
            found |= more
            text = " ".join(f"{self.own[n].spec.formula} {self.own[n].spec.slots}" for n in more)
        return found

    @cached_property
    def telling_health(self) -> set[str]:
        """Health, and all that is computed from it."""
        return {name for name in self.own if self.health in self.sources_of(f"@{name}")}

    @cached_property
    def rules_about(self) -> dict[str, list[Rule]]:
        """By a field's name, the standing rules that a change to it could set off."""
        found: dict[str, list[Rule]] = {}
        for rule in (each for each in self.definition.rule if each.changes):
            for name in self.sources_of(" ".join([rule.when, *(c.amount for c in rule.changes)])):
                found.setdefault(name, []).append(rule)
        return found

    @cached_property
    def for_next_roll(self) -> Slots:
        return {name: slot for name, slot in self.own.items() if slot.spec.lasts == "next roll"}

    def of_kind(self, *kinds: str) -> list[Slot]:
        """Those that characters have."""
        found = (slot for slot in self.own.values() if slot.spec.kind in kinds)
        return [slot for slot in found if slot.spec.who == "anyone"]


def as_field(part: Column | Shared) -> SheetField:
    kind = {"kind": "counter", "start": 0, "maximum": 6} if isinstance(part, Shared) else {}
    return SheetField.model_validate(kind | part.model_dump(exclude_defaults=True))


def key_of(spec: SheetField) -> str:
    return ident(spec.id or spec.name) + ENDINGS.get(spec.kind, "")


def slots(specs: Sequence[SheetField], prefix: str = "") -> Slots:
    return {plain(each.name): slot(each, prefix) for each in specs if not each.removed}


def slot(spec: SheetField, prefix: str = "") -> Slot:
    columns = slots([as_field(each) for each in spec.column])
    field = sheet_field(spec, prefix + key_of(spec), columns)
    field = replace(field, also=tuple(listed(spec.also)))
    if isinstance(field, fields.Items) and spec.carried:
        columns.setdefault("uses", Slot(fields.USES, SheetField(name="uses", kind="counter"), {}))
    return Slot(field, spec, columns)


def sheet_field(spec: SheetField, key: str, columns: Slots) -> Field:
    name = spec.name
    hint = spec.hint
    start = spec.start
    low = spec.minimum
    match spec.kind:
        case "counter" if not spec.maximum:
            return fields.Tally(key, name, hint=hint, default=max(low, fixed(start)), low=low)
        case "counter":
            most = max(0, fixed(spec.maximum))
            now = max(low, min(fixed(start), most)) if start else most
            up = spec.start == "0" or spec.worst == "full"
            return fields.Counter(
                key, name, hint=hint, default=now, most=most, low=low, counts_up=up
            )
        case "die":
            return fields.Die(key, name, hint=hint, default=fields.Die(key, name).clean(start or 6))
        case "tick":
            return fields.Toggle(key, name, hint=hint, default=is_ticked(start))
        case "choice":
            names = dict.fromkeys([*listed(spec.options), *(each.name for each in spec.option)])
            options = [fields.Option(each, each) for each in names]
            return fields.OpenChoice(key, name, hint=hint, options=options, default=start)
        case "text":
            return fields.Text(key, name, hint=hint, default=start, longest=400)
        case "notes":
            return fields.Notes(key, name, hint=hint)
        case "list":
            first = fields.Text(
                ITEM_NAME, "Item" if spec.carried else "Name", required=True, longest=400
            )
            bulk = columns.get(plain(spec.bulk))
            texts = {item_name(each.name): each.text for each in spec.option}
            full = {item_name(each.name): each.name for each in spec.option}
            return fields.Items(
                key,
                name,
                hint=hint,
                singular="item",
                columns=[first, *(each.field for each in columns.values())],
                is_carried=spec.carried,
                about=lambda item: texts.get(item_name(item), ""),
                in_full=lambda typed: full.get(plain(typed), typed),
                bulk=bulk.field.id if bulk else "",
            )
    return fields.Number(key, name, hint=hint, default=fixed(start), signed=spec.signed)


def fixed(text: str) -> int:
    """What a sheet from before the field shows: the number, or 0 for what must be worked out."""
    return int(text.replace("−", "-")) if WHOLE.fullmatch(text) else 0
