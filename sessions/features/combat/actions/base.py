from typing import ClassVar

from rules.combat.fight import Fight
from rules.errors import Refusal
from rules.turns.combatant import Combatant
from sessions.features.combat.finding import combatant_in, fight_at
from sessions.state.roster import Right
from sessions.state.table import Table
from sessions.writing.action import Action, Id


class FightAction(Action):
    right: ClassVar[Right | None] = Right.REFEREE

    fight: Id | None = None  # the one at the table, unless another is named

    def find(self, table: Table) -> Fight:
        return fight_at(table, self.fight)

    def under_way(self, table: Table) -> Fight:
        if not (fight := self.find(table)).is_on:
            raise Refusal("The fight has not begun.")
        return fight


class CombatantAction(FightAction):
    combatant: str

    def who(self, table: Table, fight: Fight) -> Combatant:
        return combatant_in(table, fight, self.combatant)
