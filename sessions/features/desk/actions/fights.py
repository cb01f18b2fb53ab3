"""Preparing fights, and starting them."""

from typing import Literal

from pydantic import Field

from rules.chat import Mode
from rules.errors import Refusal
from rules.fields import Text
from rules.turns.combatant import FOES
from sessions.features.combat import joining
from sessions.features.combat.lifecycle import begin
from sessions.features.desk.fights import prepared, with_party
from sessions.models import FightRecord
from sessions.state import prep
from sessions.state.limits import check_room_for
from sessions.state.roster import Right
from sessions.state.table import Table
from sessions.writing.action import Action, Entry, Id, private_note

TITLE = Text("title", "The fight's name", required=True)


@check_room_for.register
def _(record: FightRecord, table: Table) -> None:
    if "preparer" in record.values and len({*prep.fights(table), record}) > prep.MAX_FIGHTS:
        raise Refusal(f"You can prepare {prep.MAX_FIGHTS} fights in a campaign.")


class PrepareFight(Action):
    """Keep a fight for later, where the players don't see it."""

    action: Literal["prepare_fight"] = "prepare_fight"
    title: str

    def run(self, table: Table) -> Entry:
        prep.require(table)
        if not prep.has_foes(table.game):
            raise Refusal("This game has no foes to prepare.")
        title = TITLE.clean(self.title)
        record = table.campaign.fights.create()
        values = {"state": "setup", "title": title, "preparer": table.me.id}
        table.store.track(record).values |= values
        check_room_for(record, table)
        return private_note(table, f"{title} is prepared.", fight=record.pk)


class StockFight(Action):
    """Add foes to a prepared fight. `foe` is a row of the game's chart, or "npc:ID"."""

    action: Literal["stock_fight"] = "stock_fight"
    fight: Id
    foe: str
    count: int = Field(1, ge=1, le=50)
    hidden: bool = False
    veiled: bool = False

    def run(self, table: Table) -> Entry:
        fight = prepared(table, self.fight)
        place = {"side": FOES, "hidden": self.hidden, "veiled": self.veiled}
        values = joining.foe_values(table, fight, self.foe)
        joining.add_npcs(table, fight, values, self.count, place)
        return private_note(table, "The foes are added.")


class DropPrepared(Action):
    """Take one foe out of a prepared fight or, with none named, drop the whole fight."""

    action: Literal["drop_prepared"] = "drop_prepared"
    fight: Id
    combatant: str = ""

    def run(self, table: Table) -> Entry:
        fight = prepared(table, self.fight)
        if self.combatant:
            fight.record["order"] = [each for each in fight.order if each != self.combatant]
        else:
            fight.record.values.clear()
        return private_note(table, "It is dropped.")


class StartPrepared(Action):
    """Begin a prepared fight, with the party as it is now."""

    right = Right.REFEREE

    action: Literal["start_prepared"] = "start_prepared"
    fight: Id
    mode: Mode = "public"

    def run(self, table: Table) -> Entry:
        return begin(table, with_party(table, prepared(table, self.fight)), self.mode)
