"""Changing one combatant by hand. Whatever the rules work out, people can overrule."""

from typing import Literal

from pydantic import Field as Bounds

from rules.errors import Refusal
from rules.fields import Text, clean_all
from rules.turns.combatant import FOES
from sessions.features.combat import turns
from sessions.features.combat.actions.base import CombatantAction
from sessions.features.combat.foes import SWITCHES, editable_fields, keep_within
from sessions.features.combat.joining import unhide
from sessions.features.combat.visibility import behind_screen, unless_unseen
from sessions.state.roster import Right
from sessions.state.table import Table
from sessions.writing.action import Choices, Entry, note

CONDITION = Text("text", "A condition", required=True, longest=40)
MAX_CONDITIONS = 20


class EditFoe(CombatantAction):
    """Set some of an NPC's values, or its switches `hidden`, `veiled` and `open`."""

    action: Literal["edit_foe"] = "edit_foe"
    choices: Choices = {}

    def run(self, table: Table) -> Entry:
        fight = self.find(table)
        foe = self.who(table, fight)
        if not foe.is_npc:
            raise Refusal("A character's numbers are changed on their sheet.")
        fields = [f for f in (*editable_fields(table, foe), *SWITCHES) if f.id in self.choices]
        chosen = clean_all(fields, self.choices)
        was_hidden = foe.is_hidden
        told = []
        changed = {key for key, value in chosen.items() if value != foe.sheet[key]}
        if was_hidden and chosen.get("hidden") is False:
            unhide(fight, foe)
        elif chosen.get("hidden") and not fight.is_able(foe):
            fight.note_meeting()
        for field in fields:
            sheet = foe.place if field in SWITCHES else foe.sheet
            before = sheet[field.id] if field in SWITCHES else field.default
            if before != chosen[field.id]:
                after = "worked out" if chosen[field.id] is None else field.show(chosen[field.id])
                told.append(f"{field.label} {field.show(before)} → {after}")
                sheet[field.id] = chosen[field.id]
        fight.rules.tailor(foe.sheet)
        keep_within(table, foe.sheet, changed)
        if was_hidden and not foe.is_hidden:
            return unless_unseen(table, fight, note(f"{foe.sheet.name} appears!"))
        return behind_screen(
            table, note(f"{foe.sheet.name}: {', '.join(told)}.", quiet=not told), fight
        )


class AdjustCombatant(CombatantAction):
    """Move a combatant's health by a step."""

    right = Right.PLAYER
    edits = True

    action: Literal["adjust_combatant"] = "adjust_combatant"
    by: int = Bounds(ge=-9999, le=9999)

    def run(self, table: Table) -> Entry:
        fight = self.find(table)
        combatant = self.who(table, fight)
        if not (health := fight.rules.health):
            raise Refusal("This game has no counter for health.")
        before = combatant.sheet[health]
        moved = combatant.sheet.step(health, self.by)
        entry = note(f"{combatant.sheet.name}: {before} → {before + moved}.", quiet=not moved)
        return behind_screen(table, entry, fight) if combatant.is_npc else entry


class ShiftCombatant(CombatantAction):
    """Move someone earlier (a negative step) or later in the order."""

    action: Literal["shift_combatant"] = "shift_combatant"
    by: int = Bounds(ge=-200, le=200)

    def run(self, table: Table) -> Entry:
        fight = self.find(table)
        if not fight.has_turns:
            raise Refusal(f"In this game, a {fight.rules.called} has no order.")
        fight.shift(combatant := self.who(table, fight), self.by)
        whose = turns.whose(table, fight, combatant)
        as_one = fight.is_by_sides and combatant.side == FOES
        acts = "The foes now act" if as_one else f"{whose} now acts"
        text = f"{acts} {'earlier' if self.by < 0 else 'later'}."
        # Not told to players, since a step past a hidden foe would seem to change nothing.
        return behind_screen(table, note(text), fight)


class RemoveCombatant(CombatantAction):
    action: Literal["remove_combatant"] = "remove_combatant"

    def run(self, table: Table) -> Entry:
        fight = self.find(table)
        fight.remove(combatant := self.who(table, fight))
        return unless_unseen(table, fight, note(f"{combatant.sheet.name} is out of it."), combatant)


class Withdraw(CombatantAction):
    """Surrender, be counted as fled or beaten or, with no `how`, come back in."""

    right = Right.PLAYER

    action: Literal["withdraw"] = "withdraw"
    how: Literal["surrendered", "fled", "beaten", ""]
    whole_side: bool = False  # where sides are warbands

    def run(self, table: Table) -> Entry:
        fight = self.under_way(table)
        combatant = self.who(table, fight)
        as_one = self.whole_side and bool(fight.rules.units)
        name = turns.whose(table, fight, combatant) if as_one else combatant.sheet.name
        fight.settle()
        for each in fight.combatants if as_one else [combatant]:
            if each.side == combatant.side:
                each.place["out"] = self.how
        fight.settle()
        return unless_unseen(table, fight, note(f"{name} {combatant.standing}."), combatant)


class SetCondition(CombatantAction):
    """Put a condition on someone for so many of their `turns` (0 has no end), or lift it."""

    right = Right.PLAYER

    action: Literal["set_condition"] = "set_condition"
    text: str
    turns: int = Bounds(0, ge=0, le=999)
    lift: bool = False

    def run(self, table: Table) -> Entry:
        fight = self.find(table)
        text = CONDITION.clean(self.text)
        combatant = self.who(table, fight)
        others = [each for each in combatant.place["conditions"] if each["text"] != text]
        if len(others) >= MAX_CONDITIONS and not self.lift:
            raise Refusal(f"Nobody can have more than {MAX_CONDITIONS} conditions.", "text")
        added = [] if self.lift else [{"text": text, "turns": self.turns}]
        combatant.place["conditions"] = [*others, *added]
        told = f"{combatant.sheet.name}: {'no longer ' * self.lift}{text}."
        return unless_unseen(table, fight, note(told), combatant)
