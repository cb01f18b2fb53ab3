"""Putting characters into campaigns and into play, and taking them out."""

from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery

from rules.errors import Refusal
from rules.game import Game, family_of
from sessions.features.characters.shelf import shelved
from sessions.live.hub import hub
from sessions.models import Campaign, Placement
from sessions.models.campaigns import shelf_id
from sessions.state.limits import check_room_for
from sessions.state.table import Table
from sheets.models import Character, Edition

MAX_CHARACTERS = 1000
MAX_PLAYING = 12


def create(table: Table, game: Game) -> Character:
    check_game(table.campaign, game.id)
    check_room(table.me.id)
    status = arriving(table.campaign, table.me.id)
    game_id = table.campaign.game_id or Edition.objects.keep(game).id  # its own edition
    character = Character.objects.create(owner_id=table.me.id, game_id=game_id, status=status)
    Placement.objects.create(character=character, campaign=table.campaign)
    return table.store.track(character)


def bring(table: Table, character_id: int) -> Character:
    """From this player's shelf."""
    shelf = Campaign.objects.shelf_of(table.me.id)
    # The writer has locked only this table, and another process may be editing on the shelf.
    Campaign.objects.select_for_update().get(pk=shelf.pk)
    if (found := shelved(table.me.id).filter(pk=character_id).first()) is None:
        raise Refusal("That character is not on your shelf. Take them from their campaign first.")
    check_game(table.campaign, found.game_id)
    adopt(table, found)
    character = table.store.track(found)
    character.status = arriving(table.campaign, table.me.id)
    Placement.objects.filter(character=character).update(campaign=table.campaign)
    redraw(shelf.pk)
    return character


def adopt(table: Table, character: Character) -> None:
    """Everyone in a campaign plays its edition of the game."""
    if (game := table.campaign.game) and character.game_id != game.id:
        earlier = character.game
        character.adopt(game, table.luck)
        game.follow_maxima(character.sheet, earlier)
        character.save(update_fields=["game_id", "values"])


def play(table: Table, character: Character) -> None:
    character.status = Character.Status.PLAYING
    check_room_for(character, table)


@check_room_for.register
def _(character: Character, table: Table) -> None:
    playing = in_play(table, character.owner_id)
    if character in playing and len(playing) > MAX_PLAYING:
        raise Refusal(f"A player can have {MAX_PLAYING} characters in play at once.")


def shelve(table: Table, characters: QuerySet[Character]) -> None:
    """The only way that they leave a campaign. A thousand take no more queries than one."""
    rows = list(characters.values_list("pk", "owner", "status"))
    shelves = Campaign.objects.shelves_of({owner for _, owner, _ in rows})
    there = Character.objects.filter(placement__campaign__in=shelves.values())
    has_one = set(there.filter(status=Character.Status.PLAYING).values_list("owner", flat=True))
    changed: dict[int, str] = {}
    for pk, owner, status in rows:
        if status in (Character.Status.PLAYING, Character.Status.SPARE):
            now = Character.Status.SPARE if owner in has_one else Character.Status.PLAYING
            if now != status:
                changed[pk] = now
            has_one.add(owner)
    for character in characters.filter(pk__in=changed):
        table.store.track(character).status = changed[character.pk]
    own_shelf = Character.objects.filter(pk=OuterRef("pk")).values(shelf=shelf_id("owner"))
    Placement.objects.filter(character__in=characters).update(campaign=Subquery(own_shelf))
    for shelf in shelves.values():
        redraw(shelf)


def arriving(campaign: Campaign, owner_id: int) -> str:
    """A newcomer plays, unless their player has someone in play there already."""
    theirs = Character.objects.filter(placement__campaign=campaign, owner=owner_id)
    return (
        Character.Status.SPARE
        if theirs.filter(status=Character.Status.PLAYING).exists()
        else Character.Status.PLAYING
    )


def in_play(table: Table, owner_id: int) -> list[Character]:
    return [character for character in table.playing() if character.owner_id == owner_id]


def check_game(campaign: Campaign, game_id: str) -> None:
    if campaign.game and campaign.game.family != family_of(game_id):
        raise Refusal(f"{campaign} plays {campaign.game.title}, and that character doesn't.")


def check_room(owner_id: int) -> None:
    if Character.objects.filter(owner=owner_id).count() >= MAX_CHARACTERS:
        raise Refusal(f"A player can have {MAX_CHARACTERS:,} characters, counting the bin.")


def redraw(campaign_id: int) -> None:
    """For the campaign at the far end of a move, whose own log says nothing of it."""
    transaction.on_commit(lambda: hub.redraw(campaign_id))
