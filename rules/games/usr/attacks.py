"""Damage is the attacker's total less the defender's."""

from dataclasses import dataclass, replace
from fractions import Fraction

from rules.chances import chances
from rules.combat import targets
from rules.combat.defence import Defence
from rules.combat.rules import Strike, Told
from rules.dice.source import Face
from rules.fields import Field, Values
from rules.games.usr import bonuses, rolls, vehicles
from rules.games.usr.bonuses import Bonus
from rules.games.usr.rolls import Roll, Rolled
from rules.moves import Button, Move, Play, usual_values
from rules.reports import Line, Report, outcome
from rules.sheet import Sheet
from rules.world import BareWorld

OUT = "out of the fight"
TACTIC = (
    "Everyone attacks the one across from them with their usual weapon, armour and Specialisms. "
    "Nobody spends a Narrative Point, uses a vehicle or runs."
)


def defence_inputs(sheet: Sheet) -> list[Field]:
    armour = bonuses.gear(sheet, "armour")
    return [bonuses.choice("armour", armour, bonuses.best(armour)), *rolls.inputs(sheet)]


DEFENCE = Defence(defence_inputs, ["armour", *rolls.STANDING])


@dataclass(frozen=True)
class Target:
    """Someone, or the vehicle that they are driving."""

    defender: Sheet
    vehicle: Sheet | None = None
    cover: Sheet | None = None  # what they drive in a chase, whoever last took its wheel

    @property
    def sheet(self) -> Sheet:
        return self.vehicle or self.defender

    def defence(self, choices: Values, world: BareWorld) -> Roll:
        roll = rolls.ready(self.defender, choices)
        if not self.vehicle:
            roll = roll.plus(
                bonuses.chosen(bonuses.gear(self.defender, "armour"), choices["armour"])
            )
        cover = self.vehicle or self.cover or vehicles.driven_by(self.defender, world)
        return roll.plus([vehicles.gives(cover, "armour")] if cover else [])

    def take(self, damage: int) -> str:
        if not damage:
            return f"{(self.vehicle or self.defender).name} takes no damage"
        if self.vehicle:
            return vehicles.hurt(self.vehicle, damage)
        self.defender.step("hits", -damage)
        return f"{self.defender.name} takes {damage}"


def damage_of(attack: Rolled, defence: Rolled) -> int:
    return max(0, attack.total - defence.total)


def throw(sheet: Sheet, roll: Roll, world: BareWorld, what: str) -> Rolled:
    rolled = roll.make(world.dice(sheet))
    offer_reroll(sheet, world, what)
    return rolled


def offer_reroll(sheet: Sheet, world: BareWorld, what: str) -> None:
    if sheet["narrative"]:
        world.offer_reroll(sheet, f"Reroll {what} for a Narrative Point")


def strike(attacker: Sheet, roll: Roll, target: Target, world: BareWorld) -> Told:
    def choose() -> Values:
        return {"roll": target.defence(DEFENCE.chosen(world, target.defender, attacker), world)}

    guard = world.settled(target.sheet, "guard", choose)["roll"]
    attack = throw(attacker, roll, world, "the attack")
    defence = guard.make(world.dice(target.defender))
    if damage := damage_of(attack, defence):  # or another throw could only do harm
        offer_reroll(target.defender, world, f"the defence against {attacker.name}")
    result = outcome(target.take(damage), good=damage > 0)
    return lambda: {
        "title": f"{attacker.name} attacks {target.sheet.name}",
        "lines": [
            attack.line(attacker, "Attack: "),
            defence.line(target.defender, "Defence: "),
            result,
        ],
    }


def odds(attack: Roll, defence: Roll) -> tuple[Fraction, Fraction]:
    """The chance of any damage, and the mean damage."""
    spread = chances(lambda dice: damage_of(attack.make(dice), defence.make(dice)))
    return Fraction(1) - spread.get(0, 0), Fraction(sum(n * share for n, share in spread.items()))


def button(play: Play, roll: Roll, target: Target) -> Button:
    label = f"Attack {target.sheet.name}"
    if play.world.hides_stats(target.defender):
        return Button(label, remark=f"with {roll.formula}")
    chance, mean = odds(roll, target.defence(DEFENCE.usual(target.defender), play.world))
    return Button(label, chance, f"to hit with {roll.formula}, for {float(mean):.1f} on average")


def own_inputs(sheet: Sheet, guns: list[Bonus]) -> list[Field]:
    weapons = bonuses.weapons(sheet)
    stat = [rolls.stat_input(sheet, sheet["main"])] if sheet["power"] else []
    weapon = bonuses.choice("weapon", [*weapons, *guns], bonuses.best(weapons))
    return [*stat, weapon, *rolls.inputs(sheet)]


def roll_of(sheet: Sheet, choices: Values, guns: list[Bonus]) -> Roll:
    weapon = bonuses.chosen([*bonuses.weapons(sheet), *guns], choices["weapon"])
    return rolls.ready(sheet, choices).plus(weapon)


def tactic(attacker: Sheet, world: BareWorld) -> Strike:
    roll = roll_of(attacker, usual_values(own_inputs(attacker, []), ATTACK.usual(attacker)), [])
    return lambda foe: strike(attacker, roll, Target(foe), world)


def initiative(sheet: Sheet, world: BareWorld) -> tuple[int, Line]:
    thrown = [
        throw(sheet, Roll(stat, sheet[stat]), world, f"{sheet.name}'s {stat.title()} die")
        for stat in ("action", "wits")
    ]
    total = sum(each.total for each in thrown)
    faces: list[Face] = [{"sides": each.roll.sides, "value": each.face} for each in thrown]
    return total, {"faces": faces, "text": f"{sheet.name}: {total}"}


def in_reach(play: Play) -> dict[str, Target]:
    enemies = targets.enemies(play)
    driven = [Target(e, car) for e in enemies if (car := vehicles.driven_by(e, play.world))]
    return {target.sheet.ref: target for target in (*map(Target, enemies), *driven)}


def inputs(play: Play) -> list[Field]:
    options = targets.options([target.sheet for target in in_reach(play).values()])
    target = replace(targets.enemy_choice(play), options=options)
    return [target, *own_inputs(play.actor, vehicles.guns(vehicles.usable(play)))]


def aim(play: Play) -> tuple[Roll, Target]:
    roll = roll_of(play.actor, play.choices, vehicles.guns(vehicles.usable(play)))
    return roll, in_reach(play)[play.choices["target"]]


def attack(play: Play) -> Report:
    return strike(play.actor, *aim(play), play.world)()


ATTACK = Move(
    "attack",
    "Attack",
    attack,
    inputs=inputs,
    button=lambda play: button(play, *aim(play)),
    offered=lambda play: play.actor["hits"] > 0 and bool(targets.enemies(play)),
    remembers=["stat", "weapon", *rolls.STANDING],
)
