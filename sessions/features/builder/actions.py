from typing import Literal

from rules import games
from rules.errors import Refusal
from rules.fields import Counter, Values, with_maxima
from rules.game import Game
from rules.sheet import Sheet
from rules.small_sheets import update_hireling
from rules.turns.lineup import npcs_in
from sessions.features.builder.drafting import has_sheets
from sessions.models import FightRecord, Npc
from sessions.plumbing import sql
from sessions.state import defaults
from sessions.state.roster import Right
from sessions.state.table import Table
from sessions.state.topics import SEATS
from sessions.writing.action import Action, Entry, InnerAction, note, private_note
from sessions.writing.following import followed
from sheets.models import Character, Edition


class ChangeGame(InnerAction):
    """Pass the campaign, and every sheet in it, to a definition that has been checked."""

    right = Right.OWNER

    definition: Values

    def run(self, table: Table) -> Entry:
        campaign, earlier = table.campaign, table.game
        is_played = has_sheets(campaign)
        definition = games.after(earlier, self.definition) if is_played else self.definition
        game = Edition.objects.store(definition)
        if campaign.values.get("fight") and earlier.combat:
            if not game.combat:
                raise Refusal("This game would have no fights. End the one at the table first.")
            if game.combat.turns == "by sides" != earlier.combat.turns:
                raise Refusal("Fights would go by sides. End the one at the table first.")
        characters, npcs = list(table.placed()), list(campaign.npcs.all())
        fights = list(campaign.fights.all())  # an Undo can bring back one that has ended
        for thing in (campaign, *fights, *npcs):
            defaults.store_all(thing)  # while its defaults are still those that it was made with
        campaign.game_id = game.id
        for character in characters:
            character.adopt(game, table.luck)
        start_counters(table, game, fights, npcs)
        campaign.save(update_fields=["game_id", "values"])
        for thing in (*characters, *fights, *npcs):
            sql.update(thing, "game_id", "values")  # several times as quick as bulk_update
        follow_limits(table, earlier, characters)
        return followed(note(f"{table.me.name} changes the game: {game.title}.", SEATS), table)


class UpdateGame(Action):
    """Take the edition of the campaign's game that this Napkin ships. Sheets keep their values."""

    right = Right.OWNER
    undoable = False

    action: Literal["update_game"] = "update_game"

    def run(self, table: Table) -> Entry:
        game = table.game
        if game.is_homemade and not game.is_shipped:
            raise Refusal(f"This {game.title} is your own. An update would drop your changes.")
        if not (newer := games.newer_edition(game)) or not newer.definition:
            return private_note(table, f"{game.title} is up to date.")
        changed = ChangeGame(definition=newer.definition).run(table)
        return changed.saying(text=f"{table.me.name} updates {newer.title} to its newest edition.")


def follow_limits(table: Table, earlier: Game, characters: list[Character]) -> None:
    """These are kept as changes, so that no Undo takes a counter past its new maximum."""
    game = table.game
    for character in characters:
        game.follow_maxima(table.store.track(character).sheet, earlier)
    for small in table.small_sheets():
        if small.is_hireling:
            update_hireling(game, earlier, small.sheet, table.luck)
    game.cap_shared(table.world.shared)


def start_counters(table: Table, game: Game, fights: list[FightRecord], npcs: list[Npc]) -> None:
    """A foe gets no starting gear, but a counter that is new to it needs a maximum."""
    foes = [game.npc(npc.values) for npc in npcs if npc.values]
    for fight in fights:
        foes += [Sheet(fight.values, game.npc_defaults, prefix=p) for p in npcs_in(fight.values)]
    counters = [each for each in game.foe_fields.values() if isinstance(each, Counter)]
    others = game.fields.keys() - {each.id for each in with_maxima(counters)}
    for foe in foes:
        game.making.start_new(foe, others, table.luck)
