"""One use of a move, with everything chosen and nothing rolled."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from rules.errors import Refusal
from rules.fields import Values
from rules.games.homemade.definition import Ask, Change, GameMove
from rules.games.homemade.language.binding import Bound, Pool
from rules.games.homemade.language.formulas import Condition, condition, formula, holds
from rules.games.homemade.language.names import AGAINST, OWN
from rules.games.homemade.playing import answers, costs
from rules.games.homemade.playing.questions import input_id
from rules.games.homemade.playing.throws import Throw
from rules.games.homemade.reading import MONSTER
from rules.games.homemade.scope import Answer, Scope
from rules.names import plain
from rules.world import BareWorld

OF_A_SHEET = ("stat", "item", "items")
ATTACKERS = "attackers"


def suits(spec: GameMove, scope: Scope) -> bool:
    if spec.who == ("characters" if scope.actor[MONSTER] else "monsters"):
        return False
    return holds(spec.only_if, scope)


@dataclass(slots=True)
class Attempt:
    spec: GameMove
    scope: Scope
    costs: list[Change] = field(default_factory=list)
    ticks: list[Ask] = field(default_factory=list)  # those that are ticked
    others: Sequence["Attempt"] = ()  # of those who join in
    is_paid: bool = False  # as a blast is, after its first target

    @classmethod
    def of(cls, spec: GameMove, scope: Scope, choices: Values, world: BareWorld) -> "Attempt":
        made = cls(spec, scope, list(spec.cost))
        given = {ATTACKERS: Answer({(): 1})} if spec.together else {}
        for ask in spec.ask:
            sheet = scope.target if ask.by == "target" and scope.target else scope.actor
            chosen = choices.get(input_id(ask))
            given[plain(ask.name)] = answers.answer(ask, scope, sheet, chosen, world)
            if ask.kind == "tick" and chosen:
                made.ticks.append(ask)
                made.costs += ask.cost
            elif ask.kind == "option" and (
                option := answers.option_of(ask, scope.layout, chosen or "")
            ):
                made.costs += option.cost
        made.scope = scope.answered(given) if given else scope
        return made

    def join(self, others: Sequence["Attempt"]) -> None:
        self.others = others
        self.scope = self.scope.answered({ATTACKERS: Answer({(): 1 + len(others)})})

    def check_answers(self, kinds: Collection[str] = ()) -> None:
        for ask in self.spec.ask:
            if (not kinds or ask.kind in kinds) and ask.must and not holds(ask.must, self.scope):
                raise Refusal(ask.hint or f"That won't do for {ask.name}.")

    def follow_on(self) -> None:
        """Its answers are judged now, before the first target's costs have changed the sheet."""
        self.check_answers()
        self.costs, self.is_paid = [], True

    def check(self) -> None:
        if self.is_paid:
            return
        self.check_answers()
        if not (self.costs or self.others):  # as in most of a forecast's turns
            return
        costs.check(self.costs, self.scope, owed := costs.Owed())
        for each in self.others:
            try:
                each.check_answers(OF_A_SHEET)  # the others are only their usual ones
                costs.check(each.costs, each.scope, owed)
            except Refusal as refusal:
                raise Refusal(f"{each.scope.actor.name} can't join in. {refusal}") from None

    @property
    def throw(self) -> Throw:
        spec, ticks = self.spec, self.ticks
        drops = [tick.drops for tick in ticks]
        return Throw(
            formula(spec.roll) if spec.roll else None,
            formula(spec.against) if spec.against else None,
            tuple([(plain(each.name), formula(each.roll)) for each in spec.part]),
            formula(spec.with_no_dice) if spec.with_no_dice else None,
            Pool(
                sum([tick.dice for tick in ticks]), drops.count("lowest") - drops.count("highest")
            ),
            tuple(
                [(AGAINST if t.by == "target" else OWN, formula(t.adds)) for t in ticks if t.adds]
            ),
            tuple([each.own_dice for each in self.others]),
        )

    @property
    def own_dice(self) -> Bound:
        side = self.throw.side(OWN, lambda each, pool: each.bound(self.scope, pool))
        return Bound(side.tree) if side else formula("0").bound(self.scope)

    @property
    def conditions(self) -> list[Condition]:
        return [condition(each.when, True) for each in self.spec.alternatives]

    def told(self, by: str = "you") -> str:
        """What was chosen, in words."""
        given = (self.scope.answers[plain(ask.name)] for ask in self.spec.ask if ask.by == by)
        others = [f"with {each.scope.actor.name}" for each in self.others if by == "you"]
        return ", ".join([*(each.told for each in given if each.told), *others])

    # All the text that some figure depends on, which says whose numbers it would give away.

    @property
    def own_roll(self) -> str:
        spec = self.spec
        adds = (tick.adds for tick in self.ticks)
        return " ".join([spec.roll, spec.with_no_dice, *adds, *(each.roll for each in spec.part)])

    @property
    def opposing(self) -> str:
        theirs = (f"@{{target.{ask.name}}}" for ask in self.spec.ask if ask.by == "target")
        return " ".join([self.spec.against, *theirs])

    @property
    def deciding(self) -> str:
        whens = (each.when for each in self.spec.alternatives)
        return " ".join([self.own_roll, self.opposing, *whens])
