"""Masterless Badassery, by dialNforNinja (CC BY)."""

from rules.combat.rules import Combat
from rules.fields import Toggle
from rules.game import Game
from rules.games.badassery import (
    attacks,
    checks,
    experience,
    foes,
    ideas,
    making,
    recovery,
    scenes,
    sheet,
)
from rules.scenes import Story

NET_MARGIN = Toggle(
    "net_margin", "Net margin", hint="A successful defence's margin comes off the damage."
)

GAME = Game(
    id="badassery",
    title="Masterless Badassery",
    blurb="Three stats, two dice, and everyone takes a turn at telling the story.",
    own_fields=sheet.FIELDS,
    remarks=sheet.remarks,
    suggestions=lambda play: {"weakness": making.weaknesses(play)},
    making=making.MAKING,
    names=ideas.NAMES,
    moves=[
        experience.WIN,
        recovery.KNOCK_OUT,
        checks.CHECK,
        experience.ADVANCE,
        attacks.DEFENCE.move,
    ],
    shared_moves=[recovery.REST],
    house_rules=[NET_MARGIN],
    tables=scenes.TABLES,
    story=Story(
        gm_title="storyteller",
        rotates=True,
        roll_scene=scenes.roll_scene,
        on_scene=recovery.catch_breath,
    ),
    combat=Combat(
        health="hits",
        moves=[attacks.ATTACK, recovery.HEAL, recovery.FLEE],
        tactic=attacks.tactic,
        tactic_told=attacks.TACTIC,
        foes=foes.CHART,
        foe_fields=foes.FIELDS,
        describe=foes.describe,
        remark=lambda sheet: "+1 next" if sheet["carried"] else "",
        in_plain_sight=["carried", "knocked_out"],
        down_as=recovery.down_as,
        reward=foes.reward,
    ),
)
