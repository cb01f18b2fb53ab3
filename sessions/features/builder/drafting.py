"""A campaign's draft: reading it, changing it, and finding out what is wrong with it."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Self
from zlib import crc32

from django.db import transaction

from accounts.models import Player
from rules import games
from rules.errors import Refusal
from rules.fields import Values
from rules.game import Game
from rules.games.homemade.checking.mistakes import Mistake, refusal
from rules.games.homemade.checking.names import numbers_of
from rules.games.homemade.definition import VERSION
from rules.games.homemade.drafts import renaming, tree
from rules.games.homemade.drafts.writing import Written
from rules.names import ident
from sessions import access
from sessions.errors import NotInCampaign
from sessions.features.builder import boxes
from sessions.features.builder.models import GameDraft
from sessions.models import Campaign
from sessions.plumbing import process_pool
from sessions.state.roster import Right

SECONDS = 15
MAX_CHARACTERS = 1_000_000
BEGUN_IN = "_begun_in"  # the id of the game that was then in play
AS_OPENED = "_as_opened"  # the draft's digest then


@dataclass(frozen=True)
class Review:
    problems: dict[str, str]  # by the name of the input at fault
    definition: Values | None  # all of the draft that works


class Drafting:
    def __init__(self, campaign: Campaign, last_seq: int = 0) -> None:
        if campaign.game is None:
            raise NotInCampaign
        self.campaign = campaign
        self.last_seq = last_seq  # when the campaign was read
        self.game = campaign.game
        self.extends = "" if self.game.is_homemade else self.game.family
        unchanged = {"version": VERSION, "name": self.game.title[:40], "extends": self.extends}
        self.saved: Values = self.game.definition or unchanged
        self.rows = GameDraft.objects.filter(campaign=campaign)

    @classmethod
    def by_owner(cls, player: Player, campaign_id: int) -> Self:
        table = access.table_for(player, campaign_id, Right.OWNER)
        return cls(table.campaign, table.roster.last_seq)

    @cached_property
    def row(self) -> GameDraft:
        """Stored from the first change on."""
        return self.rows.first() or self.new_row()

    @property
    def is_stored(self) -> bool:
        return not self.row._state.adding

    def new_row(self) -> GameDraft:
        # Each edition has handles of its own, which a form for an earlier one can't name.
        first_handle = crc32(self.game.id.encode()) * 100_000
        return GameDraft(campaign=self.campaign, parts=self.opened(self.saved, first_handle))

    def opened(self, definition: Values, first_handle: int) -> Values:
        if definition.get("extends", "") != self.extends:
            title = games.game_called(self.extends or definition["extends"]).title
            which = "This campaign takes only a file that" if self.extends else "That file"
            raise Refusal(f"{which} adds fields to {title}. Start another campaign for it.")
        parts = tree.opened(games.upgraded(definition), self.saved, first_handle)
        parts[BEGUN_IN] = self.game.id
        return parts | {AS_OPENED: digest_of(parts)}

    @property
    def is_behind(self) -> bool:
        """Whether another game has been put in play since this draft was begun."""
        return bool(self.row.parts.get(BEGUN_IN, self.game.id) != self.game.id)

    @contextmanager
    def changing(self) -> Iterator[Values]:
        with transaction.atomic():
            self.row = self.rows.select_for_update().first() or self.new_row()
            yield self.row.parts
            if len(json.dumps(self.row.parts, ensure_ascii=False)) > MAX_CHARACTERS:
                raise Refusal(f"A draft can hold {MAX_CHARACTERS:,} characters.")
            self.row.save()

    def type_in(self, typed: Mapping[str, object]) -> set[str]:
        """Returns the boxes that were left alone, because another tab had changed them."""
        if not any("." in name for name in typed):
            return set()
        with self.changing() as parts:
            return boxes.type_in(parts, typed)

    def follow_renames(self, parts: Values) -> None:
        renaming.follow_renames(parts, numbers_of(games.BUILT_IN.get(self.extends)))

    def catch_up(self) -> None:
        """With a rename whose page was left by Back, or a new formula would use stale names."""
        self.follow_renames(followed := deepcopy(self.row.parts))
        if followed != self.row.parts:
            with self.changing() as parts:
                self.follow_renames(parts)

    def start_from(self, definition: Values) -> None:
        if left := renamed_and_missing(self.saved, definition):
            definition = definition | {"field": [*definition.get("field", []), *left]}
        with self.changing() as parts:
            # With new handles, so that a form that is still open can't write into the wrong part.
            self.row.parts = self.opened(definition, tree.next_handle(parts))
            # Trying one starter after another must not push out what its owner wrote.
            if not self.row.replaced or parts.get(AS_OPENED) != digest_of(parts):
                self.row.replaced = parts

    def swap_back(self) -> None:
        with self.changing() as parts:
            if self.row.replaced:
                self.row.replaced, self.row.parts = parts, self.row.replaced

    def discard(self) -> None:
        """Unless another tab has typed in it since it was read."""
        with transaction.atomic():
            if (row := self.rows.select_for_update().first()) and row.parts == self.row.parts:
                row.delete()

    def written(self, parts: Values) -> Written:
        self.follow_renames(parts := deepcopy(parts))
        return Written(parts, keeps_removed=has_sheets(self.campaign))

    @cached_property
    def review(self) -> Review:
        written = self.written(self.row.parts)
        mistakes, definition = reviewed(json.dumps(written.raw))
        problems = {written.input_at(each.place): each.problem for each in reversed(mistakes)}
        return Review(problems, definition)

    @property
    def finished(self) -> Values:
        if self.review.problems or self.review.definition is None:
            raise Refusal("Mend the mistakes that are marked in red first.")
        return self.review.definition

    def finished_from(self, opened: Values) -> Values:
        """What a draft begun from this game would put in play. The stored draft has no part."""
        raw = self.written(self.opened(opened, first_handle=1)).raw
        mistakes, definition = reviewed(json.dumps(raw))
        if mistakes or definition is None:
            raise refusal(mistakes, raw)
        return definition

    @cached_property
    def preview(self) -> Game | None:
        return games.game_from(self.review.definition) if self.review.definition else None


def renamed_and_missing(saved: Values, definition: Values) -> list[Values]:
    """Such fields stay, as removed, or one that is added later could take another's values."""
    present = definition.get("field", [])
    ids = {ident(each.get("id") or each["name"]) for each in present}
    return [
        each | {"removed": True}
        for each in saved.get("field", [])
        if "id" in each and ident(each["id"]) not in ids
        if not any(tree.same(each, other) for other in present)
    ]


def digest_of(parts: Values) -> int:
    return crc32(json.dumps(parts | {AS_OPENED: 0}, sort_keys=True).encode())


def has_sheets(campaign: Campaign) -> bool:
    """Whether anything holds values of its game yet."""
    if any(each.exists() for each in (campaign.placements, campaign.fights, campaign.npcs)):
        return True
    small = campaign.small_sheets.all()
    return any(each.is_hireling or any("." in key for key in each.values) for each in small)


@lru_cache(maxsize=32)
def reviewed(raw: str) -> tuple[list[Mistake], Values | None]:
    return process_pool.run(SECONDS, games.review, json.loads(raw))
