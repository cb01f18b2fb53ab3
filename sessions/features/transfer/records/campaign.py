from base64 import b64encode
from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import Base64Bytes, Field, JsonValue, model_validator

from rules.fields import Values, clean_all
from rules.games import name_of
from sessions.features.campaigns.actions.owning import CAMPAIGN_NAME
from sessions.features.pictures import uploads
from sessions.files import shapes
from sessions.files.records import Flat, Number, Record, Short
from sessions.files.sides import Export, Import
from sessions.state import house_rules
from sessions.state.keys import all_keys, renumbered
from sessions.state.refs import SHARED_PREFIX
from sheets import files, nesting
from sheets.models import Edition, Picture
from sheets.pictures.drawing import Drawing
from sheets.pictures.process import restore

FORMAT, VERSION = "napkin-campaign", 1
LARGEST_PICTURE = 4096


class Header(Record):
    line = "campaign"
    most = 1
    needs = ()

    format: Literal["napkin-campaign"]
    version: Literal[1]
    name: str
    game: Short
    game_definition: dict[str, JsonValue] | None
    house_rules: Flat
    exporter: Number

    @classmethod
    def export(cls, out: Export) -> Iterator[Values]:
        yield {
            "format": FORMAT,
            "version": VERSION,
            "name": out.campaign.name,
            "game": name_of(out.game),
            "game_definition": out.game.definition,
            "house_rules": dict(out.table.house_rules),
            "exporter": list(out.table.roster.members).index(out.table.me.id) + 1,
        }

    def store(self, into: Import) -> None:
        campaign, into.exporter = into.campaign, self.exporter
        campaign.name = CAMPAIGN_NAME.clean(self.name)
        campaign.game_id = Edition.objects.keep(files.game_in(self.game, self.game_definition)).id
        campaign.house_rules = clean_all(house_rules.switches(campaign), self.house_rules)
        campaign.save()


class PictureLine(Record):
    line = "picture"
    most = 100000

    id: Number
    webp: Base64Bytes
    drawing: Drawing | None

    @classmethod
    def export(cls, out: Export) -> Iterator[Values]:
        """Those that have been named since this was last asked."""
        while out.unwritten:
            digest = out.unwritten.pop(0)
            picture = out.made.pop(digest, None) or Picture.objects.get(pk=digest)
            webp = b64encode(picture.webp).decode()
            yield {"id": out.picture(picture.pk), "webp": webp, "drawing": picture.drawing}

    def store(self, into: Import) -> None:
        drawing = self.drawing.model_dump(mode="json") if self.drawing else None
        webp = restore(self.webp, LARGEST_PICTURE)
        stored = uploads.keep(into.importer, webp, drawing, is_free=into.is_trusted)
        into.numbers.add("picture", str(self.id), stored.pk)


class StateLine(Record):
    """Beside its own fields, it has every key that a feature has declared."""

    line = "state"
    most = 1
    is_last = True

    open_tables: Annotated[list[Short], Field(max_length=200)] | None = None
    shared: Flat
    declared: dict[str, JsonValue]

    @model_validator(mode="before")
    @classmethod
    def _gather(cls, raw: Any) -> Any:
        if not isinstance(raw, dict):
            return raw
        declared = {key: raw[key] for key in raw.keys() & all_keys() if raw[key] is not None}
        return nesting.without(raw, all_keys()) | {"declared": declared}

    @classmethod
    def export(cls, out: Export) -> Iterator[Values]:
        table, tabletop = out.table, out.table.game.tabletop
        secrets = tabletop.secrets if tabletop and not table.is_gm else ()
        shared = {
            k: v for k, v in table.world.shared.own_values().items() if not k.startswith(secrets)
        }
        state = renumbered(table.state.values, out.numbers.follow)
        state["open_tables"] = out.campaign.open_tables
        yield {key: value for key, value in state.items() if value} | {
            "shared": out.numbers.values(shared, out.picture)
        }

    def store(self, into: Import) -> None:
        shapes.check_shared(shared := into.numbers.values(self.shared, into.digest))
        into.campaign.open_tables = self.open_tables or []
        into.campaign.values = renumbered(self.declared, into.numbers.need) | {
            SHARED_PREFIX + key: value for key, value in shared.items()
        }
        into.campaign.save()
