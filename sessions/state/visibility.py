"""Who may see which values: everyone, their owner, or whoever runs the game.

`project` is the one place that decides. Views, parts, odds and files are all given its result.
"""

from typing import NamedTuple

from rules.combat.fight import Fight
from rules.fields import PICTURE, Values, maximum_key
from rules.game import NAME, Game
from rules.sheet import Sheet
from sessions.models import Campaign, FightRecord, Npc
from sessions.state.refs import SHARED, SHARED_PREFIX
from sessions.state.roster import Right
from sheets.models import Character, Holder, Tracked

LOOK = "_look"  # seeds an NPC's doodle: a monster if it is positive, and a person if not


class Audience(NamedTuple):
    """Everyone who has these rights in a campaign or, with `player_id`, just one of them."""

    campaign: Campaign
    rights: frozenset[Right]
    player_id: int | None = None

    @property
    def rotates(self) -> bool:
        return bool((game := self.campaign.game) and game.story.rotates)

    @property
    def may_prepare(self) -> bool:
        """Where the telling goes round, every player has a turn to get ready for."""
        right = Right.PLAYER if self.rotates else Right.REFEREE
        return not self.campaign.is_shelf and right in self.rights

    def sees_prep(self, author_id: int | None) -> bool:
        """GMs share a desk, but the next storyteller must not find the last one's surprises."""
        is_own = author_id is not None and author_id == self.player_id
        return self.may_prepare and (is_own or not self.rotates)


def project(thing: Tracked, audience: Audience) -> Values:
    """A thing's values as they may be seen. One that must not be known of has none."""
    values, game = thing.values, audience.campaign.game
    match thing:
        case Character():  # private notes are filed as `field@writer`
            own = f"@{audience.player_id}"
            return {k: v for k, v in values.items() if "@" not in k or k.endswith(own)}
        case Npc():
            return dict(values) if audience.sees_prep(thing.author_id) else {}
        case _ if "preparer" in values and not isinstance(thing, Holder):
            return dict(values) if audience.sees_prep(values["preparer"]) else {}
        case _ if Right.REFEREE in audience.rights:
            return dict(values)
        case FightRecord():
            return fight_for_players(dict(values), game) if game else {}
        case Campaign() if game:
            return shared_for_players(dict(values), game)
    return dict(values)


def fight_for_players(values: Values, game: Game) -> Values:
    if not game.combat or values.get("state") != "on":
        return {}
    # Characters are left out of this line-up, since the record holds nothing secret of them.
    fight = Fight(Sheet(values, {}), game.combat, game.npc_defaults, lambda ref: None)
    npcs = fight.fought
    for npc in npcs:
        game.combat.blur(npc.sheet, shows_health=npc.place["open"])
    veiled = tuple(npc.sheet.prefix for npc in npcs if npc.place["veiled"])
    health = game.combat.health
    plain = {NAME.id, PICTURE, LOOK, health, maximum_key(health), *game.combat.in_plain_sight}
    return {
        key: value
        for key, value in without_hidden(fight).items()
        if not key.startswith(veiled) or key.split(".", 2)[2] in plain
    }


def without_hidden(fight: Fight) -> Values:
    """Of a hidden foe, players can tell only that a fight with nobody to beat is not yet won."""
    record = fight.record
    hidden = {each.id for each in fight.combatants if each.is_hidden}
    if unseen := {each.id for each in fight.taken_off if each.is_hidden}:
        record["beaten"] = [each for each in record["beaten"] if each not in unseen] or None
    order = [each for each in fight.order if each not in hidden]
    record["done"] = sorted(fight.done.intersection(map(fight.holder, order)))
    record["order"] = order
    record["turn"] = None if record["turn"] in hidden else record["turn"]
    known = {*fight.order, *(record["beaten"] or ())}
    if hidden and len({record[f"place.{each}.side"] for each in known}) < 2:
        record["awaits_foes"] = True
    return {
        key: value
        for key, value in record.values.items()
        if not key.startswith(("npc.", "place.")) or key.split(".")[1] in known
    }


def shared_for_players(values: Values, game: Game) -> Values:
    shared = Sheet(values, {}, SHARED, SHARED_PREFIX)
    for kind in game.tabletop.pieces if game.tabletop else ():
        if kind.are_foes and game.combat:
            for piece in kind.on(shared):
                game.combat.blur(piece, shows_health=False)
    return values
