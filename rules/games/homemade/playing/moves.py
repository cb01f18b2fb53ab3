"""A definition's move, as a move of the game."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from rules.combat import targets
from rules.errors import Refusal
from rules.fields import Field, Several, Values, defaults_of
from rules.games.homemade.definition import Ask, GameMove
from rules.games.homemade.layout import Layout
from rules.games.homemade.playing import answers, buttons, rolling
from rules.games.homemade.playing.attempts import Attempt, suits
from rules.games.homemade.playing.questions import Questions, input_id, is_habit
from rules.games.homemade.playing.resolving import Resolver
from rules.games.homemade.scope import TARGET, Scope
from rules.moves import Button, Move, Play, usual_values
from rules.names import ident
from rules.reports import Line, Report
from rules.sheet import Sheet
from rules.turns.combatant import Combatant
from rules.world import BareWorld

TARGETS, JOINED = "targets", "joined"
NO_FOES = "These are your companions. Foes are listed once a fight has begun."


@dataclass(frozen=True)
class OwnMove:
    spec: GameMove
    layout: Layout

    def move(self, folded: bool) -> Move:
        spec = self.spec
        is_plain = spec.target == "nobody" and not (spec.is_for_all or spec.takes_turn)
        can_refuse = any(each.cost or each.must or each.kind == "option" for each in spec.ask)
        has_more_to_say = spec.roll or spec.cost or can_refuse or spec.target != "nobody"
        return Move(
            f"move_{ident(spec.name)}",
            spec.name,
            self.rule,
            hint=spec.hint,
            text=spec.text,
            section=spec.section,
            inputs=self.inputs,
            button=self.button if has_more_to_say and spec.who != "party" else None,
            offered=self.offered,
            folded=folded,
            for_gm=spec.is_for_all,
            may_be_requested=spec.who != "monsters" and is_plain,
            for_npcs=True,
            stats=[
                stat
                for ask in self.own
                if ask.kind == "stat" and spec.who != "monsters"
                for stat in answers.stats_of(ask, self.layout)
            ],
            remembers=[input_id(ask) for ask in spec.ask if is_habit(ask)],
        )

    @cached_property
    def own(self) -> list[Ask]:
        return [each for each in self.spec.ask if each.by == "you"]

    @cached_property
    def of_target(self) -> list[Ask]:
        return [each for each in self.spec.ask if each.by == "target"]

    def scope(self, me: Sheet, table: Sheet, target: Sheet | None = None) -> Scope:
        return Scope(self.layout, None if self.spec.who == "table" else me, table, target)

    def suits(self, sheet: Sheet, table: Sheet) -> bool:
        return suits(self.spec, self.scope(sheet, table))

    def offered(self, play: Play) -> bool:
        if self.spec.who == "party":
            return bool(play.world.party())
        has_target = not self.spec.is_attack or bool(targets.enemies(play))
        return has_target and self.suits(play.actor, play.world.shared)

    # Its form

    def questions(self, sheet: Sheet, world: BareWorld, shows_stats: bool = True) -> list[Field]:
        scope = self.scope(sheet, world.shared)
        return Questions(self.spec, scope, sheet, world, shows_stats).fields(self.own)

    def usual_choices(self, sheet: Sheet, world: BareWorld) -> Values:
        def choose() -> Values:
            return usual_values(self.questions(sheet, world), self.move(folded=False).usual(sheet))

        return world.settled(sheet, self.spec.name, choose)

    def inputs(self, play: Play) -> list[Field]:
        inputs = [*self.aims(play), *self.questions(play.actor, play.world, play.shows_stats)]
        if comrades := targets.options([each.sheet for each in self.comrades(play)]):
            inputs.append(Several(JOINED, "Together with", options=comrades))
        return inputs

    def aims(self, play: Play) -> list[Field]:
        if self.spec.target == "friend":
            return [targets.friend_choice(play)]
        if not self.spec.is_attack:
            return []
        one = replace(targets.enemy_choice(play), hint=NO_FOES if targets.is_peace(play) else "")
        if self.spec.target == "enemy":
            return [one]
        return [
            Several(
                TARGETS,
                "Targets",
                hint=one.hint,
                options=one.options,
                default=[one.default],
                is_open=True,
            )
        ]

    def comrades(self, play: Play) -> list[Combatant]:
        """Those who could join in, at the price of their turn."""
        fight = play.world.fight if self.spec.together else None
        me = fight.of(play.actor) if fight else None
        ready = fight.ready_comrades(me) if fight and me else []
        return [each for each in ready if self.suits(each.sheet, play.world.shared)]

    # Making it

    def scopes(self, play: Play) -> list[Scope]:
        """One for each target, or for each of the party."""
        world = play.world
        fighters = fight.combatants if (fight := world.fight) else ()
        shown = [each.sheet.ref for each in fighters if each.place["open"]]
        scope = replace(self.scope(play.actor, world.shared), health_shown=shown)
        if self.spec.who == "party":
            return [scope.of(each) for each in world.party() if self.suits(each, world.shared)]
        if not (refs := play.choices.get(TARGETS, [play.choices.get(TARGET)])):
            raise Refusal("Pick at least one target.")
        return [scope.of(scope.me, world.sheet(ref) if ref else None) for ref in refs]

    def joining(self, sheets: Sequence[Sheet], scope: Scope, world: BareWorld) -> list[Attempt]:
        return [
            Attempt.of(self.spec, scope.of(s, scope.target), self.usual_choices(s, world), world)
            for s in sheets
        ]

    def joiners(self, play: Play) -> list[Combatant]:
        refs = play.choices.get(JOINED)
        return [each for each in self.comrades(play) if each.sheet.ref in refs] if refs else []

    def rule(self, play: Play) -> Report:
        spec, world, joiners = self.spec, play.world, self.joiners(play)
        resolver = Resolver(world, play.actor, play.pick if play.by_chance else None)

        def attempt_in(scope: Scope) -> Attempt:
            attempt = resolver.completed(spec, scope, play.choices, self.of_target)
            if joiners:
                attempt.join(self.joining([each.sheet for each in joiners], scope, world))
            return attempt

        attempts: Iterable[Attempt] = map(attempt_in, scopes := self.scopes(play))
        if spec.target == "enemies":
            attempts = list(attempts)
            for later in attempts[1:]:
                later.follow_on()
        reports = [resolver.resolve(each) for each in attempts]
        for each in joiners:
            assert world.fight
            world.fight.use_turn(each)
        if spec.who != "party" and len(reports) == 1:
            return reports[0]
        return gathered(spec, scopes, reports)

    def button(self, play: Play) -> Button:
        spec, world, scopes = self.spec, play.world, self.scopes(play)
        scope, choices = scopes[0], play.choices
        if scope.target:
            theirs = Questions(spec, scope, scope.target, world).fields(self.of_target)
            choices = choices | defaults_of(theirs)
        attempt = Attempt.of(spec, scope, choices, world)
        if joiners := self.joiners(play):
            attempt.join(self.joining([each.sheet for each in joiners], scope, world))
        names = ", ".join(each.target.name for each in scopes if each.target)
        label = f"{spec.name} {names}".strip()
        return buttons.button(attempt, label, world, is_for_several=len(scopes) > 1)


def gathered(spec: GameMove, scopes: Sequence[Scope], reports: Sequence[Report]) -> Report:
    """Of the whole party, or of a blast."""
    lines: list[Line] = []
    for scope, report in zip(scopes, reports, strict=True):
        whose = (scope.target or scope.actor).name
        is_named = all(each["text"].startswith(whose) for each in report["lines"])
        lines += [{"text": f"→ {whose}"}] if scope.target or not is_named else []
        lines += report["lines"]
        rolling.check_dice_in(lines)
    if spec.who == "party":
        return {"title": spec.name, "lines": lines}
    title = f"{scopes[0].actor.name} · {spec.name}"
    return {"title": title, "working": reports[0].get("working", ""), "lines": lines}
