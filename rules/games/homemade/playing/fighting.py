"""A definition's fights: initiative, who is down, and how to play without being asked."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from rules.combat.rules import Combat, Strike, Told
from rules.errors import Refusal
from rules.fields import Counter
from rules.games.homemade import conditions
from rules.games.homemade.definition import Definition, Monster
from rules.games.homemade.layout import Layout, Slot, fixed
from rules.games.homemade.playing import foes
from rules.games.homemade.playing.moves import Rule
from rules.games.homemade.playing.rolling import roll_line
from rules.games.homemade.scope import lonely
from rules.names import find, plain
from rules.reports import Line
from rules.sheet import Sheet
from rules.world import BareWorld

FORECAST_TURNS = 60_000  # about three seconds' worth, since each turn reads its formulas anew
AVERAGES = "A stat with dice shows its average here, and is rolled for each foe."
TACTIC = "Everyone makes the first attack that they can pay for, on the one across from them."

IS_DOWN = "_is_down"


@dataclass(frozen=True, kw_only=True)
class OwnCombat(Combat):
    down: Callable[[Sheet], bool]
    fills_up: bool  # as wounds do
    in_plain_sight: Sequence[str] = (IS_DOWN,)

    def is_down(self, sheet: Sheet) -> bool:
        return self.down(sheet) if (is_down := sheet[IS_DOWN]) is None else bool(is_down)

    def state(self, sheet: Sheet) -> str:
        if self.fills_up and not self.is_down(sheet):
            return "hurt" if sheet[self.health] else "unhurt"
        return super().state(sheet)

    def blur(self, foe: Sheet, shows_health: bool) -> None:
        """Being down may follow from any numbers, which the players' copy won't have."""
        foe[IS_DOWN] = self.down(foe)
        super().blur(foe, shows_health)


def health_of(definition: Definition, layout: Layout) -> Slot:
    counters = {plain(each.name): each for each in layout.of_kind("counter")}
    health = find(counters, definition.fight.health, "counter")
    if not isinstance(health.field, Counter):
        raise Refusal(f"Give {health.name} a maximum, so that it can be health.")
    return health


def down(definition: Definition, layout: Layout) -> Callable[[Sheet], bool]:
    health = health_of(definition, layout)
    maximum = health.maximum
    if when := definition.fight.down:
        return lambda sheet: conditions.holds(when, lonely(layout, sheet))
    if health.fills_up:
        return lambda sheet: bool(health.of(sheet) >= maximum.of(sheet))
    return lambda sheet: bool(health.of(sheet) <= 0)


def tactic(attacks: Sequence[Rule], sheet: Sheet, world: BareWorld) -> Strike:
    usual = [(rule, rule.usual_choices(sheet)) for rule in attacks]

    def strike(target: Sheet) -> Told:
        table = world.shared
        for rule, choices in usual:
            with suppress(Refusal):
                if rule.suits(sheet, table):
                    attempt = rule.attempt(sheet, rule.scope(sheet, table, target), choices)
                    return rule.resolve(attempt, world).copy
        return lambda: {"title": f"{sheet.name} has no attack to make"}

    return strike


def chart(definition: Definition, layout: Layout) -> list[foes.Row]:
    if definition.monster:
        return [foes.Row.of(monster, layout) for monster in definition.monster]
    health = health_of(definition, layout)
    anyone = foes.Row.of(Monster(name="Foe"), layout)
    anyone.take(health, None, str(fixed(health.spec.maximum) or 6))
    return [anyone]


def foe_stats(rows: Sequence[foes.Row], layout: Layout, health: Slot) -> list[Slot]:
    """The fields, besides health, that some monster has."""
    given = {key.partition(".")[0] for row in rows for key in row.values}
    return [
        slot
        for slot in layout.own.values()
        if slot.field.id in given or slot.spec.who == "monsters"
        if slot is not health
    ]


def describe(stats: Sequence[Slot], sheet: Sheet) -> str:
    shown = (each for each in stats if each.spec.kind not in ("tick", "notes", "list"))
    return " · ".join(f"{s.name} {s.field.show(s.of(sheet))}" for s in shown if s.of(sheet))


def initiative(formula: str, layout: Layout, sheet: Sheet, world: BareWorld) -> tuple[int, Line]:
    return roll_line(lonely(layout, sheet), formula, world.dice(sheet), f"{sheet.name}: ")


def combat(definition: Definition, layout: Layout, turns: Sequence[Rule]) -> Combat:
    """`turns` are the moves that take one."""
    fight = definition.fight
    health = health_of(definition, layout)
    rows = chart(definition, layout)
    stats = foe_stats(rows, layout, health)
    attacks = [rule for rule in turns if rule.spec.target == "enemy"]
    return OwnCombat(
        health=health.field.id,
        down=down(definition, layout),
        fills_up=health.fills_up,
        moves=[rule.move(folded=False) for rule in turns],
        initiative=partial(initiative, fight.initiative, layout) if fight.initiative else None,
        tactic=partial(tactic, attacks) if attacks else None,
        tactic_told=TACTIC,
        forecast_turns=FORECAST_TURNS,
        foes=[row.foe for row in rows],
        foes_told=AVERAGES if any(row.rolled for row in rows) else "",
        foe_fields=[health.field, *(s.field for s in stats if s.spec.kind != "computed")],
        roll_up=partial(foes.roll_up, rows),
        describe=partial(describe, stats),
        down_as=lambda sheet: fight.down_as or "down",
    )
