from collections.abc import Iterator
from typing import Literal

from django.db import transaction
from pydantic import Field
from typing_extensions import TypedDict

from accounts.models import Player
from rules.errors import Refusal
from rules.fields import Text, Values
from sessions.features.campaigns.actions.seats import MAX_SEATS
from sessions.features.desk import notes
from sessions.files.records import Name, Number, Record, Short
from sessions.files.sides import Export, Import
from sessions.log.facts import Colour
from sessions.models import Seat
from sessions.state.roster import Member
from sheets import nesting

PLAYER_NAME = Text("name", "A player's name", required=True, longest=40)


class SavedRoll(TypedDict):
    name: Short
    text: Short


class PlayerLine(Record):
    line = "player"
    most = 500
    needs = ("campaign",)
    carries = ("Seat",)

    id: Number
    name: str
    colour: Colour
    role: Literal["player", "gm", "spectator"] | None  # none for an author who has left
    rolls: list[SavedRoll] = Field(max_length=50)
    preferences: dict[Name, bool | Short] = Field(max_length=50)

    @classmethod
    def export(cls, out: Export) -> Iterator[Values]:
        table, me, roster = out.table, out.table.me.id, out.table.roster
        for member in roster.members.values():
            # The importer will own the campaign, so a GM by ownership goes on as a co-GM.
            was_gm = member.id == out.campaign.owner_id != me and not table.audience.rotates
            role = Seat.Role.GM if was_gm else roster.roles[member.id]
            yield player(out, member, role, table.preferences(me) if member.id == me else {})
        gone = notes.readable(table).exclude(author__in=list(roster.members)).order_by("pk")
        for author, name in dict.fromkeys(gone.values_list("author", "author__name")):
            yield player(out, Member(author, name, 0), None, {})

    @transaction.atomic
    def store(self, into: Import) -> None:
        stand_in = Player.objects.create(name=PLAYER_NAME.clean(self.name), is_active=False)
        is_importer = self.id == into.exporter
        into.numbers.add("player", self.id, (into.importer if is_importer else stand_in).pk)
        seat = into.campaign.seats.create(
            player=stand_in,
            colour=self.colour,
            role=self.role or Seat.Role.PLAYER,
            preferences={**self.preferences, "rolls": self.rolls},
        )
        if is_importer and self.role in (None, Seat.Role.SPECTATOR):
            raise Refusal("The exporter must be a player.")
        if is_importer:
            into.own_seat = seat
        if self.role is None:
            into.unseated.append(stand_in)
        if len(into.numbers.ids["player"]) - len(into.unseated) > MAX_SEATS:
            raise Refusal(f"A table seats {MAX_SEATS}.")


def player(out: Export, member: Member, role: str | None, preferences: Values) -> Values:
    return {
        "id": out.numbers.add("player", member.id),
        "name": member.name,
        "colour": member.colour,
        "role": role,
        "rolls": preferences.get("rolls", []),
        "preferences": nesting.without(preferences, ["rolls"]),
    }
