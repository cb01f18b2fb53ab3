from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from django.db import transaction
from pydantic import JsonValue

from rules.errors import Refusal
from rules.fields import Values
from rules.game import SECRETS
from rules.games import name_of
from sessions.features.characters import history_file, placement
from sessions.features.characters.history_file import Past
from sessions.features.pictures import uploads
from sessions.files import shapes
from sessions.files.records import Flat, Name, Number, Record
from sessions.files.sides import Export, Import
from sessions.models import Change, Placement
from sessions.models.log import part_at
from sessions.plumbing.moments import Moment
from sessions.state import long_texts
from sheets import files, nesting
from sheets.models import Character


def exported(out: Export) -> Iterator[Character]:
    return out.table.placed().filter(owner__in=list(out.table.roster.members)).iterator()


class CharacterLine(Record):
    line = "character"
    most = 100 * placement.MAX_CHARACTERS  # at a full table
    carries = ("Placement",)

    id: Number
    player: Number
    status: Literal["playing", "spare", "retired", "binned"]
    rule_notes: Flat  # such as the step that is due
    file: dict[str, JsonValue]
    removed_items: Flat = {}  # which the history can put back

    @classmethod
    def export(cls, out: Export) -> Iterator[Values]:
        me = out.table.me.id
        for each in exported(out):
            contents = each.contents_for(me)
            document = files.to_document(replace(contents, game_id=name_of(out.game)), each.game)
            for old, new in history_file.renumbered(each).items():
                out.numbers.add("part", f"{each.ref}/{old}", f"/{new}")
            kept = nesting.without(contents.values, [nesting.UNKNOWN, files.BESIDE])
            removed = out.table.controls(each) and Past(each, me, out.picture).removed_items()
            yield {
                "id": out.numbers.add("character", each.pk),
                "player": out.numbers.need("player", each.owner_id),
                "status": each.status,
                "rule_notes": {key: kept[key] for key in kept if key.startswith("_")},
                "file": nesting.without(document, ["game_definition", "making"]),
                **({"removed_items": removed} if removed else {}),
            }

    def store(self, into: Import) -> None:
        contents = files.from_document(self.file, into.game)
        owner = into.numbers.need("player", self.player)
        placement.check_room(owner)
        if any(not key.startswith("_") or key in contents.values for key in self.rule_notes):
            raise Refusal("A rule's note must start with an underscore.")
        shapes.check_npc(into.game, self.rule_notes)
        for picture in [(contents.portrait, contents.drawing), *contents.pictures.values()]:
            if picture[0]:
                uploads.keep(into.importer, picture[0], picture[1], is_free=into.is_trusted)
        character = Character(owner_id=owner, game_id=contents.game_id, status=self.status)
        character.values = dict(self.rule_notes)
        character.fill_from(contents)
        for key, value in self.removed_items.items():
            if not self.removed_items.get(f"{part_at(key)}removed") or key in character.values:
                raise Refusal(f"“{key}” is not part of a removed item.")
            character.put(key, history_file.carried(into.game, key, value, into.digest))
        with transaction.atomic():
            character.save()
            Placement.objects.create(character=character, campaign=into.campaign)
        into.numbers.add("character", self.id, character.pk)


class ChangeLine(Record):
    line = "change"
    most = 2000000
    needs = ("character",)
    carries = ("Change",)

    character: Number
    moment: Number  # the same for all that one action changed
    at: Moment
    player: Number | None
    field: Name
    before: JsonValue
    after: JsonValue
    makes: bool

    @classmethod
    def export(cls, out: Export) -> Iterator[Values]:
        for each in filter(out.table.controls, exported(out)):  # nobody else can read the history
            if number := out.numbers.get("character", each.pk):  # or it has only just been made
                for change, told in Past(each, out.table.me.id, out.picture).changes():
                    player = out.numbers.get("player", change.actor_id)
                    yield {"character": number, "player": player, **told}

    def store(self, into: Import) -> None:
        key = self.field
        change = Change(
            thing=f"character:{into.numbers.need('character', self.character)}",
            field=f"{key}@{into.importer.pk}" if key == SECRETS.id else key,
            before=history_file.carried(into.game, key, self.before, into.digest),
            after=history_file.carried(into.game, key, self.after, into.digest),
            seq=self.moment,
            actor_id=into.numbers.get("player", self.player),
            at=self.at,
            makes=self.makes,
        )
        if long_texts.is_long(change):
            into.rows[Change].flush()  # it may patch one that is waiting
        into.add(long_texts.shortened(change))
