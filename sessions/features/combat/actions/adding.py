"""Joining a fight, before it begins or late."""

from typing import Literal

from pydantic import Field

from rules.chat import Mode
from rules.combat.fight import Fight
from rules.errors import Refusal
from rules.fields import clean_all, maximum_key
from rules.fields.base import check_known
from rules.sheet import Sheet
from rules.turns.combatant import Combatant
from sessions.features.characters import placement
from sessions.features.combat import joining, ranking
from sessions.features.combat.actions.base import FightAction
from sessions.features.combat.foes import keep_within
from sessions.features.combat.lifecycle import set_up
from sessions.features.combat.visibility import unless_unseen
from sessions.state.keys import FIGHT
from sessions.state.roster import Right
from sessions.state.table import Table
from sessions.writing import telling
from sessions.writing.action import Action, Choices, Entry, Id, note
from sheets.models import Character


class AddFoes(FightAction):
    """Add NPCs: `foe` is a row of the game's chart, or "character:ID" for copies of a sheet.

    `choices` overrides its values, such as `name`. A `hidden` one is unknown to the players, a
    `veiled` one keeps its stats from them, and an `open` one shows them its health.
    """

    action: Literal["add_foes"] = "add_foes"
    foe: str
    count: int = Field(1, ge=1, le=50)
    choices: Choices = {}
    side: Literal["foes", "party"] = "foes"
    hidden: bool = False
    veiled: bool = False
    open: bool = False
    mode: Mode = "public"

    def run(self, table: Table) -> Entry:
        fight = self.find(table)
        fields = table.game.foe_fields
        given = {key: value for key, value in self.choices.items() if value != ""}
        check_known(list(fields.values()), given)
        own = clean_all([fields[key] for key in given], given)
        values = joining.foe_values(table, fight, self.foe) | own
        health, maximum = fight.rules.health, maximum_key(fight.rules.health)
        if most := own.get(maximum):
            values[health] = own.get(health, most)
        elif health in own:
            values[maximum] = max(own[health], table.game.npc(values)[maximum])
        place = self.model_dump(include={"side", "hidden", "veiled", "open"})
        newcomers = joining.add_npcs(table, fight, values, self.count, place)
        for each in newcomers:
            keep_within(table, each.sheet, own)
        return joined(table, fight, newcomers, self.mode)


class BringFoes(AddFoes):
    """As `add_foes`, but if there is no fight, one is first set up."""

    action: Literal["bring_foes"] = "bring_foes"  # type: ignore[assignment]

    def run(self, table: Table) -> Entry:
        if not table.state[FIGHT]:
            set_up(table, table.world.party())
        return super().run(table)


class JoinFight(FightAction):
    """Bring in a `character`, or the `sheet` of a hireling."""

    right = Right.PLAYER

    action: Literal["join_fight"] = "join_fight"
    character: Id | None = None
    sheet: Id | None = None
    mode: Mode = "public"

    def run(self, table: Table) -> Entry:
        fight = self.find(table)
        character = table.holder(self.character, self.sheet)
        if not table.is_referee and joining.is_down(
            fight, table.world.play_as(character.ref).actor
        ):
            raise Refusal(f"{character} is down. Only the {table.gm_title} can bring them in.")
        if character.ref not in [sheet.ref for sheet in joining.eligible(table, fight)]:
            raise Refusal(f"{character} is not in play, or not finished.")
        if not (newcomers := joining.add_character(table, fight, character.sheet)):
            raise Refusal(f"{character} has nobody left to bring in.")
        return joined(table, fight, newcomers, self.mode)


def joined(table: Table, fight: Fight, newcomers: list[Combatant], mode: Mode) -> Entry:
    table.mode = mode  # for their initiative
    names = ", ".join(each.sheet.name for each in newcomers)
    title = f"{names} {'joins' if len(newcomers) == 1 else 'join'} the {fight.rules.called}"
    lines = ranking.for_latecomers(table, fight, newcomers)
    entry = (
        telling.told(table, [("", {"title": title, "lines": lines})])
        if lines
        else note(f"{title}.")
    )
    return unless_unseen(table, fight, entry, *newcomers)


class SwitchCharacter(Action):
    """Put a spare in a character's place, in the fight too. One who is down is retired."""

    action: Literal["switch_character"] = "switch_character"
    character: Id
    spare: Id

    def run(self, table: Table) -> Entry:
        old = table.controlled(self.character)
        new = table.controlled(self.spare)
        if new.status != Character.Status.SPARE or new.game.making.due(new.sheet):
            raise Refusal(f"{new} is not a finished spare.")
        fight, rules = table.world.current_fight, old.game.combat
        combatant = fight.of(old.sheet) if fight else None
        is_down = rules and not rules.units and rules.is_down(old.sheet)
        old.status = Character.Status.RETIRED if is_down else Character.Status.SPARE
        placement.play(table, new)
        if fight and combatant and not fight.of(new.sheet):
            combatant.place.update({"ref": new.ref, "out": "", "conditions": []})
        stand_in(table.world.shared, old.ref, new.ref)
        text = f"{new} takes {old}'s place."
        retired = f" {old} is retired." if is_down else ""
        return note(text + retired, character=new.pk).saying(recap=text)


def stand_in(shared: Sheet, old: str, new: str) -> None:
    """Wherever the table's own sheet has one of them, such as aboard in a chase."""
    for key, value in shared.own_values().items():
        if value == old:
            shared[key] = new
        elif isinstance(value, list) and old in value and new not in value:
            shared[key] = [new if each == old else each for each in value]
