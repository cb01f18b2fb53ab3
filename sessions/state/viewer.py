"""One player in a campaign: their rights, the things that they can reach, and their dice."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import cache, cached_property, wraps
from random import SystemRandom
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from django.db.models import QuerySet

from rules.asking import Script, ScriptedDice
from rules.chat import Mode
from rules.dice.source import Dice, RandomDice
from rules.errors import Refusal
from rules.fields import Values
from rules.game import NAME, Game
from sessions.errors import NotAllowed, NotFound, NotInCampaign
from sessions.models import Campaign, SmallSheet
from sessions.plumbing import presence
from sessions.plumbing.memo import WHO
from sessions.plumbing.sql import Finder
from sessions.state import house_rules
from sessions.state.keys import State
from sessions.state.refs import id_of, kind_of
from sessions.state.roster import Member, Right, Roster
from sessions.state.store import Store, Thing, models_by_kind
from sessions.state.topics import PREFERENCES, PRESENCE
from sessions.state.visibility import Audience
from sheets.models import Character, Tracked

SERVER_DICE = RandomDice(SystemRandom())
PLAYING = Character.Status.PLAYING

P = ParamSpec("P")
T = TypeVar("T")
V = TypeVar("V", bound="Viewer")

by_id = Finder(Character.objects.all(), "placement__campaign", "pk")
by_status = Finder(Character.objects.all(), "placement__campaign", "status")


@cache
def finder(kind: str) -> Finder[Any]:
    return Finder(models_by_kind()[kind]._default_manager.all(), "campaign", "pk")


def derived(work: Callable[Concatenate[V, P], T]) -> Callable[Concatenate[V, P], T]:
    """On a live page, this is worked out once for an audience, and again only if what it read
    changes. If it then comes out the same, no part that uses it is redrawn."""

    @wraps(work)
    def kept(viewer: V, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = work, *args, *kwargs.items()
        return viewer.derive(key, lambda: work(viewer, *args, **kwargs))

    return kept


class Viewer:
    def __init__(
        self, roster: Roster, me: Member, store: Store, script: Script | None = None
    ) -> None:
        self.roster, self._me, self.store = roster, me, store
        self.script = script or Script()
        self._mode: Mode | None = None
        self.hearer: Member | None = None  # who sees the roll too, if it is whispered
        self.doing = ""  # what it is for, so that two requests for real dice can be told apart

    @property
    def me(self) -> Member:
        """Whatever reads this is drawn for each player. Whatever does not, for each audience."""
        self.store.note(WHO)
        return self._me

    @me.setter
    def me(self, member: Member) -> None:
        self._me = member

    def derive(self, key: Hashable, work: Callable[[], T]) -> T:
        return self.store.derive(key, self._me.id, work)

    # Rights

    def has(self, right: Right) -> bool:
        return self.roster.has(self._me.id, right)

    @property
    def audience(self) -> Audience:
        return Audience(self.campaign, self.roster.rights(self._me.id))

    def sees_prep(self, author_id: int | None) -> bool:
        return self.audience._replace(player_id=self.me.id).sees_prep(author_id)

    @property
    def is_gm(self) -> bool:
        return self.has(Right.GM)

    @property
    def is_owner(self) -> bool:
        return self.has(Right.OWNER)

    @property
    def is_referee(self) -> bool:
        return self.has(Right.REFEREE)

    @property
    def is_spectator(self) -> bool:
        return self.roster.is_spectator(self._me.id)

    @property
    def gm_title(self) -> str:
        return self.roster.gm_title

    @property
    def needs_no_character(self) -> bool:
        """Whether this is a GM who stays one, and so needs no character."""
        game = self.campaign.game
        return bool(game and self.is_gm and game.story.needs_gm and not game.story.rotates)

    # The campaign

    @property
    def campaign(self) -> Campaign:
        return self.roster.campaign

    @property
    def game(self) -> Game:
        if self.campaign.game is None:
            raise NotInCampaign
        return self.campaign.game

    @property
    def state(self) -> State:
        return State(self.store.track(self.campaign).values)

    @cached_property
    def house_rules(self) -> Mapping[str, Any]:
        return house_rules.in_force(self.campaign)

    @property
    def next_seq(self) -> int:
        return self.roster.last_seq + 1

    def thing(self, ref: str) -> Tracked:
        """Any piece of this campaign's game state, by the name that its changes are filed under."""
        if kind_of(ref) == Character.kind:
            return self.character(id_of(ref))
        if kind_of(ref) == Campaign.kind:
            return self.store.track(self.campaign)
        if found := self.if_stored(ref):
            return found
        raise NotFound("That is no longer in the campaign.")

    def if_stored(self, ref: str) -> Tracked | None:
        """One whose row names this campaign."""

        def query() -> Iterator[Tracked]:
            for row in finder(kind_of(ref))(self.campaign.pk, id_of(ref)):
                row.campaign = self.campaign  # or it would ask the database for that again
                yield row

        return next(iter(self.store.load(ref, query)), None)

    def own(self, thing: Thing) -> Thing:
        """With what only this player may see of it."""
        return self.store.own(thing, self.me.id)

    # People

    def seated(self, player_id: int) -> Member:
        if player_id not in self.roster.members:
            raise Refusal("That player is not at this table.")
        return self.roster.members[player_id]

    @derived
    def is_online(self, player_id: int) -> bool:
        return player_id in self.store.read(PRESENCE, lambda: presence.online(self.campaign.pk))

    def preferences(self, player_id: int) -> Values:
        def query() -> Values:
            seat = self.campaign.seats.filter(player=player_id)
            return seat.values_list("preferences", flat=True).first() or {}

        return self.store.read(PREFERENCES, query, player_id)

    # Characters

    def placed(self) -> QuerySet[Character]:
        return Character.objects.filter(placement__campaign=self.campaign).order_by("pk")

    @derived
    def playing(self) -> list[Character]:
        self.load_playing()
        # From all that are loaded, so that one whose status has just changed counts as it now is.
        found = (each for each in self.store.loaded(Character) if each.status == PLAYING)
        return sorted(found, key=lambda each: each.pk)

    def if_playing(self, ref: str) -> Character | None:
        if ref not in self.store.things:
            self.load_playing()
        found = self.store.things.get(ref)
        return found if isinstance(found, Character) and found.status == PLAYING else None

    def load_playing(self) -> None:
        self.store.load("playing", lambda: by_status(self.campaign.pk, PLAYING.value))

    def character(self, character_id: int) -> Character:
        ref = f"character:{character_id}"
        if ref in self.store.things:
            return cast(Character, self.store.things[ref])
        if found := self.store.load(ref, lambda: by_id(self.campaign.pk, character_id)):
            return found[0]
        raise NotFound("That character is not at this table.")

    def controls(self, character: Character) -> bool:
        return self.is_gm or (character.owner_id == self.me.id and not self.is_spectator)

    def controlled(self, character_id: int) -> Character:
        character = self.character(character_id)
        if not self.controls(character):
            raise NotAllowed(f"Only {character}'s player or the {self.gm_title} can do that.")
        return character

    @derived
    def my_character(self) -> Character | None:
        if self.is_spectator:  # even if the GM has put one of theirs into play
            return None
        return next((c for c in reversed(self.playing()) if c.owner_id == self.me.id), None)

    # Sheets that are no character's

    @derived
    def small_sheets(self) -> list[SmallSheet]:
        def named() -> QuerySet[SmallSheet]:
            return self.campaign.small_sheets.filter(values__has_key=NAME.id).order_by("pk")

        return [each for each in self.store.load("small", named) if NAME.id in each.values]

    def small_sheet(self, sheet_id: int) -> SmallSheet:
        if found := next((each for each in self.small_sheets() if each.pk == sheet_id), None):
            return found
        raise NotFound("That sheet is no longer at the table.")

    def holder(self, character_id: int | None, sheet_id: int | None) -> Character | SmallSheet:
        """Whichever an action names."""
        if character_id and not sheet_id:
            return self.character(character_id)
        if sheet_id and not character_id:
            return self.small_sheet(sheet_id)
        raise Refusal("Name either a “character” or a “sheet”.", "character")

    def keeper_of(self, small: SmallSheet) -> int | None:
        """Once its player has left, it is the table's."""
        return small.keeper if small.keeper in self.roster.players else None

    def may_change(self, small: SmallSheet) -> bool:
        keeper = self.keeper_of(small)
        return self.is_gm or (keeper == self.me.id if keeper else self.has(Right.PLAYER))

    # Dice

    @property
    def mode(self) -> Mode:
        """Who is to see the roll that is being made. There is no default to fall back on."""
        if self._mode is None:
            raise RuntimeError("An action must say who sees its roll before it rolls.")
        return self._mode

    @mode.setter
    def mode(self, mode: Mode) -> None:
        self._mode = mode

    @property
    def luck(self) -> Dice:
        return ScriptedDice(self.script, SERVER_DICE, is_luck=True)

    def dice(self, player_id: int | None = None, purpose: str = "") -> Dice:
        """The dice that a player rolls: by default, this one."""
        roller = player_id or self.me.id
        # Nobody can roll real dice without seeing them.
        may_be_real = self.mode != "blind" and self.house_rules["real_dice"]
        if may_be_real and self.preferences(roller).get("real_dice"):
            purpose = ": ".join(filter(None, [purpose, self.doing]))
            return ScriptedDice(self.script, SERVER_DICE, roller, purpose)
        return ScriptedDice(self.script, SERVER_DICE)
