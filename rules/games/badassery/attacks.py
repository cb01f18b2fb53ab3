from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from rules.combat import targets
from rules.combat.defence import Defence
from rules.combat.rules import Strike, Told
from rules.errors import Refusal
from rules.fields import Choice, Field, Option, Several, Toggle, Values
from rules.games.badassery import blows, checks
from rules.games.badassery.checks import Check
from rules.games.badassery.foes import GRRR
from rules.moves import Button, Move, Play, usual_values
from rules.reports import Line, Report, outcome
from rules.sheet import Sheet
from rules.world import BareWorld

DEFENCE = Defence(checks.inputs, checks.STANDING, odds_move=checks.CHECK.id)
SPELL = "Spell"
TACTIC = (
    "Everyone attacks the one across from them with their usual attack and defence, as a special "
    "while their ENERGY lasts. Nobody boosts, heals or runs."
)


class Answered(NamedTuple):
    defender: Sheet
    defence: Check
    blow: blows.Blow


def specials(sheet: Sheet) -> list[str]:
    if not sheet[GRRR.id]:
        return ["Martial move", SPELL]
    return [name.strip() for name in sheet["specials"].split(",") if name.strip()]


def own_inputs(sheet: Sheet) -> list[Field]:
    named = [Option(name, name, "×2") for name in specials(sheet)]
    special = Choice("special", "Special", options=named, optional=True)
    # A fight must fit on a phone. The usual talent and item stay ticked inside the fold.
    stat, *rest = *checks.inputs(sheet), Toggle("ranged", "Ranged")
    return [stat, special, *(replace(field, tucked="Bonuses, range") for field in rest)]


def inputs(play: Play) -> list[Field]:
    target = targets.enemy_choice(play)
    hint = "A special takes 1 more ENERGY for each."
    also = Several("also", "More targets", options=target.options, hint=hint)
    return [target, *own_inputs(play.actor), *([also] if len(target.options) > 1 else [])]


def style_of(choices: Values, world: BareWorld) -> blows.Style:
    is_ranged = choices["ranged"] and choices["special"] != SPELL
    return blows.Style(is_ranged, bool(choices["special"]), world.house_rules["net_margin"])


def defenders_of(play: Play) -> list[Sheet]:
    refs = list(dict.fromkeys([play.choices["target"], *play.choices.get("also", [])]))
    if len(refs) > 1 and not play.choices["special"]:
        raise Refusal("Only a special can have more than one target.", "also")
    cost = play.choices["boost"] + len(refs) * bool(play.choices["special"])
    if cost > play.actor["energy"]:
        raise Refusal(
            f"That takes {cost} ENERGY, and {play.actor.name} has {play.actor['energy']}."
        )
    return [play.world.sheet(ref) for ref in refs]


def attack(attacker: Sheet, defenders: Sequence[Sheet], choices: Values, world: BareWorld) -> Told:
    style = style_of(choices, world)
    # Defences are chosen first, because a boost is declared before any die shows.
    defences = [DEFENCE.chosen(world, defender, attacker) for defender in defenders]
    check = checks.make_check(attacker, choices, world.dice(attacker))
    if style.special:
        attacker.spend("energy", len(defenders), "ENERGY")
    answers = []
    for defender, chosen in zip(defenders, defences, strict=True):
        defence = checks.make_check(defender, chosen, world.dice(defender))
        blow = blows.blow(check.margin, defence.margin, style)
        land(blow, attacker, defender)
        answers.append(Answered(defender, defence, blow))
    return lambda: report(attacker, check, choices, answers)


def land(blow: blows.Blow, attacker: Sheet, defender: Sheet) -> None:
    for sheet, damage in ((defender, blow.to_defender), (attacker, blow.to_attacker)):
        if damage:
            sheet.step("hits", -damage)
            sheet["knocked_out"] = False  # it takes the storyteller's word each time
    if blow.carries:
        (attacker if blow.carries == "attacker" else defender)["carried"] = True


def report(attacker: Sheet, check: Check, choices: Values, answers: list[Answered]) -> Report:
    how = choices["special"] or ("ranged" if choices["ranged"] else "")
    names = " and ".join(answer.defender.name for answer in answers)
    lines = [check.line(attacker, "Attack: ")]
    for defender, defence, blow in answers:
        lines += [defence.line(defender, "Defence: "), result(attacker, check, defender, blow)]
    return {"title": f"{attacker.name} attacks {names}{f' ({how})' if how else ''}", "lines": lines}


def result(attacker: Sheet, check: Check, defender: Sheet, blow: blows.Blow) -> Line:
    told = [f"{defender.name} takes {blow.to_defender}"] if blow.to_defender else []
    told = told or [f"{defender.name} deflects it" if check.success else f"{attacker.name} misses"]
    if blow.to_attacker:
        told.append(f"{attacker.name} takes {blow.to_attacker}")
    if blow.carries:
        told.append(f"{(attacker if blow.carries == 'attacker' else defender).name} carries +1")
    return outcome(" · ".join(told), good=bool(blow.to_defender))


def button(play: Play) -> Button:
    defender, *more = defenders_of(play)
    under = checks.target(play.actor, play.choices)
    label = f"Attack {defender.name}"
    label += f" and {len(more)} more" if more else ""
    if play.world.hides_stats(defender):
        return Button(label, checks.chance_under(under), f"to roll under {under}")
    defence = checks.target(defender, DEFENCE.usual(defender))
    chance, mean = blows.odds(under, defence, style_of(play.choices, play.world))
    return Button(label, chance, f"to hit, for {float(mean):.1f} damage on average")


def tactic(attacker: Sheet, world: BareWorld) -> Strike:
    usual = usual_values(own_inputs(attacker), ATTACK.usual(attacker))
    if attacker[GRRR.id]:  # a monster's talent and item are there to be used
        usual |= {"talent": first(attacker, "talents"), "gear": first(attacker, "gear")}
    special = {**usual, "special": next(iter(specials(attacker)), "")}
    return lambda foe: attack(attacker, [foe], special if attacker["energy"] else usual, world)


def first(sheet: Sheet, field: str) -> str:
    return next((str(item["id"]) for item in sheet.items(field)), "")


ATTACK = Move(
    "attack",
    "Attack",
    lambda play: attack(play.actor, defenders_of(play), play.choices, play.world)(),
    inputs=inputs,
    button=button,
    offered=lambda play: play.actor["hits"] > 0 and bool(targets.enemies(play)),
    remembers=[*checks.STANDING, "ranged"],
)
