"""Da Game, from the Stryck Wiki."""

from rules.combat.rules import Combat
from rules.game import Game
from rules.games.dagame import (
    attacks,
    checks,
    contests,
    foes,
    growth,
    making,
    sheet,
    spells,
    teamwork,
)
from rules.scenes import Story

GAME = Game(
    id="dagame",
    title="Da Game",
    blurb="Six stats, and each is a fistful of dice. Roll them, add them up, and beat the number.",
    own_fields=sheet.FIELDS,
    remarks=sheet.remarks,
    suggestions=lambda play: {"species": sheet.SPECIES, "job": sheet.JOBS},
    making=making.MAKING,
    names=making.NAMES,
    moves=[checks.CHECK, teamwork.TEAMWORK, contests.CONTEST, attacks.DEFENCE.move, growth.GRANT],
    shared_moves=[growth.REST, growth.GRANT_ALL],
    house_rules=[attacks.DEFENDING_STAT, making.POINTS],
    story=Story(gm_title="Referee"),
    combat=Combat(
        health="hp",
        moves=[attacks.ATTACK, spells.CAST],
        initiative=attacks.initiative,
        tactic=attacks.tactic,
        tactic_told=attacks.TACTIC,
        foes=foes.CHART,
        foes_told=foes.TOLD,
        foe_fields=foes.FIELDS,
        foe_options=foes.OPTIONS,
        describe=foes.describe,
        down_as=lambda sheet: "knocked out",
    ),
)
