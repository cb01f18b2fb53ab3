"""What each `@name` in a move's formulas stands for."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from rules.errors import Refusal
from rules.games.homemade.language.formulas import names_in, roots_in
from rules.games.homemade.language.names import AGAINST, BUILT_IN, OWN, Fall
from rules.games.homemade.layout import ITEM_NAME, Layout, Slots, item_name
from rules.games.homemade.reading import Path, Reader, shortcut
from rules.names import find, path, plain
from rules.sheet import Sheet

TARGET, TABLE = "target", "table"
NOTHING = "_nothing"  # marks what stands in when no item, friend or track was chosen
NO_TARGET = "There is no target here. Only a move that is aimed at someone has one."


def nothing() -> Sheet:
    return Sheet({NOTHING: True}, {})


class Owner(NamedTuple):
    """Whose values a name leads to."""

    slots: Slots
    sheets: Sequence[Sheet]  # several, if several items were chosen
    rest: Path = ()
    listing: tuple[Sheet, str] | None = None  # for items: who has them, and the list's name


class Answer(NamedTuple):
    numbers: Mapping[Path, int]  # by what follows the question's name
    told: str = ""  # for the log
    words: str = ""  # where it is written into a sheet
    owner: Owner | None = None  # of what was chosen, so that it can be read and changed
    raw: Any = None  # as a form would send it


@dataclass(slots=True)
class Scope:
    layout: Layout
    me: Sheet | None
    table: Sheet
    target: Sheet | None = None
    health_shown: Collection[str] = ()  # the refs of the NPCs whose health the players can see
    answers: Mapping[str, Answer] = field(default_factory=dict)
    falls: Mapping[str, Fall] = field(default_factory=dict)  # by the name of each part

    def __call__(self, name: str) -> int:
        steps = path(name)
        first = steps[0]
        if first in self.answers and steps[1:] in (numbers := self.answers[first].numbers):
            return numbers[steps[1:]]
        if first == "total" and OWN in self.falls:
            return self.falls[OWN].total
        if first == "margin" and AGAINST in self.falls:
            return self.falls[OWN].total - self.falls[AGAINST].total
        if first in self.falls and (first not in BUILT_IN or first not in self.layout.own):
            return self.falls[first].measure(".".join(steps[1:]))
        if first not in self.answers:
            sheet, own = (
                (self.target, name.partition(".")[2]) if first == TARGET else (self.me, name)
            )
            if sheet and (read := shortcut(self.layout, own)):
                return read(sheet)
        if len(steps) == 3 and (is_so := self.compared(*steps)) is not None:
            return is_so
        slots, sheets, rest, _ = self.owner(steps)
        if rest == steps and first not in slots and first != "monster":
            known = (".".join((n, *key)) for n, a in self.answers.items() for key in a.numbers)
            find({**slots, **dict.fromkeys([*known, *self.falls])}, name, "field")
        return Reader(self.layout, sheets[0], slots).number(rest)

    def compared(self, one: str, how: str, other: str) -> int | None:
        """`@target.is.you`, `@Spare.is.Weapon`, `@Words.in.Skills` or `@Weapon.has.Sling`."""
        answers = self.answers
        if (one, how, other) == (TARGET, "is", "you"):
            return self.owner((TARGET, other)).sheets[0].ref == self.actor.ref
        if how == "is" and one in answers and other in answers:
            first, second = answers[one], answers[other]
            return bool(first.raw) and (first.raw, first.words) == (second.raw, second.words)
        if how == "in" and one in answers:
            slots, sheets, _, _ = self.owner((other,))
            words = answers[one].words
            if not Reader(self.layout, sheets[0], slots).number((other, "has", item_name(words))):
                return False
            names = {plain(each[ITEM_NAME]) for each in sheets[0].items(slots[other].field.id)}
            is_alike = " (" not in words or names & {plain(words), item_name(words)}
            return bool(answers[one].raw and is_alike)
        if how == "has" and one in answers and (chosen := answers[one].owner) and chosen.listing:
            return any(item_name(each.name) == other for each in chosen.sheets if not each[NOTHING])
        return None

    def fall(self, name: str) -> Fall:
        if name in self.falls or "." not in name:
            return self.falls.get(name) or find(self.falls, name, "part of the roll")
        slots, sheets, rest, _ = self.owner(path(name))
        return Reader(self.layout, sheets[0], slots).fall(".".join(rest))

    def row(self, table: str, number: int) -> int:
        return Reader(self.layout, self.table).row(table, number)

    def owner(self, steps: Path) -> Owner:
        first = steps[0]
        rest = steps[1:]
        if first in self.answers and (chosen := self.answers[first].owner):
            return Owner(chosen.slots, chosen.sheets, (*chosen.rest, *rest), chosen.listing)
        if first == TABLE and rest:
            return Owner(self.layout.shared, [self.table], rest)
        if first == TARGET and rest:
            if self.target is None:
                raise Refusal(NO_TARGET)
            return Owner(self.layout.own, [self.target], self.as_chosen(rest))
        if self.me is None:
            return Owner(self.layout.shared, [self.table], steps)
        return Owner(self.layout.own, [self.me], steps)

    def as_chosen(self, steps: Path) -> Path:
        """`@target.Stat` is the target's own value of whichever stat was chosen."""
        if steps[0] in self.layout.own or steps[0] not in self.answers:
            return steps
        stat = self.answers[steps[0]].owner
        return (*stat.rest, *steps[1:]) if stat and stat.slots is self.layout.own else steps

    @property
    def actor(self) -> Sheet:
        return self.me or self.table

    def answered(self, answers: Mapping[str, Answer]) -> "Scope":
        whole = {**self.answers, **answers}
        return Scope(self.layout, self.me, self.table, self.target, self.health_shown, whole)

    def after(self, falls: Mapping[str, Fall]) -> "Scope":
        shown = self.health_shown
        return Scope(self.layout, self.me, self.table, self.target, shown, self.answers, falls)

    def of(self, me: Sheet | None, target: Sheet | None = None) -> "Scope":
        """For another move at the same table."""
        return Scope(self.layout, me, self.table, target, self.health_shown)

    # Secrets

    def healths_in(self, text: str) -> list[Sheet]:
        """Those whose health a formula would give away."""
        owners = (self.owner(path(name)) for name in names_in(text))
        return [
            sheets[0]
            for slots, sheets, steps, _ in owners
            if slots is self.layout.own and steps and steps[0] in self.layout.telling_health
        ]

    def npc_with(self, sheet: Sheet) -> Sheet | None:
        """The NPC that this is, or is an item of. An NPC is a part of its fight's sheet."""
        for each in (self.me, self.target):
            if each and each.prefix and f"{sheet.ref}/".startswith(f"{each.ref}/"):
                return each
        return None

    def has_secret_health(self, sheet: Sheet) -> bool:
        """For the log, which all the players read whoever made the move."""
        return self.npc_with(sheet) is sheet and sheet.ref not in self.health_shown

    def tells_secret_health(self, text: str) -> bool:
        has_npc = (self.me and self.me.prefix) or (self.target and self.target.prefix)
        return bool(has_npc) and any(map(self.has_secret_health, self.healths_in(text)))


def lonely(layout: Layout, sheet: Sheet) -> Scope:
    """Where there is no table, as in a forecast, shared counters are as they start."""
    return Scope(layout, sheet, Sheet({"name": "The table"}, {}))


@lru_cache(maxsize=1024)
def about_target(text: str) -> bool:
    return TARGET in roots_in(text)
