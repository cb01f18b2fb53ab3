from collections.abc import Set
from functools import lru_cache

from django.db import models
from django.urls import reverse

from accounts.models import Player
from rules.dice.source import Dice
from rules.errors import Refusal
from rules.fields import PICTURE, Field, Items, Notes, Number, OpenChoice, Text, Values, unstored
from rules.game import Game
from sheets import nesting
from sheets.files import Contents
from sheets.models.editions import find_game
from sheets.models.pictures import Picture
from sheets.models.tracked import Holder
from sheets.pictures.stand_ins import STAND_INS


@lru_cache(maxsize=4)
def altered(earlier_id: str, game_id: str) -> list[Field]:
    """The fields of another edition that are new or changed, of the kinds that have limits."""
    earlier, fields = find_game(earlier_id).fields, find_game(game_id).fields.values()
    limited = (each for each in fields if isinstance(each, Number | Text | OpenChoice))
    return [each for each in limited if each != earlier.get(each.id)]


class Character(Holder):
    class Status(models.TextChoices):
        PLAYING = "playing"
        SPARE = "spare"
        RETIRED = "retired"
        BINNED = "binned"

    owner = models.ForeignKey(Player, models.CASCADE, related_name="characters")
    game_id = models.CharField(max_length=80)
    status = models.CharField(max_length=10, choices=Status, default=Status.PLAYING)
    portrait = models.ForeignKey(Picture, models.PROTECT, null=True, related_name="+")
    link = models.CharField(max_length=32, unique=True, null=True)  # of the read-only page

    kind = "character"
    tracked = ("status", "portrait_id")
    standing = "_status"
    unsaved_game: Game | None = None  # for the builder's preview

    def get_absolute_url(self) -> str:
        return reverse("character", args=[self.pk])

    @property
    def game(self) -> Game:
        return self.unsaved_game or find_game(self.game_id)

    @property
    def portrait_url(self) -> str:
        if self.portrait_id:
            return reverse("picture", args=[self.pk, self.portrait_id])
        return self.stand_in_url

    @property
    def stand_in_url(self) -> str:
        return reverse(STAND_INS[self.game.look.portrait].person.__name__, args=[self.pk])

    @property
    def is_active(self) -> bool:
        return self.status in (self.Status.PLAYING, self.Status.SPARE)

    @property
    def link_path(self) -> str:
        return reverse("linked_sheet", args=[self.link])

    def adopt(self, game: Game, dice: Dice) -> None:
        """Pass to another edition. Values that it has no field for stay, for if one returns."""
        self.values |= unstored(self.game.fields, self.values)
        self.check_fit(game)
        earlier, self.game_id = self.game, game.id
        nesting.recover(game, self.values)
        game.making.keep_place(self.sheet, earlier.making)
        game.making.catch_up(self.sheet, earlier.fields, dice)
        self.values |= unstored(self.game.fields, self.values)

    def check_fit(self, game: Game) -> None:
        """A value that its new field refuses would be cut short, or spoil every file it is in."""
        for field in altered(self.game_id, game.id):
            try:
                field.clean(self.values.get(field.id, field.default))
            except Refusal as refusal:
                problem = f"{self}'s {field.label} doesn't fit this edition of the game: {refusal}"
                if field.id in self.game.fields:
                    raise Refusal(f"{problem} Change it on their sheet first.") from None
                raise Refusal(f"{problem} It is from a removed field of that name.") from None

    def check_changes(self, before: Values, keys: Set[str]) -> None:
        """Rules and Undo clean nothing, so could store what would spoil every file it is in."""
        game = self.game
        for key in keys & self.values.keys():
            if (field := game.field_or_none(key)) and self.values[key] != field.default:
                try:
                    field.clean(self.values[key])
                except Refusal as refusal:
                    raise Refusal(f"{self}'s {refusal}") from None
        for name in {key.partition(".")[0] for key in keys}:
            if isinstance(field := game.fields.get(name), Items):
                count = len(self.sheet.items(name))
                if count > field.most and count > len(game.sheet(before).items(name)):
                    raise Refusal(f"{self}'s {field.label} can hold {field.most}.")

    def stored_as(self, key: str, field: Field) -> str:
        """Private notes are filed under their writer, so they never pass on with a character."""
        return f"{key}@{self.owner_id}" if isinstance(field, Notes) and field.private else key

    def contents_for(self, player_id: int | None) -> Contents:
        """What this player may take away, in a copy or a file. With nobody, no private notes."""
        mine = f"@{player_id}" if player_id == self.owner_id else ""
        values = {key.removesuffix(mine): value for key, value in self.values.items()}
        values = {key: value for key, value in values.items() if "@" not in key}
        portrait, drawing = self.portrait.contents if self.portrait else (None, None)
        pictures = self.item_pictures()
        return Contents(self.game_id, values, portrait, drawing, pictures, self.game.definition)

    def item_pictures(self) -> dict[str, tuple[bytes, Values | None]]:
        ending = f".{PICTURE}"
        digests = {k.removesuffix(ending): v for k, v in self.values.items() if k.endswith(ending)}
        stored = Picture.objects.in_bulk(digests.values())
        return {path: stored[digest].contents for path, digest in digests.items()}

    def fill_from(self, contents: Contents) -> None:
        for key, value in contents.values.items():
            field = self.game.fields.get(key)
            self.values[self.stored_as(key, field) if field else key] = value
        nesting.recover(self.game, self.values)
        if contents.portrait:
            self.portrait = Picture.objects.store(contents.portrait, contents.drawing)
        for path, picture in contents.pictures.items():
            self.values[f"{path}.{PICTURE}"] = Picture.objects.store(*picture).pk
