from collections.abc import Iterator

from rules.fields import Values
from rules.sheet import Sheet
from sessions.files import shapes
from sessions.files.records import Flat, Number, Record
from sessions.files.sides import Export, Import
from sessions.models import FightRecord
from sessions.state import prep
from sessions.state.refs import id_of
from sessions.state.table import Table
from sheets import nesting


def exportable(table: Table) -> Sheet | None:
    """The one at the table, unless it has NPCs: a player's copy would lack their numbers."""
    fight = table.world.current_fight if table.is_referee else table.world.fight
    if fight and (table.is_gm or not any(key.startswith("npc.") for key in fight.record.values)):
        return fight.record
    return None


class FightLine(Record):
    line = "fight"
    most = 2000
    needs = ("character", "npc", "sheet")
    carries = ("FightRecord",)

    id: Number
    is_prepared: bool
    values: Flat

    @classmethod
    def export(cls, out: Export) -> Iterator[Values]:
        prepared = (out.table.own(each) for each in reversed(prep.fights(out.table)))
        for each in filter(None, [exportable(out.table), *prepared]):
            yield {
                "id": out.numbers.add(FightRecord.kind, id_of(each.ref)),
                "is_prepared": "preparer" in each.values,
                "values": out.numbers.values(
                    nesting.without(each.values, ["preparer"]), out.picture
                ),
            }

    def store(self, into: Import) -> None:
        fight = into.campaign.fights.create()
        into.numbers.add(FightRecord.kind, self.id, fight.pk)
        shapes.check_fight(into.game, values := into.numbers.values(self.values, into.digest))
        fight.values = values | ({"preparer": into.importer.pk} if self.is_prepared else {})
        fight.save()
