"""An attempt played out: its roll, the outcomes that fit, and all that follows from them."""

from collections.abc import Iterable, Sequence

from rules import fields
from rules.dice.source import Dice
from rules.errors import Refusal
from rules.fields import Values, defaults_of
from rules.games.homemade.definition import Ask, Change, GameMove, Option, Outcome, Step
from rules.games.homemade.language.formulas import all_names, condition, formula, holds
from rules.games.homemade.language.names import AGAINST, OUTCOME, Fall
from rules.games.homemade.playing import (
    calls,
    changes,
    costs,
    rolling,
    standing,
    tables,
    telling,
    writing,
)
from rules.games.homemade.playing.asking import Asker, Pick, is_open
from rules.games.homemade.playing.attempts import Attempt, suits
from rules.games.homemade.playing.odds import first_fit
from rules.games.homemade.playing.questions import Questions, input_id
from rules.games.homemade.playing.spending import Spending
from rules.games.homemade.playing.throws import Cast, Throw
from rules.games.homemade.reading import MONSTER
from rules.games.homemade.scope import Answer, Scope, about_target
from rules.making import STEP
from rules.names import ident, path
from rules.reports import Line, Report, for_the_other_side
from rules.sheet import Sheet
from rules.world import BareWorld

MAX_DEPTH = 24
MAX_CHANGES = 5000
UNTOLD: Report = {"title": ""}
KEEP = fields.Option("keep", "Keep it")


class Resolver:
    """For one press of a button, and so one entry in the log."""

    def __init__(self, world: BareWorld, maker: Sheet, pick: Pick | None = None) -> None:
        self.world = world
        self.asker = Asker(world, maker, pick)
        self.depth = 0
        self.changes_made = 0
        self.has_rolled = False

    def resolve(self, attempt: Attempt) -> Report:
        spec = attempt.spec
        attempt.check()
        throw = attempt.throw
        bonuses = self.bonuses_for(attempt, throw)
        cast, lines, paid = self.roll(attempt, throw, bonuses)
        self.has_rolled |= bool(cast.rolled)
        scope = cast.scope
        scope.answers = attempt.scope.answers  # from here on, a bonus is read from its sheet
        fit = first_fit(attempt.conditions, scope)
        happened = spec.alternatives[fit] if fit is not None else None
        scope.falls = {**scope.falls, OUTCOME: Fall(0 if fit is None else fit + 1)}
        report = telling.headed(attempt, cast) if self.world.keeps_log else UNTOLD.copy()
        if happened and happened.tone != "mixed":
            report["success"] = happened.tone == "good"

        so_far = [*lines, telling.named(happened)] if happened else lines
        after = self.words_of(happened, scope) if happened else []
        after += self.use_up(bonuses, scope)
        after += self.apply(paid, scope)
        for other in attempt.others:
            after += self.use_up(self.bonuses_for(other, other.throw), other.scope)
            after += self.apply(other.costs, other.scope)
        if happened:
            after += self.effects_of(happened, attempt, scope, so_far + after)
        after += self.apply(spec.changes, scope)
        # Each is judged only when its turn comes, on the sheets as those before it left them.
        for extra in spec.outcome:
            if extra.also and condition(extra.when, True)(scope):
                after += [telling.named(extra), *self.words_of(extra, scope)]
                after += self.effects_of(extra, attempt, scope, so_far + after)

        if happened and (after or scope.target or spec.who == "party" or self.depth):
            lines.append(telling.named(happened))
        elif happened:
            report["outcome"] = happened.name
        report["lines"] = lines + after
        rolling.check_dice_in(report["lines"])
        return report

    def completed(self, spec: GameMove, scope: Scope, choices: Values, asks: list[Ask]) -> Attempt:
        """Once these questions have been put. A monster gives its usual answers."""
        for by, sheet in (("you", scope.actor), ("target", scope.target)) if asks else ():
            if sheet and (theirs := [each for each in asks if each.by == by]):
                choices = choices | self.answers_of(sheet, theirs, spec, scope, choices)
        return Attempt.of(spec, scope, choices, self.world)

    def answers_of(
        self, sheet: Sheet, asks: list[Ask], spec: GameMove, scope: Scope, choices: Values
    ) -> Values:
        def answers() -> Values:
            so_far = Attempt.of(spec, scope, choices, self.world)
            inputs = Questions(spec, so_far.scope, sheet, self.world).fields(asks)
            if sheet[MONSTER] or not any(map(is_open, inputs)):
                return defaults_of(inputs)
            prompt, button = heading(so_far, sheet), "Roll" if spec.roll else "Go on"
            return self.asker.ask(sheet, inputs[0].id, prompt, inputs, button=button)

        if sheet is scope.actor:
            return answers()
        return self.world.settled(sheet, f"{spec.name} by {scope.actor.ref}", answers)

    # The roll

    def roll(
        self, attempt: Attempt, throw: Throw, bonuses: Values
    ) -> tuple[Cast, list[Line], list[Change]]:
        """The dice as they lie after the last step, their lines, and all that is to be paid."""
        scope, world = attempt.scope, self.world

        def dice(key: str) -> Dice:
            is_theirs = key == AGAINST and about_target(attempt.opposing)
            return world.dice(scope.target if is_theirs and scope.target else scope.actor)

        # A part hides a field of its name.
        kept = {key: Answer({(): n}) for key, n in bonuses.items() if key not in dict(throw.parts)}
        cast = Cast(throw, scope.answered(kept) if kept else scope, dice)
        lines = self.roll_lines(attempt, cast)
        if not attempt.spec.step:
            return cast, lines, attempt.costs
        spending = Spending(attempt)
        while step := self.next_step(spending, cast):
            cast = cast.after(step, dice)
            spending.taken.append(step)
            taker = scope.target if step.by == "target" and scope.target else scope.actor
            lines += [changes.about(scope, taker, step.name), *self.roll_lines(attempt, cast)]
        return cast, lines, spending.costs

    def roll_lines(self, attempt: Attempt, cast: Cast) -> list[Line]:
        return telling.roll_lines(attempt, cast) if self.world.keeps_log else []

    def next_step(self, spending: Spending, cast: Cast) -> Step | None:
        """Whoever has just passed is asked again only after a step of the other's."""
        attempt, scope = spending.attempt, cast.scope
        for step in attempt.spec.step:
            if step.automatic and spending.times_left(step, cast):
                return step
        if not self.world.keeps_log:  # and so nobody would take one
            return None
        sides = [("you", scope.actor), ("target", scope.target)]
        was_theirs = spending.taken and spending.taken[-1].by == "target"
        for by, sheet in reversed(sides) if was_theirs else sides:
            if sheet and (offers := {ident(s.name): s for s in spending.offers(cast, by)}):
                options = [
                    fields.Option(
                        key, step.name, costs.told(step.cost, scope), note=spending.buys(step, cast)
                    )
                    for key, step in offers.items()
                ]
                fit = first_fit(attempt.conditions, scope)
                so_far = [] if fit is None else [telling.named(attempt.spec.alternatives[fit])]
                spent = [telling.spent(step, scope) for step in spending.taken if step.by == by]
                lines = for_the_party([*spent, *telling.roll_lines(attempt, cast), *so_far], scope)
                title = telling.title(attempt)
                chosen = self.asker.one_of(sheet, "step", title, [KEEP, *options], lines)
                if chosen in offers:
                    return offers[chosen]
        return None

    def bonuses_for(self, attempt: Attempt, throw: Throw) -> Values:
        """Those for the next roll that this one names. One given while it waits is too late."""
        scope = attempt.scope
        if not (scope.me and (slots := scope.layout.for_next_roll)):
            return {}
        named = {path(each)[0] for each in all_names(throw.formulas)} - scope.answers.keys()
        now = {name: slot.of(scope.me) for name, slot in slots.items() if name in named}
        return now and self.world.as_at_first(f"{attempt.spec.name} by {scope.me.ref}", now)

    def use_up(self, bonuses: Values, scope: Scope) -> list[Line]:
        used = [slot for name, slot in scope.layout.for_next_roll.items() if bonuses.get(name)]
        for slot in used:
            changes.put(scope.actor, slot, 0)
        return [changes.about(scope, scope.actor, f"{slot.name} is used") for slot in used]

    # Outcomes

    def words_of(self, happened: Outcome, scope: Scope) -> list[Line]:
        lines: list[Line] = [{"text": happened.text, "is_prose": True}] if happened.text else []
        if happened.table:
            dice = self.world.dice(scope.actor)
            row, rolled = rolling.amount_of(scope, happened.row or "0", dice)
            lines += rolled
            lines += [
                tables.drawn(scope.layout, happened.table, dice, row if happened.row else None)
            ]
        return lines

    def effects_of(
        self, happened: Outcome, attempt: Attempt, scope: Scope, before: list[Line]
    ) -> list[Line]:
        lines = self.apply(happened.changes, scope)
        if not happened.option:
            return lines
        found = (
            o for o in happened.option if holds(o.only_if, scope) and costs.can_pay(o.cost, scope)
        )
        offers = {ident(each.name): each for each in found}
        options = [
            fields.Option(key, each.name, costs.told(each.cost, scope), note=each.text)
            for key, each in offers.items()
        ]
        picker = scope.target if happened.by == "target" and scope.target else scope.actor
        so_far = for_the_party([*before, *lines], scope)
        count = formula(happened.pick)(scope)
        about, prompt = f"pick for {ident(happened.name)}", heading(attempt, picker)
        for key in self.asker.some_of(picker, about, prompt, options, count, so_far):
            if len(options) > count:
                costs.check(offers[key].cost, scope)
            elif not costs.can_pay(offers[key].cost, scope):
                continue  # nobody was asked, so there is no other answer to give
            said = changes.about(scope, picker, offers[key].name)
            made = self.apply([*offers[key].cost, *offers[key].changes], scope)
            is_plain = made and made[0]["text"].startswith(said["text"])  # as in “Maud: STR +1”
            lines += made if is_plain else [said, *made]
        return lines

    # Changes

    def apply(self, due: Iterable[Change], scope: Scope) -> list[Line]:
        lines: list[Line] = []
        for change in due:
            if not change.when or holds(change.when, scope):
                self.depth += 1
                self.changes_made += 1
                if self.depth > MAX_DEPTH or self.changes_made > MAX_CHANGES:
                    raise Refusal(f"This game's rules go round and round at “{change}”.")
                lines += (
                    self.call(change, scope) if change.how == "makes" else self.make(change, scope)
                )
                self.depth -= 1
        return lines

    def make(self, change: Change, scope: Scope) -> list[Line]:
        to = changes.subject(scope, change)
        dice = self.world.dice(scope.actor)
        rules = standing.set_off_by(to, scope.layout) if is_played(to.holder, scope) else ()
        theirs = scope.of(to.holder)
        before = standing.states(rules, theirs) if rules else ()
        if to.slots[0].spec.kind in changes.NUMBERS:
            lines = changes.apply(change, to, scope, dice, self.world.keeps_log)
        else:
            lines, taken = writing.apply(change, to, scope, dice)
            lines += self.grant(taken, theirs)
        return lines + self.follow(before, theirs) if before else lines

    def grant(self, options: Iterable[Option], scope: Scope) -> list[Line]:
        return [line for each in options for line in self.apply(each.changes, scope)]

    def follow(self, before: Sequence[standing.Before], scope: Scope) -> list[Line]:
        """Each of these standing rules that has just come to hold, or to set other values."""
        lines: list[Line] = []
        # Any that come to hold through these ones' changes are seen to as those are made.
        due = [rule for rule, was in before if standing.state(rule, scope) not in (None, was)]
        for rule in due:
            if standing.state(rule, scope) is not None:
                lines += [{"text": rule.name}, *self.apply(rule.changes, scope)]
        return lines

    def call(self, change: Change, scope: Scope) -> list[Line]:
        spec, given = calls.read(change.amount, scope.layout)
        lines: list[Line] = []
        choices = calls.handed_on(given, scope, self.world.dice(scope.actor), lines)
        asks = [each for each in spec.ask if input_id(each) not in choices]
        for theirs in calls.scopes(change, spec, scope, self.world):
            if not suits(spec, theirs):
                continue
            # A refusal would take back the roll that called for it.
            if self.has_rolled and not spec.ask and not costs.can_pay(spec.cost, theirs):
                lines.append(changes.about(theirs, theirs.actor, f"can't pay for {spec.name}", " "))
            else:
                report = self.resolve(self.completed(spec, theirs, choices, asks))
                told = telling.as_lines(report, theirs, spec)
                is_opposed = theirs.actor[MONSTER] != scope.actor[MONSTER]
                lines += for_the_other_side(told) if is_opposed else told
        return lines


def heading(attempt: Attempt, asked: Sheet) -> str:
    """Its maker's answers are for them alone, since a foe's may be secret."""
    told = attempt.told() if asked is attempt.scope.actor else ""
    return " · ".join(filter(None, [telling.title(attempt), told]))


def for_the_party(lines: list[Line], scope: Scope) -> list[Line]:
    """In a question as in the log, a monster's success is bad news."""
    return for_the_other_side(lines) if scope.actor[MONSTER] else lines


def is_played(sheet: Sheet, scope: Scope) -> bool:
    """Standing rules are for finished characters."""
    return sheet is not scope.table and not (sheet[MONSTER] or sheet[STEP])
