"""The table, as the rules see it. This is `rules.world.World`, with a database behind it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from rules.asking import Question
from rules.combat.fight import Fight
from rules.dice.source import Dice
from rules.fields import Values, defaults_of
from rules.game import Game
from rules.moves import Play
from rules.reports import Line, whose
from rules.sheet import Sheet
from rules.tabletop import Pieces
from rules.tracks import Track
from rules.turns.combatant import Combatant, Foe
from sessions.errors import NotAllowed, NotFound
from sessions.models import FightRecord, SmallSheet
from sessions.plumbing import features
from sessions.state import prep
from sessions.state.keys import FIGHT
from sessions.state.projection import Watched
from sessions.state.refs import SHARED, SHARED_PREFIX, id_in, kind_of, part_of, thing_of
from sessions.state.roster import Member
from sessions.state.viewer import Viewer, derived
from sessions.state.watched_fight import WatchedFight
from sheets.models import Character, Tracked

GONE = "That one is not at the table any more."


@dataclass(frozen=True)
class TableWorld:
    table: Viewer
    acting: str = ""  # the ref of the sheet whose move this is
    keeps_log = True

    @property
    def house_rules(self) -> Mapping[str, Any]:
        """A shelf takes every game, so there each character has the usual ones of their own."""
        if self.table.campaign.is_shelf and (character := self.character_of(self.acting)):
            return {**defaults_of(character.game.house_rules), **self.table.house_rules}
        return self.table.house_rules

    @property
    def luck(self) -> Dice:
        return self.table.luck

    @property
    def shared(self) -> Sheet:
        return Sheet(self.table.state.values, {"name": "The table"}, SHARED, SHARED_PREFIX)

    def dice(self, sheet: Sheet) -> Dice:
        return self.table.dice(self.player_of(sheet), "" if sheet.ref == SHARED else sheet.name)

    def offer_reroll(self, sheet: Sheet, label: str) -> None:
        if self.is_unseen(sheet.ref):
            return  # the offer would give it away
        script = self.table.script
        player = self.player_of(sheet)
        offer = {"throw": script.thrown - 1, "of": sheet.ref, "player": player, "label": label}
        script.rerolls.append(offer)

    def ask(self, sheet: Sheet, question: Question) -> Values:
        script = self.table.script
        # One move may put the same question twice, but never with no die thrown in between.
        numbered = replace(question, id=f"{question.id} at throw {script.thrown}")
        if question.lines and self.table.mode == "blind":
            return script.ask(self.table.roster.first_gm, numbered)
        asked = self.player_of(sheet)
        is_npc = self.npc(sheet.ref) is not None
        lines = [each for each in question.lines if is_npc or self.may_read(asked, each)]
        return script.ask(asked, replace(numbered, lines=lines))

    def may_read(self, player_id: int, line: Line) -> bool:
        """One who is asked in the course of a secret roll sees what it does, but not its dice."""
        table = self.table
        knowing = {table.me.id, *table.roster.gm_ids, table.hearer and table.hearer.id}
        if "faces" in line and table.mode != "public" and player_id not in knowing:
            return False
        return not any(map(self.has_secret_stats, whose(line)))

    def heard(self, question: Question) -> Values | None:
        return self.table.script.heard(question)

    def settled(self, sheet: Sheet, what: str, choose: Callable[[], Values]) -> Values:
        return choose()

    def as_at_first(self, what: str, now: Values) -> Values:
        script = self.table.script
        return dict(script.answers.setdefault(f"{what} at throw {script.thrown}", now))

    def party(self) -> list[Sheet]:
        party = made_characters(self.table)
        if self.table.campaign.is_shelf:  # where nobody knows of anyone else
            return [each for each in party if each.ref == thing_of(self.acting)]
        return list(party)

    def hirelings(self) -> list[Sheet]:
        return [each.sheet for each in self.table.small_sheets() if each.is_hireling]

    def tracks(self) -> list[Track]:
        return [track for each in features.modules("tracks") for track in each.tracks(self.table)]

    def kept_foes(self) -> list[Foe]:
        return [prep.as_foe(npc) for npc in prep.npcs(self.table)]

    def hides_stats(self, sheet: Sheet) -> bool:
        return not self.table.is_gm and self.has_secret_stats(sheet.ref)

    def hides_health(self, sheet: Sheet) -> bool:
        return not self.table.is_gm and bool((npc := self.npc(sheet.ref)) and not npc.place["open"])

    def has_secret_stats(self, ref: str) -> bool:
        return bool((npc := self.npc(ref)) and npc.place["veiled"])

    # Fights

    @property
    def fight(self) -> Fight | None:
        fight = self.current_fight
        return fight if fight and fight.is_on else None

    @property
    def current_fight(self) -> Fight | None:
        """The one that is under way or being set up."""
        return current_fight(self.table)

    def stored_fight(self, fight_id: int) -> Fight | None:
        found = self.table.if_stored(f"{FightRecord.kind}:{fight_id}")
        if found and fight_id == self.table.state[FIGHT]:
            return self.fight_in(found)
        record = self.table.own(found) if found else None
        preparer = record.values.get("preparer") if record else None
        is_known = record and (preparer is None or self.table.sees_prep(preparer))
        return self.fight_in(record) if record and is_known else None

    def fight_in(self, record: Tracked) -> Fight | None:
        if not (game := self.table.campaign.game) or not game.combat:
            return None
        sheet = Sheet(record.values, {}, record.ref)
        if isinstance(record.values, Watched):
            return WatchedFight(self.table, sheet, game.combat, game.npc_defaults, self.in_play)
        return Fight(sheet, game.combat, game.npc_defaults, self.in_play)

    # Finding sheets by ref

    def sheet(self, ref: str) -> Sheet:
        if (character := self.character_of(ref)) and (sheet := sheet_in(character, ref)):
            return sheet
        if ref == SHARED:
            return self.shared
        if kept := id_in(ref, "npc"):
            return prep.npc_sheet(self.table, kept)
        if small := self.small_sheet_of(ref):
            return small.sheet
        if npc := self.npc(ref):
            return npc.sheet
        if piece := self.piece(ref):
            return piece[1]
        raise NotFound(GONE)

    def piece(self, ref: str) -> tuple[Pieces, Sheet] | None:
        game = self.table.campaign.game if thing_of(ref) == SHARED and part_of(ref) else None
        return game.tabletop.find(self.shared, ref) if game and game.tabletop else None

    def in_play(self, ref: str) -> Sheet | None:
        if kind_of(ref) == SmallSheet.kind:
            return next((each.sheet for each in self.table.small_sheets() if each.ref == ref), None)
        character = self.table.if_playing(thing_of(ref))
        return sheet_in(character, ref) if character else None

    def npc(self, ref: str) -> Combatant | None:
        fight = self.fight_of(ref)
        part = ref.partition("/npc.")[2]
        found = fight.get(part) if fight and part in fight.order else None
        return found if found and found.is_npc else None

    def fight_of(self, ref: str) -> Fight | None:
        number = id_in(thing_of(ref), "encounter")
        return self.stored_fight(number) if number else None

    def is_known(self, ref: str) -> bool:
        """Whether this player may know that there is such a one."""
        return self.table.is_referee or not self.is_unseen(ref)

    def is_unseen(self, ref: str) -> bool:
        """Whether this is an NPC that the players have not met."""
        if (fight := self.fight_of(ref)) is None:
            return False
        npc = self.npc(ref)
        return not npc or npc.is_hidden or not fight.is_on

    def character_of(self, ref: str) -> Character | None:
        number = id_in(thing_of(ref), "character")
        return self.table.character(number) if number else None

    def small_sheet_of(self, ref: str) -> SmallSheet | None:
        number = id_in(ref, SmallSheet.kind)
        return self.table.small_sheet(number) if number else None

    def owner_of(self, ref: str) -> int | None:
        """The player whose character, unit or hireling this is."""
        if character := self.character_of(ref):
            return character.owner_id
        return self.table.keeper_of(small) if (small := self.small_sheet_of(ref)) else None

    def member_of(self, ref: str) -> Member | None:
        return self.table.roster.members.get(self.owner_of(ref) or 0)

    def game_of(self, ref: str) -> Game:
        character = self.character_of(ref)
        if game := character.game if character else self.table.campaign.game:
            return game
        raise NotFound(GONE)

    # Who plays whom

    def player_of(self, sheet: Sheet) -> int:
        """Who rolls and chooses for this one."""
        if sheet.ref == self.acting:
            return self.table.me.id
        if owner := self.owner_of(sheet.ref):
            return owner
        return self.table.me.id if self.table.is_referee else self.table.roster.first_gm

    def controls(self, ref: str) -> bool:
        if character := self.character_of(ref):
            return self.table.controls(character)
        if small := self.small_sheet_of(ref):
            return self.table.may_change(small)
        if id_in(ref, "npc"):
            return self.table.audience.may_prepare
        return ref == SHARED or self.table.is_referee

    def play_as(self, ref: str) -> Play:
        if not self.controls(ref):
            raise NotAllowed(
                f"Only their own player or the {self.table.gm_title} can act for them."
            )
        return Play(self.sheet(ref), TableWorld(self.table, acting=ref))


@derived
def current_fight(table: Viewer) -> Fight | None:
    return TableWorld(table).stored_fight(number) if (number := table.state[FIGHT]) else None


@derived
def made_characters(table: Viewer) -> list[Sheet]:
    seats = {player: n for n, player in enumerate(table.roster.order)}
    playing = sorted(table.playing(), key=lambda each: seats.get(each.owner_id, 0))
    return [sheet for each in playing if not each.game.making.due(sheet := each.sheet)]


def sheet_in(character: Character, ref: str) -> Sheet | None:
    """The character's own sheet, or one of their units'."""
    path = part_of(ref)
    return character.game.unit(character.sheet, path) if path else character.sheet
