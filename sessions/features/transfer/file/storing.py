"""Each record of a file, checked and stored. A stand-in holds every seat until the end."""

import json
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from django.db import transaction

from accounts.models import Player
from rules.errors import Refusal
from rules.fields import Text, Values, clean_all
from rules.game import SECRETS, Game
from rules.random_tables import RandomTable, version1
from rules.random_tables.coverage import check_table
from sessions.features.board.files import import_boards
from sessions.features.campaigns.actions.owning import CAMPAIGN_NAME
from sessions.features.campaigns.actions.seats import MAX_SEATS
from sessions.features.characters import placement
from sessions.features.desk import notes
from sessions.features.desk.actions.boundaries import TOPIC
from sessions.features.desk.models import Note
from sessions.features.dice.actions import random_tables
from sessions.features.pictures import uploads
from sessions.features.transfer.file import history, opening, records, shapes
from sessions.features.transfer.file.numbering import Numbering
from sessions.features.transfer.file.storing_log import LogStore, Rows
from sessions.models import Campaign, Change, Placement, Seat
from sessions.models.log import part_at
from sessions.state import house_rules
from sessions.state.refs import SHARED_PREFIX
from sheets import files
from sheets.models import Character, Edition
from sheets.pictures.process import restore

PLAYER_NAME = Text("name", "A player's name", required=True, longest=40)
LARGEST_PICTURE = 4096


class Store:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.importer, self.numbers = campaign, campaign.owner, Numbering()
        self.exporter = 0
        self.own_seat: Seat | None = None
        self.unseated: list[Player] = []
        self.entries, self.changes = LogStore(campaign, self.numbers), Rows()

    @property
    def game(self) -> Game:
        assert self.campaign.game is not None
        return self.campaign.game

    def take(self, kind: str, raw: Any, size: int) -> None:
        if kind == "entry":
            self.entries.add(records.Entry.model_validate(raw, extra="forbid"), size)
        elif kind == "board":
            self.board(raw)
        elif kind != "end":
            method, model = RECORDS[kind]
            method(self, model.model_validate(raw, extra="forbid"))

    def header(self, header: records.Header) -> None:
        campaign, self.exporter = self.campaign, header.exporter
        campaign.name = CAMPAIGN_NAME.clean(header.name)
        game = files.game_in(header.game, header.game_definition)
        campaign.game_id = Edition.objects.keep(game).id
        campaign.house_rules = clean_all(house_rules.switches(campaign), header.house_rules)
        campaign.save()

    @transaction.atomic
    def player(self, record: records.Player) -> None:
        stand_in = Player.objects.create(name=PLAYER_NAME.clean(record.name), is_active=False)
        is_importer = record.id == self.exporter
        self.numbers.add("player", record.id, (self.importer if is_importer else stand_in).pk)
        seat = self.campaign.seats.create(
            player=stand_in,
            colour=record.colour,
            role=record.role or Seat.Role.PLAYER,
            preferences={**record.preferences, "rolls": record.rolls},
        )
        if is_importer and record.role in (None, Seat.Role.SPECTATOR):
            raise Refusal("The exporter must be a player.")
        if is_importer:
            self.own_seat = seat
        if record.role is None:
            self.unseated.append(stand_in)
        if len(self.numbers.ids["player"]) - len(self.unseated) > MAX_SEATS:
            raise Refusal(f"A table seats {MAX_SEATS}.")

    def picture(self, record: records.Picture) -> None:
        drawing = record.drawing.model_dump(mode="json") if record.drawing else None
        stored = uploads.keep(self.importer, restore(record.webp, LARGEST_PICTURE), drawing)
        self.numbers.add("picture", str(record.id), stored.pk)

    def digest(self, number: object) -> Any:
        return self.numbers.need("picture", str(number))

    def character(self, record: records.Character) -> None:
        contents = files.from_document(record.file, self.game)
        owner = self.numbers.need("player", record.player)
        placement.check_room(owner)
        if any(not key.startswith("_") or key in contents.values for key in record.rule_notes):
            raise Refusal("A rule's note must start with an underscore.")
        shapes.check_npc(self.game, record.rule_notes)
        for picture in [(contents.portrait, contents.drawing), *contents.pictures.values()]:
            if picture[0]:
                uploads.keep(self.importer, picture[0], picture[1])
        character = Character(owner_id=owner, game_id=contents.game_id, status=record.status)
        character.values = dict(record.rule_notes)
        character.fill_from(contents)
        for key, value in record.removed_items.items():
            if not record.removed_items.get(f"{part_at(key)}removed") or key in character.values:
                raise Refusal(f"“{key}” is not part of a removed item.")
            character.put(key, history.carried(self.game, key, value, self.digest))
        with transaction.atomic():
            character.save()
            Placement.objects.create(character=character, campaign=self.campaign)
        self.numbers.add("character", record.id, character.pk)

    def change(self, record: records.Change) -> None:
        key = record.field
        change = Change(
            thing=f"character:{self.numbers.need('character', record.character)}",
            field=f"{key}@{self.importer.pk}" if key == SECRETS.id else key,
            before=history.carried(self.game, key, record.before, self.digest),
            after=history.carried(self.game, key, record.after, self.digest),
            seq=record.moment,
            actor_id=self.numbers.get("player", record.player),
            at=record.at,
            makes=record.makes,
        )
        self.changes.add(change, len(json.dumps([change.before, change.after])) + 200)

    def npc(self, record: records.Npc) -> None:
        shapes.check_npc(self.game, values := self.numbers.values(record.values, self.digest))
        npc = self.campaign.npcs.create(author=self.importer, values=values)
        self.numbers.add("npc", record.id, npc.pk)

    def fight(self, record: records.Fight) -> None:
        fight = self.campaign.fights.create()
        self.numbers.add("encounter", record.id, fight.pk)
        shapes.check_fight(self.game, values := self.numbers.values(record.values, self.digest))
        fight.values = values | ({"preparer": self.importer.pk} if record.is_prepared else {})
        fight.save()

    def session(self, record: records.Session) -> None:
        values = record.model_dump(exclude={"id"}, exclude_none=True)
        self.numbers.add("session", record.id, self.campaign.game_sessions.create(values=values).pk)

    def state(self, record: records.State) -> None:
        values: Values = record.model_dump(exclude={"shared", "open_tables"}, exclude_none=True)
        self.campaign.open_tables = record.open_tables or []
        for key, kind in {"session": "session", "fight": "encounter", "teller": "player"}.items():
            if key in values:
                values[key] = self.numbers.need(kind, values[key])
        if record.order:
            values["order"] = [self.numbers.need("player", each) for each in record.order]
        shared = self.numbers.values(record.shared, self.digest)
        shapes.check_shared(shared)
        self.campaign.values = values | {
            SHARED_PREFIX + key: value for key, value in shared.items()
        }
        self.campaign.save()

    def table(self, record: records.RollTable) -> None:
        text = random_tables.TEXT.clean(record.text)
        read = (
            RandomTable.stored(record.formula, record.rows)
            if record.formula
            else version1.read(text)
        )
        check_table(read)
        self.campaign.random_tables.create(
            name=random_tables.NAME.clean(record.name),
            text=text,
            corrections=asdict(record.corrections),
            is_open=record.is_open,
            formula=read.formula,
            rows=read.rows,
        )

    def boundary(self, record: records.Boundary) -> None:
        self.campaign.boundaries.get_or_create(kind=record.kind, text=TOPIC.clean(record.text))

    @transaction.atomic
    def note(self, record: records.Note) -> None:
        author = self.numbers.need("player", record.author)
        same = record.model_dump(include={"is_journal", "is_public", "is_held", "written"})
        note = Note(campaign=self.campaign, author_id=author, **same)
        notes.write(note, record.title, record.text)
        note.save()
        note.readers.set(self.numbers.need("player", each) for each in record.readers)
        self.numbers.add("note", record.id, note.pk)
        for name, number in record.pictures.items():
            self.campaign.illustrations.get_or_create(
                owner_id=author, name=name, defaults={"picture_id": self.digest(number)}
            )

    def board(self, raw: object) -> None:
        import_boards(
            self.campaign,
            [raw],
            self.numbers.ref,
            lambda player: self.numbers.get("player", player),
            self.digest,
        )
        if self.campaign.boards.filter(is_shown=True).count() > 1:
            raise Refusal("Only one board can be shown.")

    def finish(self) -> None:
        self.entries.rows.flush()
        self.changes.flush()
        if self.own_seat is None:
            raise Refusal("This file has no player with its exporter's number.")
        opening.try_out(self.campaign)
        opening.open_up(self.campaign, self.own_seat, self.unseated)


RECORDS: dict[str, tuple[Callable[[Store, Any], None], type[records.Record]]] = {
    "campaign": (Store.header, records.Header),
    "player": (Store.player, records.Player),
    "picture": (Store.picture, records.Picture),
    "character": (Store.character, records.Character),
    "change": (Store.change, records.Change),
    "npc": (Store.npc, records.Npc),
    "fight": (Store.fight, records.Fight),
    "session": (Store.session, records.Session),
    "state": (Store.state, records.State),
    "table": (Store.table, records.RollTable),
    "boundary": (Store.boundary, records.Boundary),
    "note": (Store.note, records.Note),
}
