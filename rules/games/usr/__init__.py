"""Unbelievably Simple Roleplaying, by Scott Malthouse, as Domino Writing plays it."""

from dataclasses import replace

from rules.combat.rules import Combat
from rules.game import Game
from rules.games.usr import (
    attacks,
    checks,
    contests,
    driving,
    experience,
    foes,
    garage,
    ideas,
    making,
    motoring,
    narrative,
    panel,
    passengers,
    settings,
    sheet,
    staging,
)
from rules.games.usr.chase import RIDERS
from rules.games.usr.vehicles import GARAGE
from rules.scenes import Story
from rules.tabletop import Tabletop

IN_A_CHASE = [driving.DRIVE, *passengers.MOVES]

GAME = Game(
    id="usr",
    title="USR",
    blurb="Unbelievably Simple Roleplaying: three dice, any genre, and car chases.",
    own_fields=sheet.FIELDS,
    remarks=sheet.remarks,
    suggestions=settings.suggestions,
    making=making.MAKING,
    names=ideas.NAMES,
    moves=[
        checks.CHECK,
        experience.LEVEL_UP,
        contests.CONTEST,
        narrative.TWIST,
        narrative.RECOVER,
        replace(attacks.DEFENCE.move, for_npcs=True),
        *motoring.MOVES,
        *IN_A_CHASE,
    ],
    shared_moves=[
        experience.REST,
        experience.AWARD,
        passengers.VOLLEY,
        *staging.MOVES,
        garage.ADD,
        settings.CHOOSE,
    ],
    house_rules=[making.SUPERHEROES, making.CLASSIC],
    story=Story(on_session=lambda hero: hero.refill("narrative")),
    pay_for_reroll=narrative.pay_for_reroll,
    tabletop=Tabletop(
        panel.show,
        pieces=[
            replace(GARAGE, moves=[garage.EDIT, garage.REMOVE]),
            replace(RIDERS, moves=[*IN_A_CHASE, staging.EDIT_RIDER]),
        ],
        secrets=("chase.",),
    ),
    combat=Combat(
        health="hits",
        moves=[attacks.ATTACK],
        initiative=attacks.initiative,
        tactic=attacks.tactic,
        tactic_told=attacks.TACTIC,
        foes=foes.CHART,
        foe_fields=foes.FIELDS,
        foe_options=foes.OPTIONS,
        tailor=foes.tailor,
        describe=foes.describe,
        down_as=lambda sheet: attacks.OUT,
    ),
)
