"""Combat: whatever offence has over defence is damage."""

from rules.combat import targets
from rules.combat.defence import Defence
from rules.combat.rules import Strike, Told
from rules.fields import Choice, Field, Option, Values
from rules.games.dagame import odds, pools
from rules.games.dagame.pools import Pool
from rules.moves import Button, Move, Play
from rules.reports import Line, outcome
from rules.sheet import Sheet
from rules.world import BareWorld, World

STYLES = {"melee": "brawn", "ranged": "poise"}
DEFENCE = Defence(pools.bonus_inputs, standing=())
DEFENDING_STAT = Choice(
    "defence",
    "Defence is rolled with",
    hint="We could not obtain the published rule, so either is a stand-in.",
    options=[Option("guts", "Guts"), Option("poise", "Poise")],
    default="guts",
)
TACTIC = (
    "Everyone attacks the one across from them, in melee or at range, whichever is their better "
    "roll. Nobody ticks a modifier, casts a spell or runs."
)


def kept_pool(world: BareWorld, sheet: Sheet, stat: str, use: str, choices: Values) -> Pool:
    """A pool that a forecast need work out only once."""

    def work_out() -> Values:
        chosen = pools.chosen(sheet, choices) if choices else []
        return {"pool": pools.pool_of(sheet, stat, use, chosen)}

    pool: Pool = world.settled(sheet, f"{use} pool", work_out)["pool"]
    return pool


def initiative(sheet: Sheet, world: BareWorld) -> tuple[int, Line]:
    roll = kept_pool(world, sheet, "poise", "initiative", {}).roll(world.dice(sheet))
    return roll.total, roll.line(sheet, f"{sheet.name}: ")


def defence_pool(world: BareWorld, defender: Sheet, choices: Values) -> Pool:
    stat = world.house_rules.get(DEFENDING_STAT.id, DEFENDING_STAT.default)
    return kept_pool(world, defender, stat, "defence", choices)


def attack(attacker: Sheet, defender: Sheet, style: str, pool: Pool, world: BareWorld) -> Told:
    guard = defence_pool(world, defender, DEFENCE.chosen(world, defender, attacker))
    offence = pool.roll(world.dice(attacker))
    defence = guard.roll(world.dice(defender))
    damage = max(0, offence.total - defence.total)
    defender.step("hp", -damage)
    return lambda: {
        "title": f"{attacker.name} attacks {defender.name} ({style})",
        "lines": [
            offence.line(attacker, "Attack: "),
            defence.line(defender, "Defence: "),
            outcome(f"{defender.name} takes {damage or 'no harm'}", damage > 0),
        ],
    }


def styles(sheet: Sheet) -> dict[str, Pool]:
    return {style: pools.pool_of(sheet, stat, style) for style, stat in STYLES.items()}


def better(found: dict[str, Pool]) -> str:
    return max(found, key=lambda style: 3.5 * found[style].count + found[style].flat)


def inputs(play: Play) -> list[Field]:
    found = styles(play.actor)
    options = [Option(style, style.title(), pool.formula) for style, pool in found.items()]
    style = Choice("style", "Attack", options=options, default=better(found))
    return [targets.enemy_choice(play), style, *pools.bonus_inputs(play.actor)]


def aim(play: Play) -> tuple[Sheet, str, Pool]:
    style = play.choices["style"]
    chosen = pools.chosen(play.actor, play.choices)
    pool = pools.pool_of(play.actor, STYLES[style], style, chosen)
    return play.world.sheet(play.choices["target"]), style, pool


def button(play: Play) -> Button:
    defender, _, pool = aim(play)
    return prospects(f"Attack {defender.name}", pool, defender, play.world)


def prospects(label: str, pool: Pool, defender: Sheet, world: World) -> Button:
    if world.hides_stats(defender):
        return Button(label, remark=f"with {pool.formula}")
    chance, mean = odds.to_beat(pool, defence_pool(world, defender, {}))
    return Button(label, chance, f"to hurt, for {float(mean):.1f} damage on average")


def tactic(attacker: Sheet, world: BareWorld) -> Strike:
    found = styles(attacker)
    style = better(found)
    return lambda foe: attack(attacker, foe, style, found[style], world)


ATTACK = Move(
    "attack",
    "Attack",
    lambda play: attack(play.actor, *aim(play), play.world)(),
    inputs=inputs,
    button=button,
    offered=lambda play: play.actor["hp"] > 0 and bool(targets.enemies(play)),
    remembers=["style"],
)
