"""One formula rolled."""

from collections.abc import Iterable, Sequence
from math import floor
from typing import NamedTuple

from rules.dice.errors import Span
from rules.dice.limits import check_dice
from rules.dice.roller import Roller
from rules.dice.source import Dice, Face, Sides
from rules.dice.tree import Node, Number, Value
from rules.games.homemade.language import wording
from rules.games.homemade.language.formulas import formula
from rules.games.homemade.language.names import Fall
from rules.games.homemade.language.wording import Result
from rules.games.homemade.scope import Scope, about_target
from rules.reports import Line, whose
from rules.sheet import Sheet

SECRET = "a secret number"


class Die(NamedTuple):
    """One that lies on the table."""

    sides: Sides
    value: int
    term: Span  # of its formula
    is_added: bool  # to the roll, by a tick or a step
    is_cancelled: bool = False
    is_picked_up: bool = False  # to be thrown again, in its own place

    @property
    def worth(self) -> int:
        return 0 if self.is_cancelled else self.value


class Rolled(Roller):
    """Some dice and their total. Those that are `lying` there already are not thrown again."""

    def __init__(
        self, tree: Node, dice: Dice, lying: Sequence[Die] = (), before_adds: Node | None = None
    ) -> None:
        super().__init__(dice)
        self.lying = list(lying)
        self.terms = {die.term for die in lying}
        self.before_adds, self.is_adding = before_adds, False
        self.seen: list[tuple[Die, Face]] = []
        self.results: list[Result] = []
        self.total = floor(self.value_of(tree))

    def value_of(self, node: Node) -> Value:
        outer, self.results = self.results, []
        value = node.value if isinstance(node, Number) else super().value_of(node)
        outer.append(Result(node, value, self.results))
        self.results = outer
        self.is_adding |= node is self.before_adds
        return value

    def lying_for(self, sides: Sides, term: Span) -> list[Die]:
        """A term keeps its own dice. One that is new, as in an `if`, takes any that fit."""
        alike = (die for die in self.lying if (die.sides, die.is_added) == (sides, self.is_adding))
        return [die for die in alike if die.term == term or term not in self.terms]

    def throw(self, sides: Sides, span: Span, count: int) -> list[Face]:
        old = self.lying_for(sides, span)[:count] if self.lying else []
        for die in old:
            self.lying.remove(die)
        stay = {place: die for place, die in enumerate(old) if not die.is_picked_up}
        faces = super().throw(sides, span, count - len(stay))
        dice = [Die(sides, face["value"], span, self.is_adding) for face in faces]
        for place, die in stay.items():
            faces.insert(place, {"sides": sides, "value": die.worth})
            dice.insert(place, die)
        self.seen += zip(dice, faces, strict=True)
        return faces

    def fall(self, kept_only: bool = False) -> Fall:
        """With `kept_only`, the dice that were dropped count for nothing, and make no doubles."""
        faces, kept, shown = [], [], []
        for die, face in self.seen:
            marks = face.get("marks", ())
            if "rerolled" not in marks and not (kept_only and "dropped" in marks):
                faces.append(face["value"])
                shown.append(die.value)
                kept += [] if "dropped" in marks or die.is_added else [face["value"]]
        return Fall.of(self.total, faces, kept, shown)

    @property
    def faces(self) -> list[Face]:
        """For the log, where a die that was cancelled shows its face, struck out."""
        faces = self.working.faces_since(0)
        for die, face in (each for each in self.seen if each[0].is_cancelled):
            struck: Face = {"sides": die.sides, "value": die.value, "marks": ["dropped"]}
            faces = [struck if each is face else each for each in faces]
        return faces

    @property
    def sum_told(self) -> str:
        return wording.with_total(wording.worked(self.results[0]), self.total)


def roll_line(scope: Scope, text: str, dice: Dice, lead: str = "") -> tuple[int, Line]:
    rolled = Rolled(formula(text).bound(scope).tree, dice)
    told: Line = {"faces": rolled.faces, "text": lead + rolled.sum_told}
    return rolled.total, kept_from_players(told, scope, text, lead)


def amount_of(scope: Scope, text: str, dice: Dice) -> tuple[int, list[Line]]:
    """It has a line only if it has dice."""
    if not (read := formula(text)).has_dice:
        return read(scope), []
    total, line = roll_line(scope, text, dice)
    return total, [line] if line["faces"] else []


def kept_from_players(told: Line, scope: Scope, formulas: str, lead: str = "") -> Line:
    """Say whose numbers a line gives away."""
    if scope.tells_secret_health(formulas):
        told = {**told, "text": lead + SECRET}
    is_foe = scope.target and scope.target.prefix and about_target(formulas)
    return of_also(told, [scope.me, scope.target if is_foe else None])


def of_also(told: Line, sheets: Iterable[Sheet | None]) -> Line:
    refs = sorted(whose(told) | {each.ref for each in sheets if each})
    return {**told, "of": " ".join(refs)} if refs else told


def check_dice_in(lines: Sequence[Line]) -> None:
    """Each formula has its limit, but one press of a button can roll many formulas."""
    check_dice(sum(len(line.get("faces", ())) for line in lines), (0, 0))
