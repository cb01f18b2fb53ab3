"""A ref names a thing, or a part of one. Actions, tokens and changes all point with refs.

character:3            a character
character:3/units.1    one of their units
encounter:7/npc.52     an NPC in a fight
npc:4                  an NPC that is kept for later
sheet:5                a small sheet: the stash, a ship, a hireling
table                  the sheet that the whole table shares
table/vehicles.2       a piece on it
"""

SHARED = "table"
SHARED_PREFIX = "game."  # starts the keys of that sheet among the campaign's values


def thing_of(ref: str) -> str:
    return ref.partition("/")[0]


def part_of(ref: str) -> str:
    """Empty if the ref names a whole thing."""
    return ref.partition("/")[2]


def kind_of(ref: str) -> str:
    return ref.partition(":")[0]


def id_in(ref: str, kind: str) -> int | None:
    """The id, if the ref names a whole thing of this kind."""
    number = ref.removeprefix(f"{kind}:")
    return int(number) if number != ref and number.isdecimal() and len(number) < 19 else None


def id_of(ref: str) -> int:
    """For a ref that a stored thing gave itself."""
    return int(ref.partition(":")[2])
