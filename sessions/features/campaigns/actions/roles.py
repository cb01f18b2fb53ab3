"""Who does what in a campaign, and whether it is still played."""

from typing import Literal

from rules.errors import Refusal
from sessions.features.campaigns.actions.owning import OwnersAction
from sessions.features.campaigns.seating import give_campaign, non_owner, set_role
from sessions.features.characters import placement
from sessions.state.table import Table
from sessions.state.topics import SEATS
from sessions.writing.action import Entry, Id, note
from sessions.writing.resuming import call_off_all
from sheets.models import Character

BECOMES = {"player": "is now a player", "gm": "is now a co-GM", "spectator": "is now watching"}


class SetRole(OwnersAction):
    """Make someone a co-GM, a player or a spectator, whose characters then become spares."""

    undoable = False

    action: Literal["set_role"] = "set_role"
    player: Id
    role: Literal["player", "gm", "spectator"]

    def run(self, table: Table) -> Entry:
        member = non_owner(table, self.player)
        set_role(table, member.id, self.role)
        text, touches = f"{member.name} {BECOMES[self.role]}.", [SEATS]
        if self.role == "spectator":
            for character in placement.in_play(table, member.id):
                character.status = Character.Status.SPARE
            waiting = table.campaign.pending.filter(actor=member.id)
            if waiting.filter(script__mode="public").exists():
                text += " What they were about to roll is called off."
            touches += call_off_all(table, member.id)
        return note(text, *touches)


class PassCampaign(OwnersAction):
    """Make someone else the campaign's owner. You stay as a player."""

    undoable = False
    works_archived = True

    action: Literal["pass_campaign"] = "pass_campaign"
    player: Id

    def run(self, table: Table) -> Entry:
        heir = non_owner(table, self.player)
        if table.campaign.seats.filter(player=heir.id, link__isnull=False).exists():
            raise Refusal(f"{heir.name} has not claimed their seat yet.")
        give_campaign(table, heir.id)
        return note(f"{table.me.name} passes the campaign on to {heir.name}.", SEATS)


class ArchiveCampaign(OwnersAction):
    """Put the campaign away, where it can be read but not changed, or bring it back."""

    works_archived = True

    action: Literal["archive_campaign"] = "archive_campaign"
    archived: bool = True

    def run(self, table: Table) -> Entry:
        if table.campaign.is_shelf:
            raise Refusal("Your own characters' shelf can't be archived.")
        table.campaign.is_archived = self.archived
        table.campaign.save(update_fields=["is_archived"])
        return note(f"The campaign is {'archived' if self.archived else 'back'}.", SEATS)
