"""Making a character: the game's own steps, then its choices, and then all that is left to roll."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from rules.errors import Refusal
from rules.fields import Choice, Field, Option, Values, defaults_of
from rules.games.homemade.definition import Creation
from rules.games.homemade.language.formulas import holds, roots_in
from rules.games.homemade.layout import Layout, Slot
from rules.games.homemade.playing import asking, standing
from rules.games.homemade.playing.attempts import Attempt, suits
from rules.games.homemade.playing.early import EARLY
from rules.games.homemade.playing.groups import granted, group, scope_of, step_id
from rules.games.homemade.playing.moves import OwnMove
from rules.games.homemade.playing.resolving import Resolver
from rules.games.homemade.playing.starts import Starts
from rules.games.homemade.scope import lonely
from rules.making import Making, Step
from rules.moves import Move, Play
from rules.names import find, listed, plain
from rules.reports import Report
from rules.sheet import Sheet

MAX_TRIES = 60  # at random answers that a move will take
FILLED_IN = "There is nothing more to choose. What is left is rolled or worked out for you."


@dataclass(frozen=True)
class Choosing:
    """Choices are picked and texts written. An option's changes are made as it is picked."""

    slots: Sequence[Slot]
    layout: Layout

    def step(self, move_id: str, title: str, hint: str = "") -> Step:
        move = Move(move_id, "Next", self.rule, hint=hint, inputs=self.inputs)
        return Step(title, move, self.by_chance, self.applies)

    def steps(self, move_id: str, title: str, hint: str = "") -> list[Step]:
        """Those that hang on another of these choices come in a step after it."""
        names = {plain(each.name) for each in self.slots}
        later = [each for each in self.slots if hangs_on(each) & names - {plain(each.name)}]
        if len(later) in (0, len(self.slots)):
            return [self.step(move_id, title, hint)]
        now = Choosing([each for each in self.slots if each not in later], self.layout)
        rest = Choosing(later, self.layout).steps(f"{move_id}_then", title, hint)
        return [now.step(move_id, title, hint), *rest]

    def applies(self, sheet: Sheet) -> bool:
        return any(holds(each.spec.only_if, lonely(self.layout, sheet)) for each in self.slots)

    def by_chance(self, play: Play) -> Values:
        return asking.by_chance(self.inputs(play), play.pick)

    def inputs(self, play: Play) -> list[Field]:
        scope = scope_of(play, self.layout)
        shown = (each for each in self.slots if holds(each.spec.only_if, scope))
        return list(filter(None, (self.field(each, play) for each in shown)))

    def field(self, slot: Slot, play: Play) -> Field | None:
        if not isinstance(field := slot.field, Choice):
            return replace(field, default=slot.of(play.actor))
        scope = scope_of(play, self.layout)
        found = (each for each in slot.options.values() if holds(each.only_if, scope))
        if not (options := [Option(each.name, each.name, note=each.text) for each in found]):
            return None
        usual = next((o.id for o in options if o.id == field.default), options[0].id)
        widget = "list" if any(each.note for each in options) else "chips"
        return Choice(
            field.id, field.label, hint=field.hint, options=options, default=usual, widget=widget
        )

    def rule(self, play: Play) -> Report | None:
        play.actor.update(play.choices)
        picked = (s.options.get(plain(play.choices.get(s.field.id, ""))) for s in self.slots)
        return granted(play, self.layout, filter(None, picked))


def hangs_on(slot: Slot) -> set[str]:
    return roots_in(slot.spec.only_if, *(each.only_if for each in slot.options.values()))


def by_move(spec: Creation, layout: Layout) -> list[Step]:
    own = OwnMove(find(layout.moves, spec.move, "move"), layout)

    def by_chance(play: Play) -> Values:
        inputs = own.inputs(play)
        for _ in range(MAX_TRIES):
            choices = asking.by_chance(inputs, play.pick)
            try:
                Attempt.of(own.spec, scope_of(play, layout), choices, play.world).check()
            except Refusal:
                continue
            return choices
        return defaults_of(inputs)

    def step(number: int) -> Step:
        move_id = step_id(spec) + f"_{number}" * (number > 1)
        label, hint = (
            "Roll" if own.spec.roll and not own.own else "Next",
            spec.hint or own.spec.hint,
        )
        move = Move(move_id, label, own.rule, hint=hint, text=own.spec.text, inputs=own.inputs)
        return Step(spec.name + f" {number} of {spec.times}" * (spec.times > 1), move, by_chance)

    return [step(number) for number in range(1, spec.times + 1)]


def slots_of(spec: Creation, layout: Layout) -> list[Slot]:
    """Those that this step starts."""
    if spec.kind in ("points", "assign", "swap"):
        return [] if spec.kind == "swap" or spec.on_top else group(spec, layout).slots
    kinds = ("choice", "text") if spec.kind == "choose" else ("number", "counter", "text", "list")
    known = {plain(each.name): each for each in layout.of_kind(*kinds)}
    return [find(known, name, " or ".join(kinds)) for name in listed(spec.fields)]


def steps_of(spec: Creation, layout: Layout) -> list[Step]:
    match spec.kind:
        case "move":
            steps = by_move(spec, layout)
        case "choose":
            choosing = Choosing(slots_of(spec, layout), layout)
            steps = choosing.steps(step_id(spec), spec.name, spec.hint)
        case "roll":
            starts = Starts(slots_of(spec, layout), layout, f"· {spec.name}")
            steps = [Step(spec.name, Move(step_id(spec), "Roll", starts.roll, hint=spec.hint))]
        case _:
            steps = group(spec, layout).steps()

    def applies(step: Step, sheet: Sheet) -> bool:
        scope = lonely(layout, sheet)
        is_suited = spec.kind != "move" or suits(find(layout.moves, spec.move, "move"), scope)
        return is_suited and holds(spec.only_if, scope) and step.applies(sheet)

    return [replace(step, applies=partial(applies, step)) for step in steps]


def making(layout: Layout) -> Making:
    creation = layout.definition.creation
    steps = [step for spec in creation for step in steps_of(spec, layout)]
    texts = [each for each in layout.of_kind("text") if not each.spec.table]
    chosen = [each for each in (*layout.of_kind("choice"), *texts) if not each.spec.hidden]
    if chosen and not any(spec.kind == "choose" for spec in creation):
        steps += Choosing(chosen, layout).steps("choose", "Who you are")
    left = Starts.besides(layout, started(creation, layout))
    if left.slots or not steps:
        steps.append(
            Step("The rest of the sheet", Move("finish", "Finish", left.roll, hint=FILLED_IN))
        )
    # What a step rolls is still rolled for a hireling, or for a sheet that is older than its field.
    rolled = Starts.besides(layout, started([s for s in creation if s.kind != "roll"], layout))
    return Making(steps, rolled.start_new, afterwards=lambda play: settle(play, layout))


def started(creation: Sequence[Creation], layout: Layout) -> set[str]:
    return {slot.field.id for spec in creation for slot in slots_of(spec, layout)}


def settle(play: Play, layout: Layout) -> None:
    play.actor[EARLY] = None
    rules: list[standing.Before] = [(each, None) for each in layout.definition.rule if each.changes]
    Resolver(play.world, play.actor).follow(rules, scope_of(play, layout))


def extended(base: Making, layout: Layout) -> Making:
    """A built-in game's steps, and then the starts of the fields that a GM has added."""
    starts = Starts.besides(layout)
    return replace(base, start_new=starts.start_new, afterwards=starts.roll)
