"""The GM's own people and monsters."""

from typing import Literal

from pydantic import PrivateAttr

from rules.combat.rules import Reading
from rules.errors import Refusal
from sessions.features.combat.foes import keep_within
from sessions.features.desk import npc_form, pasting
from sessions.features.desk.fights import update_copies
from sessions.features.pictures.likeness import new_look
from sessions.models import Npc
from sessions.state import prep
from sessions.state.limits import check_room_for
from sessions.state.table import Table
from sessions.state.visibility import LOOK
from sessions.writing.action import Action, Choices, Entry, Id, private_note
from sessions.writing.rewriting import Rewrite


@check_room_for.register
def _(npc: Npc, table: Table) -> None:
    if len({*prep.npcs(table), npc}) > prep.MAX_NPCS:
        raise Refusal(f"You can keep {prep.MAX_NPCS} NPCs in a campaign.")


class NewNpc(Action):
    """Keep an NPC. `foe` is a row of the game's chart to start from; with none, it is a person."""

    action: Literal["new_npc"] = "new_npc"
    name: str
    foe: str = ""

    def run(self, table: Table) -> Entry:
        prep.require(table)
        chart = {foe.id: foe.values for foe in table.game.combat.foes} if table.game.combat else {}
        if self.foe and self.foe not in chart:
            raise Refusal(f"Start from one of: {', '.join(chart) or 'nothing'}.", "foe")
        name = table.game.foe_fields["name"].clean(self.name)
        look = new_look(table, is_person=not self.foe)
        npc = table.store.track(table.campaign.npcs.create(author_id=table.me.id))
        check_room_for(npc, table)
        # A person has the weakest row's numbers, in case it comes to blows.
        npc.values |= chart.get(self.foe) or next(iter(chart.values()), {})
        npc.values |= {"name": name, LOOK: look}
        return private_note(table, f"{name} is kept.", npc=npc.pk)


class PasteNpcs(Action):
    """Keep each monster of a bestiary's text that can be read. The answer names those left out."""

    is_slow = True

    action: Literal["paste_npcs"] = "paste_npcs"
    text: str
    _game_id: str = PrivateAttr("")
    _found: list[Reading] = PrivateAttr()

    def prepare(self, table: Table) -> None:
        prep.require(table)
        self._game_id, self._found = table.game.id, pasting.read(table, self.text)

    def run(self, table: Table) -> Entry:
        prep.require(table)
        if self._game_id != table.game.id:  # it has just been changed
            self.prepare(table)
        found = pasting.checked(table, self._found)
        if not (read := [each for each in found if not each.problem]):
            raise Refusal(f"{found[0].name} is left out. {found[0].problem}", "text")
        npcs = [Npc(campaign=table.campaign, author_id=table.me.id) for _ in read]
        for each, npc in zip(read, Npc.objects.bulk_create(npcs), strict=True):
            table.store.track(npc)
            npc.values |= each.values | {prep.ABOUT.id: each.notes, LOOK: new_look(table)}
        left_out = [{"name": each.name, "problem": each.problem} for each in found if each.problem]
        who = f"{len(read)} foes are" if read[1:] else f"{read[0].name} is"
        # Unlike the desk's other receipts it is in the GM's log, where it has an Undo.
        receipt = private_note(table, f"{who} kept.", left_out=left_out)
        return receipt._replace(quiet=False).saying(hushed=True)


class EditNpc(Rewrite):
    """Change some of an NPC's values. Its copies in prepared fights follow, until those begin."""

    action: Literal["edit_npc"] = "edit_npc"
    npc: Id
    choices: Choices = {}
    about: str | None = None

    def run(self, table: Table) -> Entry:
        sheet = prep.npc_sheet(table, self.npc)
        before = sheet.own_values()
        npc_form.write(table.game, sheet, self.choices)
        keep_within(table, sheet, ())
        update_copies(table, sheet, before)
        if self.about is not None:
            self.check_unchanged(sheet[prep.ABOUT.id] or "")
            sheet[prep.ABOUT.id] = prep.ABOUT.clean(self.about)
        return private_note(table, f"{sheet.name} is changed.")


class DeleteNpc(Action):
    action: Literal["delete_npc"] = "delete_npc"
    npc: Id

    def run(self, table: Table) -> Entry:
        sheet = prep.npc_sheet(table, self.npc)
        entry = private_note(table, f"{sheet.name} is deleted.")
        sheet.values.clear()
        return entry
