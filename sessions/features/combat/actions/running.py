"""A fight from its setting up to its end."""

from typing import Literal

from rules.chat import Mode
from rules.combat import targets
from rules.combat.fight import Fight
from rules.errors import Refusal
from rules.reports import Report
from rules.turns.combatant import FOES, PARTY, Combatant
from sessions.features.combat import joining, turns
from sessions.features.combat.actions.base import CombatantAction, FightAction
from sessions.features.combat.lifecycle import begin, set_up, verdict
from sessions.features.combat.visibility import behind_screen
from sessions.log.facts import Heading
from sessions.state.keys import FIGHT
from sessions.state.roster import Right
from sessions.state.table import Table
from sessions.writing import telling
from sessions.writing.action import Action, Entry, note


class NewFight(Action):
    """Set up a fight, with the party in it. With `foe`, add one for each character and begin."""

    right = Right.REFEREE

    action: Literal["new_fight"] = "new_fight"
    foe: str = ""
    mode: Mode = "public"

    def run(self, table: Table) -> Entry:
        fight = set_up(table, table.world.party())
        if not self.foe:
            return behind_screen(table, note(f"{table.me.name} sets up a {fight.rules.called}."))
        foes = joining.foe_values(table, fight, self.foe)
        count = max(len(fight.able), 1)
        joining.add_npcs(table, fight, foes, count, {"side": FOES})
        return begin(table, fight, self.mode)


class BeginFight(FightAction):
    """Show the fight to the players, and roll for the order if the game does."""

    action: Literal["begin_fight"] = "begin_fight"
    mode: Mode = "public"

    def run(self, table: Table) -> Entry:
        if not (fight := self.find(table)).is_being_set_up:
            raise Refusal("The fight has begun already.")
        return begin(table, fight, self.mode)


class TurnAction(CombatantAction):
    turn: str | None = None  # with the fight's `turn`, it is refused once that turn is over

    def up_now(self, table: Table, fight: Fight) -> Combatant:
        combatant = self.who(table, fight)
        turns.check_meant(fight.turn_id, self.turn)
        if not fight.is_up(combatant):
            raise Refusal(f"It is not {combatant.sheet.name}'s turn.")
        return combatant


class EndTurn(TurnAction):
    """Pass, or skip someone. Naming them means that two taps at once end one turn only."""

    right = Right.PLAYER

    action: Literal["end_turn"] = "end_turn"

    def run(self, table: Table) -> Entry:
        fight = self.under_way(table)
        combatant = self.up_now(table, fight)
        worn_off = fight.end_turn(fight.now[0], combatant)
        whose = turns.whose(table, fight, combatant)
        whose += "'" if whose.endswith("s") else "'s"
        return note(". ".join([f"{whose} turn ends", *worn_off]) + ".")


class PlayFoes(TurnAction):
    """From this NPC on, have each attack its suggested target, until a character is up."""

    action: Literal["play_foes"] = "play_foes"
    mode: Mode = "public"

    def run(self, table: Table) -> Entry:
        fight = self.under_way(table)
        self.up_now(table, fight)
        table.mode = self.mode
        reports: dict[str, Report] = {}
        while (up := fight.now[1]) and up.is_npc and up.sheet.ref not in reports:
            if not (report := strike(table, fight, up)):
                break
            reports[up.sheet.ref] = report
        if not reports:
            raise Refusal("There is no foe's turn to play.")
        first = table.world.sheet(next(iter(reports)))
        return telling.told(table, list(reports.items())).saying(voice=first.name)


def strike(table: Table, fight: Fight, attacker: Combatant) -> Report | None:
    tactic = fight.rules.tactic
    target = targets.suggested(fight, attacker)
    if not tactic or not target:
        return None
    attack = tactic(attacker.sheet, table.world)
    return turns.take(table, attacker.sheet, lambda: attack(target.sheet)())


class EndFight(FightAction):
    """End the fight and hand out what it earned. One that has not begun is just dropped."""

    action: Literal["end_fight"] = "end_fight"
    reward: bool = True

    def run(self, table: Table) -> Entry:
        fight = self.find(table)
        had_begun, fight.record["state"] = fight.is_on, "over"
        if self.fight in (None, table.state[FIGHT]):
            table.state[FIGHT] = None
        if not had_begun:
            return behind_screen(table, note(f"The {fight.rules.called} is called off."), fight)
        party = [each.sheet for each in fight.seen if table.world.character_of(each.sheet.ref)]
        foes = [each.sheet for each in fight.fought if each.is_npc and each.side != PARTY]
        earned = fight.rules.reward(party, foes) if self.reward and fight.rules.reward else ""
        against = f" against {', '.join(foe.name for foe in foes)}" if foes else ""
        parts = [
            f"The {fight.rules.called}{against} ends in round {fight.round_told}",
            verdict(table, fight),
            earned,
        ]
        text = ". ".join(filter(None, parts)) + "."
        title = f"The {fight.rules.called} is over"
        return Entry(Heading(title=title, text=text, recap=text))
