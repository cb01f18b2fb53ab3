"""Looking after characters: who is in play, where they are, whose they are, and who may look."""

from typing import Literal

from django.db.models import QuerySet

from accounts.tokens import new_token
from rules.errors import Refusal
from sessions.errors import NotAllowed
from sessions.features.characters import history, placement
from sessions.state.roster import Right
from sessions.state.table import Table
from sessions.writing.action import Action, Entry, Id, note, private_note
from sheets.models import Character


class PlayCharacter(Action):
    """Put a character into play: beside their player's others, or `instead` of them."""

    action: Literal["play_character"] = "play_character"
    character: Id
    instead: bool = False

    def run(self, table: Table) -> Entry:
        character = table.controlled(self.character)
        own = placement.in_play(table, character.owner_id) if self.instead else []
        leaving = [each for each in own if each != character]
        for other in leaving:
            other.status = Character.Status.SPARE
        placement.play(table, character)
        instead = f", in place of {', '.join(map(str, leaving))}" if leaving else ""
        return note(f"{character} joins the party{instead}.", character=character.pk)


class SetAside(Action):
    """Make a character a spare, retire them, or put them in the bin."""

    action: Literal["set_aside"] = "set_aside"
    character: Id
    status: Literal["spare", "retired", "binned"]

    def run(self, table: Table) -> Entry:
        character = table.controlled(self.character)
        character.status = self.status
        now = {"spare": "a spare", "retired": "retired", "binned": "in the bin"}[self.status]
        return note(f"{character} is now {now}.")


class RestoreCharacter(Action):
    """Fetch a character back from the bin or from retirement."""

    action: Literal["restore_character"] = "restore_character"
    character: Id

    def run(self, table: Table) -> Entry:
        character = table.controlled(self.character)
        if character.is_active:
            raise Refusal(f"{character} is back already.")
        character.status = placement.arriving(table.campaign, character.owner_id)
        return note(f"{character} is back.", character=character.pk)


class DeleteCharacter(Action):
    """Delete one of your binned characters for good, with their history."""

    action: Literal["delete_character"] = "delete_character"
    character: Id

    def run(self, table: Table) -> Entry:
        character = owned(table, self.character)
        if character.status != Character.Status.BINNED:
            raise Refusal(f"Put {character} in the bin first.")
        history.forget(character, QuerySet.delete)
        Character.objects.filter(pk=character.pk).delete()
        return note(f"{character} is deleted.", character.ref, quiet=True)


class BringCharacter(Action):
    """Bring a character of the same game from your shelf."""

    undoable = False

    action: Literal["bring_character"] = "bring_character"
    character: Id

    def run(self, table: Table) -> Entry:
        character = placement.bring(table, self.character)
        text = f"{table.me.name} brings {character} to the table."
        return note(text, character.ref, character=character.pk)


class TakeAway(Action):
    """Move a character out of the campaign, to their player's shelf."""

    undoable = False
    works_archived = True

    action: Literal["take_away"] = "take_away"
    character: Id

    def run(self, table: Table) -> Entry:
        character = table.controlled(self.character)
        if table.campaign.is_shelf:
            raise Refusal(f"{character} is in no campaign.")
        placement.shelve(table, table.placed().filter(pk=character.pk))
        return note(f"{table.me.name} takes {character} out of the campaign.", character.ref)


class ShareCharacter(Action):
    """Make a read-only link to your character, or revoke it.

    Either ends any earlier link, unless you say to `keep` one that there is.
    """

    right = None  # so that a link can be revoked whatever becomes of its owner or the campaign
    works_archived = True
    action: Literal["share_character"] = "share_character"
    character: Id
    shared: bool
    keep: bool = False

    def run(self, table: Table) -> Entry:
        character = owned(table, self.character)
        if self.shared:
            table.roster.require(table.me.id, Right.PLAYER)
        kept = character.link if self.keep else None
        character.link = (kept or new_token()) if self.shared else None
        character.save(update_fields=["link"])
        link = character.link_path if self.shared else None
        return private_note(table, "The link is changed.", link=link)


def owned(table: Table, character_id: int) -> Character:
    if (character := table.character(character_id)).owner_id != table.me.id:
        raise NotAllowed(f"Only {character}'s player can do that.")
    return character
