"""A table that is already in the middle of a fight, for one person to try."""

from typing import Any

from django.conf import settings

from accounts.models import Player
from accounts.tokens import new_token
from rules.fields import Values
from rules.games import badassery
from sessions import access
from sessions.features.board.actions.boards import FirstBoard
from sessions.features.campaigns import starting
from sessions.features.campaigns.demo_board import lay_board
from sessions.features.cards.actions import AddCard
from sessions.features.characters.actions.making import ImportCharacter
from sessions.features.characters.actions.manage import PlayCharacter
from sessions.features.combat.actions.adding import AddFoes
from sessions.features.combat.actions.running import BeginFight, NewFight
from sessions.features.dice.actions.chat import Say
from sessions.features.pictures import uploads
from sessions.features.portraits.actions import SetPicture
from sessions.features.story.actions.scenes import NewScene
from sessions.log import View
from sessions.models import Campaign
from sessions.writing.action import Action
from sessions.writing.writer import perform
from sheets.files import Contents
from sheets.models import Picture


def hero(
    name: str, stats: tuple[int, ...], talents: dict[str, str], item: str, weakness: str
) -> Values:
    """Not rolled, since a first attack should have a fair chance."""
    sheet = badassery.GAME.sheet({"name": name, "weakness": weakness})
    sheet.update(dict(zip(("strong", "bad", "crap"), stats, strict=True)))
    sheet.fill("hits", 14)
    sheet.fill("energy", 7)
    sheet.add("gear", name=item)
    for stat, talent in talents.items():
        sheet.add("talents", name=talent, stat=stat)
    return sheet.values


PICTURES = settings.ASSETS / "static" / "img" / "demo"
HEROES = {
    "gorp": hero(
        "Gorp the Loud",
        (8, 6, 4),
        {"strong": "Giant swords", "bad": "Insults"},
        "Big ol' sword",
        "Sneaking",
    ),
    "wizzo": hero(
        "Wizzo", (4, 6, 8), {"crap": "Fire magic", "bad": "Lying"}, "Pointy hat", "Giant swords"
    ),
    "pip": hero("Pip", (5, 7, 6), {"bad": "Sneaking", "crap": "Archery"}, "Bow", "Lying"),
}
FOES = {"Bee swarm A": "swarm", "The Queen": "queen"}  # the other swarm shares its picture
WELCOME = (
    "/me has the whole table to try out. Press Attack, roll a stat, draw a portrait, lift the "
    "board's fog or type /r 2d6+1. Under ☰ you can invite a friend, or delete it all."
)


def lay_table(player: Player) -> Campaign:
    """Made of ordinary actions, so it shows only what anyone could have done."""
    campaign = starting.start_campaign(player, "The Bees of Bog End", badassery.GAME.id)

    def do(kind: type[Action], **fields: Any) -> View:
        return perform(player, campaign.pk, kind(key=new_token(), **fields))

    def picture(name: str) -> Picture:
        return uploads.keep(player, (PICTURES / f"{name}.webp").read_bytes())

    for place, (likeness, values) in enumerate(HEROES.items()):
        contents = Contents(campaign.game_id, values, bytes(picture(likeness).webp))
        character = do(ImportCharacter, contents=contents)["character"]
        if place:  # a second character starts as a spare
            do(PlayCharacter, character=character)
    do(NewScene, title="Running from bees", text="The swamp is on your left, and looks worse.")
    do(AddCard, title="The swarm regroups", track="clock", size=4)
    do(AddCard, title="The Queen can be bribed", text="She wants the *hat*.", secret=True)
    do(NewFight)
    do(AddFoes, foe="level_2", count=2, choices={"name": "Bee swarm"})
    do(AddFoes, foe="mini_boss", choices={"name": "The Queen", "specials": "Royal sting"})
    do(BeginFight)
    fight = access.table_for(player, campaign.pk).world.fight
    sheets = [each.sheet for each in fight.combatants] if fight else []
    for sheet in sheets:
        if sheet.name in FOES:
            do(SetPicture, ref=sheet.ref, picture=picture(FOES[sheet.name]).pk)
    do(FirstBoard)
    refs = [sheet.ref for sheet in sheets[:-1]]  # the last is left for the visitor to place
    lay_board(do, campaign.boards.get().pk, refs)
    do(Say, text=WELCOME)
    return campaign
