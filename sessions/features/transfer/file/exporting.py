"""A campaign as one player may see it, record by record. Each comes after those that it names."""

from base64 import b64encode
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from accounts.models import Player
from rules.fields import Items, Values
from rules.games import for_players, name_of
from sessions import access, log
from sessions.features.board.files import export_boards
from sessions.features.desk import notes
from sessions.features.transfer.file import entries, lines
from sessions.features.transfer.file.history import Past
from sessions.features.transfer.file.numbering import Numbering
from sessions.features.transfer.file.records import FORMAT, VERSION, RollTable, State
from sessions.features.transfer.file.visible import visible_fight, visible_shared
from sessions.models import Event, Seat
from sessions.state import prep
from sessions.state.table import Table
from sheets import files, nesting
from sheets.models import Character, Picture

Records = Iterator[tuple[str, Values]]


def export(player_id: int, campaign_id: int, path: Path) -> None:
    table = access.table_for(Player.objects.get(pk=player_id), campaign_id)
    lines.write(path, Export(table).lines())


class Export:
    def __init__(self, table: Table) -> None:
        self.table, self.campaign, self.numbers = table, table.campaign, Numbering()
        self.game = table.game if table.is_gm else for_players(table.game)
        self.unwritten: list[str] = []  # pictures that have a number, but no line yet

    def lines(self) -> Iterator[Values]:
        count = 0
        for kind, record in self.with_pictures():
            count += 1
            yield {kind: record}
        yield {"end": {"records": count}}

    def with_pictures(self) -> Records:
        parts = [self.header, self.players, self.characters, self.npcs, self.fights, self.sessions]
        parts += [self.state, self.lists, self.notes, self.boards, self.entries]
        for record in (record for part in parts for record in part()):
            while self.unwritten:
                picture = Picture.objects.get(pk=self.unwritten.pop(0))
                webp = b64encode(picture.webp).decode()
                number = self.picture(picture.pk)
                yield "picture", {"id": number, "webp": webp, "drawing": picture.drawing}
            yield record

    def picture(self, digest: str) -> Any:
        if self.numbers.get("picture", digest) is None:
            self.numbers.add("picture", digest)
            self.unwritten.append(digest)
        return self.numbers.get("picture", digest)

    def header(self) -> Records:
        record = {
            "format": FORMAT,
            "version": VERSION,
            "name": self.campaign.name,
            "game": name_of(self.game),
            "game_definition": self.game.definition,
            "house_rules": dict(self.table.house_rules),
            "exporter": list(self.table.roster.members).index(self.table.me.id) + 1,
        }
        yield "campaign", record

    def players(self) -> Records:
        me, roster = self.table.me.id, self.table.roster
        for member in roster.members.values():
            # The importer will own the campaign, so a GM by ownership goes on as a co-GM.
            was_gm = member.id == self.campaign.owner_id != me and not self.table.audience.rotates
            role = Seat.Role.GM if was_gm else roster.roles[member.id]
            yield self.player(*member, role, self.table.preferences(me) if member.id == me else {})
        gone = notes.readable(self.table).exclude(author__in=list(roster.members)).order_by("pk")
        for author in dict.fromkeys(gone.values_list("author", "author__name")):
            yield self.player(*author, 0, None, {})

    def player(
        self, player_id: int, name: str, colour: int, role: str | None, preferences: Values
    ) -> tuple[str, Values]:
        return "player", {
            "id": self.numbers.add("player", player_id),
            "name": name,
            "colour": colour,
            "role": role,
            "rolls": preferences.get("rolls", []),
            "preferences": nesting.without(preferences, ["rolls"]),
        }

    def characters(self) -> Records:
        for each in (
            self.table.placed().filter(owner__in=list(self.table.roster.members)).iterator()
        ):
            contents = each.contents_for(self.table.me.id)
            document = files.to_document(replace(contents, game_id=name_of(self.game)), each.game)
            self.renumber_items(each)
            kept = nesting.without(contents.values, [nesting.UNKNOWN, files.BESIDE])
            record = {
                "id": self.numbers.add("character", each.pk),
                "player": self.numbers.need("player", each.owner_id),
                "status": each.status,
                "rule_notes": {key: kept[key] for key in kept if key.startswith("_")},
                "file": nesting.without(document, ["game_definition", "making"]),
            }
            if self.table.controls(each):  # nobody else can read the history
                yield from self.with_history(each, record)
            else:
                yield "character", record

    def with_history(self, character: Character, record: Values) -> Records:
        past = Past(character, self.table.me.id, self.picture)
        removed = past.removed_items()
        yield "character", record | ({"removed_items": removed} if removed else {})
        for change, told in past.changes():
            player = self.numbers.get("player", change.actor_id)
            yield "change", {"character": record["id"], "player": player, **told}

    def renumber_items(self, character: Character) -> None:
        """A sheet file closes the gaps that removed items leave."""
        for name in (each.id for each in character.game.own_fields if isinstance(each, Items)):
            for number, item in enumerate(character.sheet.items(name), 1):
                self.numbers.add(
                    "part", f"{character.ref}/{name}.{item['id']}", f"/{name}.{number}"
                )

    def npcs(self) -> Records:
        for npc in prep.npcs(self.table):
            number = self.numbers.add("npc", npc.pk)
            yield "npc", {"id": number, "values": self.numbers.values(npc.values, self.picture)}

    def fights(self) -> Records:
        for each in filter(None, [visible_fight(self.table), *reversed(prep.fights(self.table))]):
            record = {
                "id": self.numbers.add("encounter", each.pk),
                "is_prepared": "preparer" in each.values,
                "values": self.numbers.values(
                    nesting.without(each.values, ["preparer"]), self.picture
                ),
            }
            yield "fight", record

    def sessions(self) -> Records:
        for each in self.campaign.game_sessions.filter(values__has_key="number").order_by("pk"):
            yield "session", {"id": self.numbers.add("session", each.pk), **each.values}

    def state(self) -> Records:
        values, numbers = self.campaign.values, self.numbers
        state = {key: values.get(key) for key in State.model_fields} | {
            "paused": bool(values.get("paused")) or None,
            "session": numbers.get("session", values.get("session")),
            "fight": numbers.get("encounter", values.get("fight")),
            "teller": numbers.get("player", values.get("teller")),
            "open_tables": self.campaign.open_tables or None,
            "order": numbers.players(values.get("order")),
            "shared": numbers.values(visible_shared(self.table), self.picture),
        }
        yield "state", {key: value for key, value in state.items() if value is not None}

    def lists(self) -> Records:
        for table in self.campaign.random_tables.order_by("pk") if self.table.is_gm else ():
            yield "table", {key: getattr(table, key) for key in RollTable.model_fields}
        for text, kind in sorted(self.campaign.boundaries.values_list("text", "kind")):
            yield "boundary", {"kind": kind, "text": text}

    def notes(self) -> Records:
        me = self.table.me.id
        for note in (
            notes.readable(self.table).order_by("pk").prefetch_related("readers").iterator(100)
        ):
            # Only its author knows whom else a handout is for.
            readers = [each.pk for each in note.readers.all() if me in (note.author_id, each.pk)]
            pictures = notes.illustrations(note).order_by("name")
            record = {
                "id": self.numbers.add("note", note.pk),
                "author": self.numbers.need("player", note.author_id),
                "is_journal": note.is_journal,
                "is_public": note.is_public,
                "readers": sorted(self.numbers.players(readers) or []),
                "is_held": note.is_held,
                "title": note.title,
                "text": note.text,
                "written": note.written.isoformat(),
                "pictures": {each.name: self.picture(each.picture_id) for each in pictures},
            }
            yield "note", record

    def boards(self) -> Records:
        for board in export_boards(
            self.table,
            self.numbers.ref,
            lambda player: self.numbers.get("player", player),
            lambda digest: str(self.picture(digest)),
        ):
            yield "board", board

    def entries(self) -> Records:
        events = self.campaign.events.filter(quiet=False, seq__lte=self.table.roster.last_seq)
        for event in events.order_by("seq").defer("words").iterator(500):
            if log.view(event, self.table.me.id):
                yield "entry", self.entry(event)

    def entry(self, event: Event) -> Values:
        parts = {"data": entries.carried(event.data)}
        who = {"audience": self.numbers.players(event.audience)}
        if event.secret is not None and log.keeps_secret(event, self.table.me.id):
            parts["secret"] = entries.carried(event.secret)
            who["keepers"] = self.numbers.players(event.keepers)
        entries.renumber(list(parts.values()), self.numbers.get)
        named = {key: players for key, players in who.items() if players is not None}
        return {"seq": event.seq, "at": event.at.isoformat(), "kind": event.kind, **parts, **named}
