"""Running a campaign: the owner's business."""

from typing import Literal

from rules.errors import Refusal
from rules.fields import Text
from sessions.features.campaigns.seating import dissolve, replace_invite
from sessions.state.roster import Right
from sessions.state.table import Table
from sessions.state.topics import SEATS
from sessions.writing.action import Action, Entry, note

CAMPAIGN_NAME = Text("name", "The campaign's name", required=True)


class OwnersAction(Action):
    right = Right.OWNER


class RenameCampaign(OwnersAction):
    action: Literal["rename_campaign"] = "rename_campaign"
    name: str

    def run(self, table: Table) -> Entry:
        table.campaign.name = CAMPAIGN_NAME.clean(self.name)
        table.campaign.save(update_fields=["name"])
        return note(f"The campaign is now called {table.campaign}.", table.campaign.ref)


class ReplaceInvite(OwnersAction):
    """Make both links, to play and to watch, stop working. Everyone who has a seat keeps it."""

    action: Literal["replace_invite"] = "replace_invite"

    def run(self, table: Table) -> Entry:
        replace_invite(table)
        return note("The invite is replaced.", SEATS, quiet=True)


class DeleteCampaign(OwnersAction):
    """Delete the campaign and its log. Players keep their characters and their notes."""

    undoable = False
    works_archived = True

    action: Literal["delete_campaign"] = "delete_campaign"

    def run(self, table: Table) -> Entry:
        if table.campaign.is_shelf:
            raise Refusal("Your own characters' shelf can't be deleted.")
        dissolve(table)
        return note(f"{table.campaign} is deleted.", SEATS)
