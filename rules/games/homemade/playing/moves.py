"""A definition's move, as a move of the game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.combat import targets
from rules.fields import Choice, Field, Values
from rules.games.homemade import conditions
from rules.games.homemade.definition import GameMove, Table
from rules.games.homemade.layout import Layout
from rules.games.homemade.playing import attempts, costs, questions, resolving, rolling
from rules.games.homemade.playing.attempts import Attempt
from rules.games.homemade.scope import MONSTER, TARGET, Scope
from rules.moves import Button, Move, Play, usual_values
from rules.names import ident
from rules.reports import Line, Report
from rules.sheet import Sheet
from rules.world import BareWorld


@dataclass(frozen=True)
class Rule:
    spec: GameMove
    layout: Layout
    tables: Sequence[Table]

    def move(self, folded: bool) -> Move:
        spec = self.spec
        is_plain = spec.target == "nobody" and not (spec.is_for_all or spec.takes_turn)
        return Move(
            f"move_{ident(spec.name)}",
            spec.name,
            self.rule,
            hint=spec.hint,
            text=spec.text,
            section=spec.section,
            inputs=self.inputs,
            button=None if spec.who == "party" else self.button,
            offered=self.offered,
            folded=folded,
            for_gm=spec.is_for_all,
            may_be_requested=spec.who != "monsters" and is_plain,
            for_npcs=True,
            stats=[
                stat
                for ask in spec.ask
                if ask.kind == "stat" and spec.who != "monsters"
                for stat in questions.stats_of(ask, self.layout)
            ],
            remembers=[questions.input_id(ask) for ask in spec.ask if questions.is_habit(ask)],
        )

    def scope(self, me: Sheet, table: Sheet, target: Sheet | None = None) -> Scope:
        return Scope(self.layout, None if self.spec.who == "table" else me, table, target)

    def suits(self, sheet: Sheet, table: Sheet) -> bool:
        if self.spec.who == ("characters" if sheet[MONSTER] else "monsters"):
            return False
        return conditions.holds(self.spec.only_if, self.scope(sheet, table))

    def offered(self, play: Play) -> bool:
        if self.spec.who == "party":
            return bool(play.world.party())
        has_target = self.spec.target != "enemy" or bool(targets.enemies(play))
        return has_target and self.suits(play.actor, play.world.shared)

    def questions(self, sheet: Sheet) -> list[Field]:
        return [questions.question(ask, self.layout, sheet) for ask in self.spec.ask]

    def usual_choices(self, sheet: Sheet) -> Values:
        return usual_values(self.questions(sheet), self.move(folded=False).usual(sheet))

    def inputs(self, play: Play) -> list[Field]:
        if self.spec.target == "friend":
            friends = targets.options(targets.friends(play))
            whom = Choice(TARGET, "Target", options=friends, default=play.actor.ref)
            return [whom, *self.questions(play.actor)]
        whom_else = [targets.enemy_choice(play)] if self.spec.target == "enemy" else []
        return [*whom_else, *self.questions(play.actor)]

    def attempt(self, me: Sheet, unanswered: Scope, choices: Values) -> Attempt:
        scope, told = questions.answered(self.spec.ask, unanswered, me, choices)
        ticks = [
            ask for ask in self.spec.ask if ask.kind == "tick" and choices[questions.input_id(ask)]
        ]
        return Attempt(self.spec, scope, ticks, told)

    def attempt_in(self, play: Play) -> Attempt:
        target = play.world.sheet(play.choices[TARGET]) if TARGET in play.choices else None
        scope = self.scope(play.actor, play.world.shared, target)
        fighters = fight.combatants if (fight := play.world.fight) else ()
        shown = [each.sheet.ref for each in fighters if each.place["open"]]
        return self.attempt(play.actor, replace(scope, health_shown=shown), play.choices)

    def rule(self, play: Play) -> Report:
        if self.spec.who != "party":
            return self.resolve(self.attempt_in(play), play.world)
        lines: list[Line] = []
        for sheet in (each for each in play.world.party() if self.suits(each, play.world.shared)):
            report = self.resolve(self.attempt_in(replace(play, actor=sheet)), play.world)
            lines += report["lines"]
            rolling.check_dice_in(lines)
        return {"title": self.spec.name, "lines": lines}

    def resolve(self, attempt: Attempt, world: BareWorld) -> Report:
        costs.check(attempt.costs, attempt.scope)
        return resolving.resolve(attempt, self.tables, world)

    def button(self, play: Play) -> Button:
        return attempts.button(self.attempt_in(play), play.world)
