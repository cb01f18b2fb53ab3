"""Finds a definition's mistakes. Each stage counts on those before it having found none."""

import re
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, ValidationError

from rules.errors import Refusal
from rules.fields import Counter, Values
from rules.games.homemade import building
from rules.games.homemade.building import Bases
from rules.games.homemade.checking.changes import check_rule
from rules.games.homemade.checking.clashes import check_clashes
from rules.games.homemade.checking.fields import (
    check_fields,
    check_first_items,
    check_grants,
    check_look,
)
from rules.games.homemade.checking.fights import check_order
from rules.games.homemade.checking.formulas import check_condition, check_formula
from rules.games.homemade.checking.futility import check_futility
from rules.games.homemade.checking.making import check_creation
from rules.games.homemade.checking.mistakes import Mistake, Mistakes, Place, refusal
from rules.games.homemade.checking.moves import check_move, usual_attempt
from rules.games.homemade.checking.names import check_added_names, check_names
from rules.games.homemade.checking.outcomes import check_gaps, check_own_dice
from rules.games.homemade.definition import VERSION, Definition
from rules.games.homemade.layout import Layout
from rules.games.homemade.playing import fighting, foes
from rules.games.homemade.reading import Reader
from rules.games.homemade.scope import lonely
from rules.games.homemade.trial import Trial
from rules.making import Step
from rules.sheet import Sheet

MAX_REVIEWS = 6  # each leaves out the parts that the one before found fault with
ROLLED = ("roll", "against", "with_no_dice", "adds", "row", "maximum", "initiative")


def checked(raw: Any, bases: Bases) -> Definition:
    """For a game in a file, which opens if any release would have put it in play."""
    if found := mistakes_in(raw, bases, is_new=False):
        raise refusal(found, raw)
    return Definition.model_validate(raw)


def mistakes_in(raw: Any, bases: Bases, is_new: bool = True) -> list[Mistake]:
    if isinstance(raw, dict) and isinstance(raw.get("version"), int) and raw["version"] > VERSION:
        return [Mistake((), "This game is from a newer Napkin. Ask the host to update this one.")]
    try:
        definition = Definition.model_validate(raw).as_meant()
    except ValidationError as error:
        return [Mistake.of(each) for each in error.errors()]
    found = Mistakes()
    # A check that can refuse what an earlier release allowed goes here, so that its files open.
    stricter = (
        check_added_names,
        check_clashes,
        check_first_items,
        check_outcomes,
        check_d66,
        check_futility,
    )
    always = (check_names, check_fields, check_the_rest)
    for stage in (*always, *(stricter if is_new else ()), check_in_play):
        with found.at():
            stage(definition, bases, found)
        if found:
            break
    return found


def review(raw: Values, bases: Bases) -> tuple[list[Mistake], Values | None]:
    """Its mistakes, and as much of it as works without the parts that have them."""
    first = found = mistakes_in(raw, bases)
    for _ in range(MAX_REVIEWS):
        if not found:
            return first, building.as_stored(Definition.model_validate(raw).in_oldest_version())
        raw = without(raw, {each.place[:2] for each in found})
        found = mistakes_in(raw, bases)
    return first, None


def without(raw: Values, faulty: set[Place]) -> Values:
    def kept(key: str, value: Any) -> Any:
        if isinstance(value, list):
            return [each for n, each in enumerate(value) if (key, n) not in faulty]
        return value

    gone = {place[0] for place in faulty if place and not isinstance(place[-1], int)}
    gone |= {"monster"} if ("fight", "health") in faulty else set()
    return {"name": "A game", **{key: kept(key, raw[key]) for key in raw.keys() - gone}}


def check_the_rest(definition: Definition, bases: Bases, found: Mistakes) -> None:
    layout = building.layout_of(definition, bases)
    for n, table in enumerate(definition.table):
        with found.at("table", n, "entries"):
            table.read()
    for n, shared in enumerate(definition.shared):
        if shared.start > shared.maximum:
            found.append(Mistake(("shared", n, "start"), "That is over its maximum."))
    if found:
        return
    check_grants(layout, found)
    check_look(layout, found)
    for n, spec in enumerate(definition.creation):
        check_creation(spec, n, layout, found)
    for n, move in enumerate(definition.move):
        check_move(move, ("move", n), layout, found)
    for n, rule in enumerate(definition.rule):
        check_rule(rule, ("rule", n), layout, found)
    check_fights(definition, layout, found)


def check_d66(definition: Definition, bases: Bases, found: Mistakes) -> None:
    """In a game's formulas it has 66 sides, which is not what it means in the chat box."""
    for place, formula in rolled_in(definition):
        if re.search(r"(?i)(?<![a-z@_])d666?\b", formula):
            problem = "For a d6 for each digit, write d6*10 + d6. For 66 sides, write d(66)."
            found.append(Mistake(place, problem))


def rolled_in(part: Any, place: Place = ()) -> Iterator[tuple[Place, str]]:
    """The formulas that can have dice. An amount is left out, since it may be words."""
    if isinstance(part, BaseModel | list | tuple):
        is_number = getattr(part, "kind", "") in ("number", "counter")
        for key, value in part if isinstance(part, BaseModel) else enumerate(part):
            if isinstance(value, str) and (key in ROLLED or (key == "start" and is_number)):
                yield (*place, key), value
            yield from rolled_in(value, (*place, key))


def check_outcomes(definition: Definition, bases: Bases, found: Mistakes) -> None:
    layout = building.layout_of(definition, bases)
    for n, move in enumerate(layout.moves.values()):
        with found.at("move", n, "outcome"):
            if move.alternatives:
                check_gaps(usual_attempt(move, layout))
        with found.at("move", n, "roll"):
            check_own_dice(move)


def check_fights(definition: Definition, layout: Layout, found: Mistakes) -> None:
    fight = definition.fight
    scope = lonely(layout, Sheet({}, {}))
    for n, monster in enumerate(definition.monster):
        with found.at("monster", n, "stats"):
            foes.Row.of(monster, layout)
    with found.at("fight", "health"):
        fighting.health_of(definition, layout)
        if not fight.are_fought and (fight.initiative or fight.down or definition.monster):
            raise Refusal("Fights need a counter for health. Name it here, or choose their turns.")
    with found.at("fight", "marks"):
        fighting.marks_of(definition, layout)
    with found.at("fight", "initiative"):
        check_formula(fight.initiative, scope)
    check_order(definition, found)
    with found.at("fight", "down"):
        check_condition(fight.down, Reader(layout, scope.actor))


def check_in_play(definition: Definition, bases: Bases, found: Mistakes) -> None:
    game = building.build(definition, bases)
    steps: dict[str, Step] = {}
    for step in game.making.steps:  # or the second would lead back to the first, for ever
        if (first := steps.setdefault(step.move.id, step)) is not step:
            raise Refusal(f"The steps “{first.title}” and “{step.title}” need different names.")
    with found.at():
        try:
            Trial(game, seed=1)
        except Refusal as refused:
            raise Refusal(f"A character can't be made. {refused}") from None
    if definition.extends or not (combat := game.combat):
        return
    health = game.fields.get(combat.health)
    for n, foe in enumerate(combat.foes if definition.monster else ()):
        if isinstance(health, Counter) and combat.is_down(game.npc(dict(foe.values))):
            problem = f"It would be down from the start. Give it some, as in “{health.label} 6”."
            found.append(Mistake(("monster", n, "stats"), problem))
