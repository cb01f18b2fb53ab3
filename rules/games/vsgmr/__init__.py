"""Very Simple Generic Miniatures Rules, by Domino Writing."""

from rules.combat.rules import Combat
from rules.game import Game
from rules.games.vsgmr import battle, rolls, warband
from rules.scenes import Story

GAME = Game(
    id="vsgmr",
    title="VSGMR",
    blurb="Very Simple Generic Miniatures Rules: any figures, a die for each, and no GM.",
    own_fields=[warband.UNITS],
    remarks=lambda sheet: [] if sheet.items(warband.UNITS.id) else ["A warband needs a unit."],
    making=warband.MAKING,
    names=warband.NAMES,
    moves=[rolls.ROLL, warband.ENLIST, battle.REGROUP],
    shared_moves=[battle.REGROUP_ALL],
    story=Story(gm_title="organiser", needs_gm=False),
    combat=Combat(
        called="battle",
        health=warband.FIGURES.id,
        moves=[battle.ATTACK],
        units=warband.UNITS.id,
        remark=lambda unit: unit["abilities"],
        down_as=lambda unit: "wiped out",
    ),
)
