"""A campaign in memory as of one event, for any number of viewers. Later changes are applied."""

from collections.abc import Collection, Hashable, Sequence

from sessions.models import Change
from sessions.models.log import is_column
from sessions.state.keys import ORDER, TELLER
from sessions.state.projection import Projection
from sessions.state.refs import kind_of
from sessions.state.roster import ONLOOKER, Right, Roster
from sessions.state.store import Store, models_by_kind
from sessions.state.table import Table
from sessions.state.topics import SEATS
from sessions.state.visibility import Audience

MAX_RESULTS = 100_000  # in one projection. None is ever let go by itself
# For each projection, the keys of what must be derived again. They hold its own copies of things.
Stale = dict[Store, set[Hashable]]


class Mirror:
    def __init__(self, roster: Roster) -> None:
        self.roster, self.whole = roster, Store()
        self.whole.track(roster.campaign)
        self.projections: dict[frozenset[Right], Projection] = {}
        self.tables: dict[int, Table] = {}

    def table(self, player_id: int) -> Table:
        if player_id not in self.tables:
            member = ONLOOKER if player_id == ONLOOKER.id else self.roster.member(player_id)
            rights = self.roster.rights(player_id)
            if rights not in self.projections:
                audience = Audience(self.roster.campaign, rights)
                self.projections[rights] = Projection(self.whole, audience)
            self.tables[player_id] = Table(self.roster, member, self.projections[rights])
        return self.tables[player_id]

    def can_follow(self, changes: Sequence[Change], touched: Collection[str]) -> bool:
        """Not if rights or columns have changed, or which things there are."""
        if any(len(each.memo.results) > MAX_RESULTS for each in self.projections.values()):
            return False
        if SEATS in touched or any(kind_of(each) in models_by_kind() for each in touched):
            return False
        rights = {(self.roster.campaign.ref, key.name) for key in (TELLER, ORDER)}
        return not any(
            each.makes_thing or is_column(each.field) or (each.thing, each.field) in rights
            for each in changes
        )

    def follow(self, changes: Sequence[Change], touched: Collection[str]) -> Stale:
        """Apply what has happened."""
        for change in changes:
            if thing := self.whole.things.get(change.thing):
                for field, _, after in change.each_value():
                    thing.put(field, after)
        for topic in touched:
            self.whole.topics.pop(topic, None)
        refs = {change.thing for change in changes}
        return {each: each.refresh(refs, touched) for each in self.projections.values()}
