"""A definition's fights: initiative, who is down, and how to play without being asked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from rules.combat.rules import Combat, Strike, Told
from rules.errors import Refusal
from rules.fields import Counter
from rules.games.homemade.definition import Definition, FightRules, Monster
from rules.games.homemade.language.formulas import holds
from rules.games.homemade.layout import Layout, Slot, fixed
from rules.games.homemade.playing import foes
from rules.games.homemade.playing.bestiary import Bestiary
from rules.games.homemade.playing.moves import OwnMove
from rules.games.homemade.playing.resolving import Resolver
from rules.games.homemade.playing.rolling import roll_line
from rules.games.homemade.reading import Reader
from rules.games.homemade.scope import Scope
from rules.names import find, listed, plain
from rules.reports import Line, Report
from rules.sheet import Sheet
from rules.world import BareWorld

FORECAST_TURNS = 20_000  # a few seconds' worth, since each turn reads its formulas anew
AVERAGES = "A stat with dice shows its average here, and is rolled for each foe."
TACTIC = "Everyone makes the first attack that they can pay for, on the one across from them."

IS_DOWN = "_is_down"


@dataclass(frozen=True, kw_only=True)
class OwnCombat(Combat):
    down: Callable[[Sheet], bool] | None
    in_plain_sight: Sequence[str] = (IS_DOWN,)

    @property
    def can_fell(self) -> bool:
        return self.down is not None

    def is_down(self, sheet: Sheet) -> bool:
        if self.down is None:
            return False
        return self.down(sheet) if (is_down := sheet[IS_DOWN]) is None else bool(is_down)

    def state(self, sheet: Sheet) -> str:
        if self.fills_up and not self.is_down(sheet):
            return "hurt" if sheet[self.health] else "unhurt"
        return super().state(sheet)

    def blur(self, foe: Sheet, shows_health: bool) -> None:
        """Being down may follow from any numbers, which the players' copy won't have."""
        foe[IS_DOWN] = bool(self.down and self.down(foe))
        super().blur(foe, shows_health)


def health_of(definition: Definition, layout: Layout) -> Slot | None:
    if not definition.fight.health:
        return None
    counters = {plain(each.name): each for each in layout.of_kind("counter")}
    health = find(counters, definition.fight.health, "counter")
    if not isinstance(health.field, Counter):
        raise Refusal(f"Give {health.name} a maximum, so that it can be health.")
    return health


def down(definition: Definition, layout: Layout) -> Callable[[Sheet], bool] | None:
    if when := definition.fight.down:
        return lambda sheet: holds(when, Reader(layout, sheet))
    if (health := health_of(definition, layout)) is None:
        return None
    maximum = health.maximum
    if health.fills_up:
        return lambda sheet: bool(health.of(sheet) >= maximum.of(sheet))
    return lambda sheet: bool(health.of(sheet) <= 0)


def made(
    move: OwnMove, sheets: Sequence[Sheet], world: BareWorld, target: Sheet | None = None
) -> Report | None:
    """With its usual answers, by the first of these. None if they can't make it or pay for it."""
    sheet, *others = sheets
    if (others and not move.spec.together) or not all(move.suits(s, world.shared) for s in sheets):
        return None
    scope, resolver = move.scope(sheet, world.shared, target), Resolver(world, sheet)
    attempt = resolver.completed(move.spec, scope, move.usual_choices(sheet, world), move.of_target)
    if others:
        attempt.join(move.joining(others, scope, world))
    try:
        attempt.check()
    except Refusal:
        return None
    return resolver.resolve(attempt)


def tactic(attacks: Sequence[OwnMove], sheet: Sheet, world: BareWorld) -> Strike:
    return lambda target: strike(attacks, [sheet], target, world)


def strike(
    attacks: Sequence[OwnMove], sheets: Sequence[Sheet], target: Sheet, world: BareWorld
) -> Told:
    for attack in attacks:
        if report := made(attack, sheets, world, target):
            return report.copy
    if len(sheets) == 1:
        return lambda: {"title": f"{sheets[0].name} has no attack to make"}
    # They have no attack in common, so each makes their own.
    first, *rest = (strike(attacks, [each], target, world)() for each in sheets)
    lines = [line for each in rest for line in (Line(text=each["title"]), *each.get("lines", []))]
    return lambda: {**first, "lines": [*first.get("lines", []), *lines]}


def first(move: OwnMove, sheet: Sheet, world: BareWorld) -> Report:
    return made(move, [sheet], world) or {"title": f"{sheet.name} can't make {move.spec.name}"}


def chart(definition: Definition, layout: Layout) -> list[foes.Row]:
    if definition.monster:
        return [foes.Row.of(monster, layout) for monster in definition.monster]
    health = health_of(definition, layout)
    anyone = foes.Row.of(Monster(name="Foe"), layout)
    if health:
        anyone.take(health, None, str(fixed(health.spec.maximum) or 6))
    return [anyone]


def foe_stats(rows: Sequence[foes.Row], layout: Layout, health: Slot | None) -> list[Slot]:
    """The fields, besides health, that some monster has."""
    given = {key.partition(".")[0] for row in rows for key in row.values}
    return [
        slot
        for slot in layout.own.values()
        if slot.field.id in given or slot.spec.who == "monsters"
        if slot is not health
    ]


def marks_of(definition: Definition, layout: Layout) -> list[Slot]:
    """Health has a bar of its own, and may be a secret."""
    known = {
        name: slot
        for name, slot in layout.own.items()
        if name != layout.health and slot.spec.kind not in ("notes", "list", "computed")
    }
    return [find(known, name, "field to show") for name in listed(definition.fight.marks)]


def describe(slots: Sequence[Slot], sheet: Sheet) -> str:
    def told(slot: Slot) -> str:
        if slot.spec.kind == "tick":
            return slot.name
        colon = ":" if slot.spec.kind == "text" else ""
        return f"{slot.name}{colon} {slot.field.show(slot.of(sheet))}"

    return " · ".join(told(each) for each in slots if each.of(sheet))


def initiative(
    fight: FightRules, layout: Layout, sheet: Sheet, world: BareWorld
) -> tuple[int, Line]:
    scope = Scope(layout, sheet, world.shared)
    total, line = roll_line(scope, fight.initiative, world.dice(sheet), f"{sheet.name}: ")
    return -total if fight.lowest_first else total, line


def combat(
    definition: Definition, layout: Layout, rules: Sequence[OwnMove], turns: Sequence[OwnMove]
) -> Combat:
    """`rules` are all the game's moves, and `turns` are those that take one."""
    fight = definition.fight
    health = health_of(definition, layout)
    rows = chart(definition, layout)
    stats = foe_stats(rows, layout, health)
    marks = marks_of(definition, layout)
    shown = [s for s in stats if s.spec.kind not in ("tick", "notes", "list") and s not in marks]
    attacks = [rule for rule in turns if rule.spec.is_attack]
    by_name = {plain(rule.spec.name): rule for rule in rules}
    opener = find(by_name, fight.first, "move") if fight.first else None
    return OwnCombat(
        health=health.field.id if health else "",
        down=down(definition, layout),
        fills_up=bool(health and health.fills_up),
        moves=[rule.move(folded=False) for rule in turns],
        turns=fight.turns or "in order",
        initiative=partial(initiative, fight, layout) if fight.initiative else None,
        first=partial(first, opener) if opener else None,
        first_is_for_all=bool(opener and opener.spec.who == "table"),
        each_round=fight.each_round,
        tactic=partial(tactic, attacks) if attacks else None,
        together=partial(strike, attacks) if any(a.spec.together for a in attacks) else None,
        tactic_told=TACTIC,
        forecast_turns=FORECAST_TURNS,
        foes=[row.foe for row in rows],
        foes_told=AVERAGES if any(row.rolled for row in rows) else "",
        foe_fields=[s.field for s in (health, *stats) if s and s.spec.kind != "computed"],
        read_foes=Bestiary(layout, stats, down(definition, layout)).read,
        roll_up=partial(foes.roll_up, rows),
        describe=partial(describe, [*marks, *shown]),
        # An NPC's marks are among its stats, which may be hidden.
        remark=lambda sheet: "" if sheet.prefix else describe(marks, sheet),
        down_as=lambda sheet: fight.down_as or "down",
    )
