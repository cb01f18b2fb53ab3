"""All that can be added to a die. Heroes list theirs, and a monster's are written on one line."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.fields import Choice, Option, Text, Values
from rules.fields.numbers import with_sign
from rules.sheet import Sheet

WRITTEN = re.compile(r"(.*\S) ?([+-]) ?([0-9]{1,2})")


class Bonus(NamedTuple):
    id: str
    name: str
    amount: int

    def __str__(self) -> str:
        return f"{self.name} {with_sign(self.amount)}"


@dataclass(frozen=True, kw_only=True)
class Bonuses(Text):
    """Such as “Lure +5, Punch +2”."""

    longest: int = 300

    def clean(self, raw: object) -> str:
        text = super().clean(raw)
        if unread := [part for part in parts(text) if not WRITTEN.fullmatch(part)]:
            raise self.refusal(f"need a name and a signed number each, and “{unread[0]}” hasn't")
        return text


def parts(text: str) -> list[str]:
    plain = unicodedata.normalize("NFKC", text).replace("−", "-")
    return [part.strip() for part in plain.split(",") if part.strip()]


def written(sheet: Sheet, field: str) -> list[Bonus]:
    found = filter(None, map(WRITTEN.fullmatch, parts(sheet[field] or "")))
    return [Bonus(f"{field}-{n}", m[1].strip(), int(m[2] + m[3])) for n, m in enumerate(found)]


def listed(items: Sequence[Values]) -> list[Bonus]:
    return [Bonus(item["id"], item["name"], item["bonus"]) for item in items]


def specialisms(sheet: Sheet) -> list[Bonus]:
    return [*listed(sheet.items("specialisms")), *written(sheet, "knacks")]


def penalties(sheet: Sheet) -> list[Bonus]:
    return [each._replace(amount=-abs(each.amount)) for each in written(sheet, "penalties")]


def gear(sheet: Sheet, kind: str) -> list[Bonus]:
    """A monster's Combat Bonus stands in for weapons and armour alike."""
    combat = [Bonus("combat", "Combat Bonus", sheet["bonus"])] if sheet["bonus"] else []
    return [*listed([item for item in sheet.items("gear") if item["kind"] == kind]), *combat]


def weapons(sheet: Sheet) -> list[Bonus]:
    return written(sheet, "attacks") or gear(sheet, "weapon")


def best(bonuses: Sequence[Bonus]) -> str:
    return max(bonuses, key=lambda bonus: bonus.amount).id if bonuses else ""


def choice(field_id: str, bonuses: Sequence[Bonus], default: str = "") -> Choice:
    """At most one of these."""
    options = [Option(bonus.id, bonus.name, with_sign(bonus.amount)) for bonus in bonuses]
    return Choice(field_id, field_id.title(), options=options, default=default, optional=True)


def chosen(bonuses: Sequence[Bonus], bonus_id: str) -> list[Bonus]:
    return [bonus for bonus in bonuses if bonus.id == bonus_id]
