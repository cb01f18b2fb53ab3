"""A fight from its setting up to its end."""

from typing import Literal

from rules.chat import Mode
from rules.combat import targets
from rules.combat.fight import Fight
from rules.errors import Refusal
from rules.reports import Report
from rules.turns.combatant import FOES, PARTY, Combatant
from sessions.features.combat import joining, ranking, turns
from sessions.features.combat.actions.base import CombatantAction, FightAction
from sessions.features.combat.lifecycle import begin, set_up, verdict
from sessions.features.combat.visibility import behind_screen
from sessions.log.facts import Heading
from sessions.state.keys import FIGHT
from sessions.state.roster import Right
from sessions.state.table import Table
from sessions.writing import telling
from sessions.writing.action import Action, Entry, note

FOES_AT_ONCE = 20  # since every other table waits while their turns are played
CROWD = 100  # in a larger fight each turn takes longer, so half as many are played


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
        if not fight.has_turns:
            raise Refusal(f"In this game, a {fight.rules.called} has no turns.")
        turns.check_meant(fight.turn_id, self.turn)
        if not fight.is_up(combatant):
            raise Refusal(f"It is not {combatant.sheet.name}'s turn.")
        return combatant


class EndTurn(TurnAction):
    """Pass, or skip someone. Naming them means that two taps at once end one turn only.

    In a fight by sides, the GM can end it for the `whole_side`.
    """

    right = Right.PLAYER

    action: Literal["end_turn"] = "end_turn"
    whole_side: bool = False
    mode: Mode = "public"  # for the GM: who sees the rolls for the next round's order

    def run(self, table: Table) -> Entry:
        fight = self.under_way(table)
        combatant = self.up_now(table, fight)
        round_number, _ = fight.now
        whose = turns.whose(table, fight, combatant)
        if fight.is_by_sides and self.whole_side:
            table.roster.require(table.me.id, Right.REFEREE)
            whose = turns.side_of(combatant).capitalize()
        if fight.is_by_sides and not self.whole_side:
            worn_off = fight.end_part(combatant, round_number, combatant)
        else:
            worn_off = fight.end_turn(round_number, combatant)
        text = ". ".join([f"{turns.possessive(whose)} turn ends", *worn_off])
        table.mode = self.mode if table.is_referee else "public"
        if lines := turns.next_round(table, fight, round_number):
            return telling.told(table, [("", {"title": text, "lines": lines})])
        return note(f"{text}.")


class RollRound(FightAction):
    """Roll for the order of a round that began with no roll, as when its last foe fled."""

    action: Literal["roll_round"] = "roll_round"
    mode: Mode = "public"

    def run(self, table: Table) -> Entry:
        table.mode = self.mode
        if not (rolled := ranking.for_new_round(table, self.under_way(table))):
            return note("The order of this round is settled.", quiet=True)
        heading, *lines = rolled
        return telling.told(table, [("", {"title": heading["text"], "lines": lines})])


class PlayFoes(TurnAction):
    """From this NPC on, have each attack its suggested target, until a character is up.

    It stops once 20 have gone, or 10 in a fight of over 100. Send it again for the rest.
    """

    action: Literal["play_foes"] = "play_foes"
    mode: Mode = "public"

    def run(self, table: Table) -> Entry:
        fight = self.under_way(table)
        self.up_now(table, fight)
        table.mode = self.mode
        round_number, _ = fight.now
        reports: dict[str, Report] = {}
        played, at_once = 0, FOES_AT_ONCE if len(fight.seen) <= CROWD else FOES_AT_ONCE // 2
        while (up := turns.first_npc_up(fight)) and up.sheet.ref not in reports:
            if not fight.rules.tactic or not (target := fight.across(up)):
                break
            if played >= at_once:
                *_, last = reports.values()
                last["lines"].append({"text": "More foes are still to go"})
                break
            helpers = helpers_of(fight, up, target)
            if not (report := strike(table, fight, up, helpers, target)):
                break
            reports[up.sheet.ref], played = report, played + 1 + len(helpers)
            if fight.rules.each_round and fight.now[0] > round_number:
                break  # for everyone to see the new order
        if not reports:
            raise Refusal("There is no foe's turn to play.")
        first = table.world.sheet(next(iter(reports)))
        return telling.told(table, list(reports.items())).saying(voice=first.name)


def helpers_of(fight: Fight, attacker: Combatant, target: Combatant) -> list[Combatant]:
    """All who share the attacker's turn and target join in, if the game has a way for that."""
    gang = targets.ganging_up(fight, target) if fight.rules.together else []
    return [each for each in gang if each.id != attacker.id]


def strike(
    table: Table, fight: Fight, attacker: Combatant, helpers: list[Combatant], target: Combatant
) -> Report | None:
    tactic, together = fight.rules.tactic, fight.rules.together
    assert tactic is not None

    def act() -> Report:
        if not (together and helpers):
            return tactic(attacker.sheet, table.world)(target.sheet)()
        for each in helpers:
            fight.use_turn(each)
        return together([each.sheet for each in (attacker, *helpers)], target.sheet, table.world)()

    return turns.take(table, attacker.sheet, act)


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
        by_ref = {each.sheet.ref: each.sheet for each in fight.fought}  # one may have come back
        party = [sheet for ref, sheet in by_ref.items() if table.world.character_of(ref)]
        foes = [each.sheet for each in fight.fought if each.is_npc and each.side != PARTY]
        faced = [*foes, *(each.sheet for each in fight.beaten_and_hidden if each.side != PARTY)]
        earned = fight.rules.reward(party, faced) if self.reward and fight.rules.reward else ""
        against = f" against {', '.join(foe.name for foe in foes)}" if foes else ""
        when = f" in round {fight.round_told}" if fight.has_turns else ""
        parts = [
            f"The {fight.rules.called}{against} ends{when}",
            verdict(table, fight),
            earned,
        ]
        text = ". ".join(filter(None, parts)) + "."
        title = f"The {fight.rules.called} is over"
        return Entry(Heading(title=title, text=text, recap=text))
