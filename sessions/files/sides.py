"""What the records of one file share as it is written, or read."""

from collections import defaultdict
from typing import Any

from django.db.models import Model

from accounts.models import Player
from rules.game import Game
from rules.games import for_players
from sessions.files.numbering import Numbering
from sessions.models import Campaign, Seat
from sessions.plumbing.database import taking_turns
from sessions.plumbing.sql import insert
from sessions.state.table import Table
from sheets.models.pictures import Picture, digest_of

AT_ONCE = 30_000  # characters in one transaction, which another table's roll may have to wait for


class Rows:
    """Many of one model, stored a few at a time."""

    def __init__(self) -> None:
        self.waiting: list[Model] = []
        self.size = 0

    def add(self, row: Model, size: int) -> None:
        self.waiting.append(row)
        self.size += size
        if self.size > AT_ONCE:
            self.flush()

    def flush(self) -> None:
        with taking_turns():
            insert(self.waiting)
        self.waiting, self.size = [], 0


class Export:
    def __init__(self, table: Table) -> None:
        self.table, self.campaign, self.numbers = table, table.campaign, Numbering()
        self.game = table.game if table.is_gm else for_players(table.game)
        self.unwritten: list[str] = []  # pictures that have a number, but no line yet
        self.made: dict[str, Picture] = {}  # for this file alone

    def picture(self, digest: str) -> Any:
        if self.numbers.get("picture", digest) is None:
            self.numbers.add("picture", digest)
            self.unwritten.append(digest)
        return self.numbers.get("picture", digest)

    def new_picture(self, webp: bytes) -> Any:
        digest = digest_of(webp)
        self.made[digest] = Picture(digest=digest, webp=webp)
        return self.picture(digest)


class Import:
    """A stand-in holds every seat until the end."""

    def __init__(self, campaign: Campaign, is_trusted: bool) -> None:
        self.is_trusted = is_trusted  # and so held to no limit that an export can pass
        self.campaign, self.importer, self.numbers = campaign, campaign.owner, Numbering()
        self.exporter = 0  # their number in the file
        self.own_seat: Seat | None = None
        self.unseated: list[Player] = []
        self.last_seq = 0
        self.line_length = 0  # of the record that is being stored
        self.rows: defaultdict[type[Model], Rows] = defaultdict(Rows)

    @property
    def game(self) -> Game:
        assert self.campaign.game is not None
        return self.campaign.game

    def digest(self, number: object) -> Any:
        return self.numbers.need("picture", str(number))

    def add(self, row: Model) -> None:
        """One of very many, which nothing names."""
        self.rows[type(row)].add(row, self.line_length)
