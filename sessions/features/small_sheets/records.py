from collections.abc import Iterator

from rules.fields import Values
from rules.game import NAME
from sessions.files import shapes
from sessions.files.records import Flat, Number, Record
from sessions.files.sides import Export, Import
from sessions.models.small_sheets import KEEPER, NEW_STASH
from sheets import nesting


class SheetLine(Record):
    line = "sheet"
    most = 200
    carries = ("SmallSheet",)

    id: Number
    is_stash: bool
    player: Number | None
    values: Flat

    @classmethod
    def export(cls, out: Export) -> Iterator[Values]:
        for each in out.table.small_sheets():
            if each.is_stash and each.values == NEW_STASH:  # every campaign starts with that
                continue
            yield {
                "id": out.numbers.add(each.kind, each.pk),
                "is_stash": each.is_stash,
                "player": out.numbers.get("player", out.table.keeper_of(each)),
                "values": out.numbers.values(nesting.without(each.values, [KEEPER]), out.picture),
            }

    def store(self, into: Import) -> None:
        sheets = into.campaign.small_sheets
        small = sheets.get(is_stash=True) if self.is_stash else sheets.create()
        small.values = into.numbers.values(nesting.without(self.values, [KEEPER]), into.digest)
        NAME.clean(small.values.get(NAME.id, ""))
        shapes.check_npc(small.game, small.values)
        for key, value in small.values.items():
            field = small.game.field_or_none(key)
            if field and type(value) is not type(field.default):
                raise field.refusal("holds the wrong kind of value")
        small.put(KEEPER, self.player and into.numbers.need("player", self.player))
        small.save()
        into.numbers.add(small.kind, self.id, small.pk)
