"""A campaign as one player finds it. Actions and panels reach game state only through here."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from random import SystemRandom
from typing import Any, cast

from django.db.models import QuerySet

from rules.asking import Script, ScriptedDice
from rules.chat import Mode
from rules.dice.source import Dice, RandomDice
from rules.errors import Refusal
from rules.fields import Values
from rules.game import Game
from rules.moves import Play
from rules.sheet import Sheet
from sessions.errors import NotAllowed, NotFound
from sessions.models import Campaign
from sessions.state import house_rules
from sessions.state.refs import id_of, kind_of
from sessions.state.roster import Member, Right, Roster
from sessions.state.unit_of_work import UnitOfWork
from sessions.state.world import TableWorld
from sheets.models import Character, Tracked

SERVER_DICE = RandomDice(SystemRandom())


@dataclass
class Table:
    roster: Roster
    me: Member
    store: UnitOfWork = field(default_factory=UnitOfWork)
    open_sheet: int | None = None  # the character that this player has asked to look at
    script: Script = field(default_factory=Script)
    mode: Mode = "public"  # who is to see the roll that is being made
    hearer: Member | None = None  # who sees it too, if it is whispered
    doing: str = ""  # what it is for, so that two requests for real dice can be told apart

    @property
    def campaign(self) -> Campaign:
        return self.roster.campaign

    @property
    def is_gm(self) -> bool:
        return self.roster.has(self.me.id, Right.GM)

    @property
    def gm_title(self) -> str:
        return self.roster.gm_title

    @property
    def needs_no_character(self) -> bool:
        """Whether this is a GM who stays one, and so needs no character."""
        game = self.campaign.game
        return bool(game and self.is_gm and game.story.needs_gm and not game.story.rotates)

    @property
    def is_owner(self) -> bool:
        return self.roster.has(self.me.id, Right.OWNER)

    @property
    def is_spectator(self) -> bool:
        return self.roster.is_spectator(self.me.id)

    @property
    def is_referee(self) -> bool:
        return self.roster.has(self.me.id, Right.REFEREE)

    @property
    def game(self) -> Game:
        if self.campaign.game is None:
            raise Refusal("That can be done only in a campaign.")
        return self.campaign.game

    @property
    def state(self) -> Sheet:
        """What is true of the whole table: its session, scene, storyteller and fight."""
        return Sheet(self.store.track(self.campaign).values, {}, self.campaign.ref)

    @property
    def world(self) -> TableWorld:
        return TableWorld(self)

    def thing(self, ref: str) -> Tracked:
        """Any piece of this campaign's game state, by the name that its changes are filed under."""
        kind = kind_of(ref)
        number = id_of(ref)
        if kind == "character":
            return self.character(number)
        if kind == "campaign":
            return self.store.track(self.campaign)
        model: Any = next(each for each in Tracked.__subclasses__() if each.kind == kind)
        things = model._default_manager.filter(campaign=self.campaign, pk=number)
        if found := self.store.load(ref, lambda: things):
            return cast(Tracked, found[0])
        raise NotFound("That is no longer in the campaign.")

    @property
    def next_seq(self) -> int:
        return self.roster.last_seq + 1

    def seated(self, player_id: int) -> Member:
        if player_id not in self.roster.members:
            raise Refusal("That player is not at this table.")
        return self.roster.members[player_id]

    def preferences(self, player_id: int) -> Values:
        seat = self.campaign.seats.filter(player=player_id)
        return seat.values_list("preferences", flat=True).first() or {}

    # Characters

    def placed(self) -> QuerySet[Character]:
        return Character.objects.filter(placement__campaign=self.campaign).order_by("pk")

    def playing(self) -> list[Character]:
        self.load_playing()
        # From all that are loaded, so that one whose status has just changed counts as it now is.
        loaded = self.store.loaded(Character)
        return sorted(
            (each for each in loaded if each.status == Character.Status.PLAYING), key=lambda c: c.pk
        )

    def if_playing(self, ref: str) -> Character | None:
        self.load_playing()
        found, _ = self.store.things.get(ref, (None, None))
        return (
            found
            if isinstance(found, Character) and found.status == Character.Status.PLAYING
            else None
        )

    def load_playing(self) -> None:
        self.store.load("playing", lambda: self.placed().filter(status=Character.Status.PLAYING))

    def character(self, character_id: int) -> Character:
        ref = f"character:{character_id}"
        if ref in self.store.things:
            return cast(Character, self.store.things[ref][0])
        if found := self.store.load(ref, lambda: self.placed().filter(pk=character_id)):
            return found[0]
        raise NotFound("That character is not at this table.")

    def controls(self, character: Character) -> bool:
        return (character.owner_id == self.me.id and not self.is_spectator) or self.is_gm

    def controlled(self, character_id: int) -> Character:
        character = self.character(character_id)
        if not self.controls(character):
            raise NotAllowed(f"Only {character}'s player or the {self.gm_title} can do that.")
        return character

    def my_character(self) -> Character | None:
        if self.is_spectator:  # even if the GM has put one of theirs into play
            return None
        return next((c for c in reversed(self.playing()) if c.owner_id == self.me.id), None)

    def play(self, character: Character) -> Play:
        return Play(character.sheet, TableWorld(self, acting=character.ref))

    def numbers(self, voice: str | None = None) -> Mapping[str, int]:
        """What `@name` means in this player's formulas, or in those of whoever they speak as."""
        if voice:
            return self.world.game_of(voice).numbers(self.world.play_as(voice).actor)
        character = self.my_character()
        return character.game.numbers(character.sheet) if character else {}

    # Dice

    @cached_property
    def house_rules(self) -> Mapping[str, Any]:
        return house_rules.in_force(self.campaign)

    @property
    def luck(self) -> Dice:
        return ScriptedDice(self.script, SERVER_DICE, is_luck=True)

    def dice(self, player_id: int | None = None, purpose: str = "") -> Dice:
        """The dice that a player rolls: by default, this one."""
        roller = player_id or self.me.id
        # Nobody can roll real dice without seeing them.
        may_be_real = self.house_rules["real_dice"] and self.mode != "blind"
        if may_be_real and self.preferences(roller).get("real_dice"):
            purpose = ": ".join(filter(None, [purpose, self.doing]))
            return ScriptedDice(self.script, SERVER_DICE, roller, purpose)
        return ScriptedDice(self.script, SERVER_DICE)
