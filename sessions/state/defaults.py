"""Every value is stored: a character's, an item's, a foe's and the shared sheet's.

One that was left to its field's default would change when a new edition of the game changed that.
"""

from collections.abc import Collection

from rules.fields import Values, unstored
from rules.game import NAME
from rules.turns.lineup import npcs_in
from rules.turns.record import owner_in
from sessions.models import Campaign, FightRecord, Npc
from sessions.state.refs import SHARED_PREFIX
from sheets.models import Holder, Tracked


def missing(thing: Tracked, values: Values, near: Collection[str] | None = None) -> Values:
    """The defaults that a thing with these values would lean on. One with no name is not made.

    Of a fight's many foes, it can be asked for only those that have one of the fields `near`.
    """
    match thing:
        case Holder() if NAME.id in values:
            return unstored(thing.game.fields, values)
        case Npc() if NAME.id in values and (game := thing.campaign.game):
            return unstored(game.npc_fields, values)
        case FightRecord() if game := thing.campaign.game:
            if near is not None:
                foes = tuple({owner_in(field) for field in near if field.startswith("npc.")})
                values = {k: v for k, v in values.items() if k.startswith(foes)} if foes else {}
            return {
                prefix + key: default
                for prefix, npc in npcs_in(values).items()
                for key, default in unstored(game.npc_fields, npc).items()
            }
        case Campaign() if game := thing.game:
            shared = {SHARED_PREFIX + field.id: field.default for field in game.shared_fields}
            return {key: shared[key] for key in shared.keys() - values.keys()}
    return {}


def store_all(thing: Tracked) -> None:
    thing.values |= missing(thing, thing.values)
