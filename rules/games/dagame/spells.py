"""Spells cost MP. What one does is the Referee's to say, unless it is cast to hurt or to heal."""

from rules.combat import healing, targets
from rules.fields import Choice, Field, Option, Values
from rules.games.dagame import attacks, pools
from rules.games.dagame.pools import Bonus, Pool
from rules.moves import Button, Move, Play
from rules.reports import Line, Report, line
from rules.sheet import Sheet

HURT, HEAL = "hurt", "heal"
OTHERWISE = Option("otherwise", "As the Referee says")


def inputs(play: Play) -> list[Field]:
    spells = [Option(s["id"], s["name"], f"{s['cost']} MP") for s in play.actor.items("spells")]
    aims = [
        OTHERWISE,
        *(Option(f"{HURT} {each.ref}", f"Hurt {each.name}") for each in targets.enemies(play)),
        *(Option(f"{HEAL} {each.ref}", f"Heal {each.name}") for each in targets.friends(play)),
    ]
    return [
        Choice.at_first("spell", "Spell", spells),
        Choice.at_first("aim", "What it does", aims, widget="menu"),
        *pools.bonus_inputs(play.actor),
    ]


def spell_of(play: Play) -> Values:
    return play.actor.item("spells", play.choices["spell"]) or {}


def aim_of(play: Play) -> tuple[str, Sheet | None]:
    how, _, ref = play.choices["aim"].partition(" ")
    return how, play.world.sheet(ref) if ref else None


def power(play: Play, spell: Values) -> Pool:
    """The casting stat's dice, and one more for each MP."""
    caster = play.actor
    spent = [Bonus(spell["name"], dice=spell["cost"]), *pools.chosen(caster, play.choices)]
    if caster["casting"] == "none":
        return Pool("magic", 0, spent)
    return pools.pool_of(caster, caster["casting"], chosen=spent)


def cure(play: Play, spell: Values) -> Pool:
    return Pool("MP", spell["cost"], pools.chosen(play.actor, play.choices))


def effects(play: Play, spell: Values) -> list[Line]:
    how, target = aim_of(play)
    if target is None:
        return []
    if how == HURT:
        pool = power(play, spell)
        return attacks.attack(play.actor, target, spell["name"], pool, play.world)()["lines"]
    roll = cure(play, spell).roll(play.dice)
    return [line(6, roll.faces, ""), healing.restore(target, "hp", roll.total)]


def cast(play: Play) -> Report:
    spell = spell_of(play)
    _, target = aim_of(play)
    play.actor.spend("mp", spell["cost"], "MP")
    described: list[Line] = [{"text": spell["effect"]}] if spell["effect"] else []
    return {
        "title": f"{play.actor.name} casts {spell['name']}{f' on {target.name}' if target else ''}",
        "working": f"{spell['cost']} MP",
        "lines": [*described, *effects(play, spell)],
    }


def button(play: Play) -> Button:
    spell = spell_of(play)
    how, target = aim_of(play)
    label = f"Cast {spell['name']}"
    price = f"{spell['cost']} of {play.actor['mp']} MP"
    if target is None:
        return Button(label, remark=price)
    if how == HEAL:
        return Button(label, remark=f"heals {cure(play, spell).formula}; {price}")
    blow = attacks.prospects(label, power(play, spell), target, play.world)
    return Button(label, blow.chance, f"{blow.remark}; {price}")


CAST = Move(
    "cast",
    "Cast a spell",
    cast,
    inputs=inputs,
    button=button,
    offered=lambda play: play.actor["hp"] > 0 and bool(play.actor.items("spells")),
    folded=True,
)
