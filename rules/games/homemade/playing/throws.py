"""A move's dice: its named parts, its roll and what that is against, and each step taken after."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from math import floor
from typing import NamedTuple

from rules.dice.source import Dice
from rules.dice.tree import Node, Number
from rules.games.homemade.definition import Step
from rules.games.homemade.language.binding import Bound, Pool, highest_of, summed
from rules.games.homemade.language.formulas import Formula, formula, holds, span
from rules.games.homemade.language.names import AGAINST, OWN, Fall
from rules.games.homemade.playing.rolling import Die, Rolled
from rules.games.homemade.scope import Scope
from rules.names import plain

DiceFor = Callable[[str], Dice]  # by the part that they are for
Binder = Callable[[Formula, Pool | None], Bound]
NOT_ROLLED = Fall(0)


class Side(NamedTuple):
    """The roll, or what it is against."""

    tree: Node
    before_adds: Node | None
    falls_back: bool  # a pool of zero has been replaced


class Throw(NamedTuple):
    """All that a move rolls, with its answers settled."""

    own: Formula | None
    against: Formula | None = None
    parts: tuple[tuple[str, Formula], ...] = ()
    with_no_dice: Formula | None = None
    pool: Pool = Pool()
    adds: tuple[tuple[str, Formula], ...] = ()  # each with the side that it is added to
    others: tuple[Bound, ...] = ()  # the rolls of those who join in

    @property
    def formulas(self) -> list[Formula]:
        named = (each for _, each in (*self.parts, *self.adds))
        return [each for each in (self.own, self.against, self.with_no_dice, *named) if each]

    def side(self, key: str, bound: Binder) -> Side | None:
        adds = [("+", bound(each, None).tree) for side, each in self.adds if side == key]
        if (written := self.own if key == OWN else self.against) is None and not adds:
            return None
        first = bound(written or formula("0"), self.pool if key == OWN else None)
        falls_back = first.has_empty_pool and self.with_no_dice
        own = bound(falls_back, None).tree if falls_back else first.tree
        tree = summed(own, adds) if adds else own
        if self.others and key == OWN:
            tree = highest_of([tree, *(each.tree for each in self.others)])
            return Side(tree, None, bool(falls_back))
        return Side(tree, own, bool(falls_back))


class Cast:
    """A throw as it lies."""

    def __init__(
        self, throw: Throw, scope: Scope, dice: DiceFor, lying: Mapping[str, Sequence[Die]] = {}
    ) -> None:
        self.throw = throw
        self.rolled: dict[str, Rolled] = {}
        falls = dict(scope.falls)
        self.scope = scope = scope.after(falls)
        for key, part in throw.parts:
            if not part.has_dice:
                falls[key] = Fall(part(scope))
                continue
            self.rolled[key] = Rolled(part.bound(scope).tree, dice(key), lying.get(key, ()))
            falls[key] = self.rolled[key].fall()
        for key in (OWN, AGAINST):
            if (side := throw.side(key, lambda each, pool: each.bound(scope, pool))) is None:
                falls[key] = NOT_ROLLED
            elif key == AGAINST and isinstance(side.tree, Number):
                falls[key] = Fall(floor(side.tree.value))
            else:
                self.rolled[key] = Rolled(
                    side.tree, dice(key), lying.get(key, ()), side.before_adds
                )
                falls[key] = self.rolled[key].fall(kept_only=side.falls_back)

    def after(self, step: Step, dice: DiceFor) -> "Cast":
        throw = self.throw
        side = AGAINST if step.by == "target" else OWN
        adds = (*throw.adds, (side, formula(step.adds))) if step.adds else throw.adds
        pool = throw.pool._replace(more=throw.pool.more + step.dice)
        lying = {key: [die for die, _ in each.seen] for key, each in self.rolled.items()}
        for die in self.to_reroll(step):
            among = lying[plain(step.rerolls)]
            among[among.index(die)] = die._replace(is_picked_up=True)
        for die in self.to_cancel(step):
            among = lying[plain(step.cancels)]
            among[among.index(die)] = die._replace(is_cancelled=True)
        return Cast(throw._replace(adds=adds, pool=pool), self.scope, dice, lying)

    def to_reroll(self, step: Step) -> list[Die]:
        return self.picked(self.lying_in(step.rerolls), step.which)

    def to_cancel(self, step: Step) -> list[Die]:
        return self.picked(
            (d for d in self.lying_in(step.cancels) if not d.is_cancelled), step.which
        )

    def lying_in(self, part: str) -> list[Die]:
        return [die for die, _ in each.seen] if (each := self.rolled.get(plain(part))) else []

    def picked(self, among: Iterable[Die], which: str) -> list[Die]:
        dice = sorted(among, key=lambda die: die.worth)
        match plain(which):
            case "" | "all":
                return dice
            case "highest":
                return dice[-1:]
            case "lowest":
                return dice[:1]
        return [die for die in dice if span(which).holds(die.worth, self.scope)]

    def allows(self, step: Step) -> bool:
        """Not if there is no die for it to act on."""
        if (step.rerolls and not self.to_reroll(step)) or (
            step.cancels and not self.to_cancel(step)
        ):
            return False
        return holds(step.only_if, self.scope)
