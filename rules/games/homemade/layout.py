"""A definition's fields, as the fields of a sheet, found by their names."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rules import fields
from rules.errors import Refusal
from rules.fields import Field
from rules.games.homemade.definition import Column, Definition, Shared, SheetField
from rules.games.homemade.formulas import names_in
from rules.items import WHOLE, is_ticked
from rules.names import ident, listed, path, plain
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

    @property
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
    def maximum(self) -> "Slot":
        if not isinstance(self.field, fields.Counter):
            raise Refusal(f"{self.name} has no maximum.")
        return Slot(self.field.maximum, SheetField(name=self.name), {}, caps=self)


Slots = dict[str, Slot]


@dataclass(frozen=True)
class Layout:
    own: Slots
    shared: Slots
    inherited: Slots  # the numbers of the game that this one extends
    health: str  # its name among `own`, in a game with fights

    @classmethod
    def of(cls, definition: Definition, inherited: Iterable[Field] = ()) -> "Layout":
        prefix = "own-" if definition.extends else ""
        numbers = [each for each in inherited if isinstance(each, fields.Number)]
        return cls(
            slots(definition.field, prefix),
            slots([as_field(each) for each in definition.shared], "shared-"),
            {plain(each.label): Slot(each, SheetField(name=each.label), {}) for each in numbers},
            plain(definition.fight.health),
        )

    @cached_property
    def telling_health(self) -> set[str]:
        """Health, and all that is computed from it."""
        sources = {
            name: {path(each)[0] for each in names_in(slot.spec.formula)}
            for name, slot in self.own.items()
        }
        found = {self.health}
        while more := {name for name, used in sources.items() if used & found} - found:
            found |= more
        return found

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
    return Slot(sheet_field(spec, prefix + key_of(spec), columns), spec, columns)


def sheet_field(spec: SheetField, key: str, columns: Slots) -> Field:
    name = spec.name
    hint = spec.hint
    start = spec.start
    match spec.kind:
        case "counter" if not spec.maximum:
            return fields.Tally(key, name, hint=hint, default=max(0, fixed(start)))
        case "counter":
            most = max(0, fixed(spec.maximum))
            now = max(0, min(fixed(start), most)) if start else most
            return fields.Counter(key, name, hint=hint, default=now, most=most)
        case "die":
            return fields.Die(key, name, hint=hint, default=fields.Die(key, name).clean(start or 6))
        case "tick":
            return fields.Toggle(key, name, hint=hint, default=is_ticked(start))
        case "choice":
            options = [fields.Option(each, each) for each in dict.fromkeys(listed(spec.options))]
            return fields.OpenChoice(key, name, hint=hint, options=options, default=start)
        case "text":
            return fields.Text(key, name, hint=hint, default=start, longest=400)
        case "notes":
            return fields.Notes(key, name, hint=hint)
        case "list":
            first = fields.Text(ITEM_NAME, "Item", required=True, longest=400)
            bulk = columns.get(plain(spec.bulk))
            return fields.Items(
                key,
                name,
                hint=hint,
                singular="item",
                columns=[first, *(each.field for each in columns.values())],
                is_carried=True,
                bulk=bulk.field.id if bulk else "",
            )
    return fields.Number(key, name, hint=hint, default=fixed(start))


def fixed(text: str) -> int:
    """What a sheet from before the field shows: the number, or 0 for what must be worked out."""
    return int(text.replace("−", "-")) if WHOLE.fullmatch(text) else 0
