"""Checks on the flat values of fights and NPCs, which the rules and templates take on trust."""

import json
import re
from typing import Annotated, Any, Literal

from pydantic import Field, Strict, TypeAdapter
from typing_extensions import TypedDict

from rules.errors import Refusal
from rules.fields import Values
from rules.game import Game
from rules.turns.lineup import MAX_COMBATANTS
from rules.validation import as_refusal
from sessions.state.visibility import LOOK
from sheets import files

MAX_SHARED = 1_000_000  # characters

Whole = Annotated[int, Strict(), Field(ge=-(10**18), le=10**18)]
Words = Annotated[str, Field(max_length=20_000)]
Switch = Annotated[bool, Strict()]
CombatantId = Annotated[str, Field(pattern=r"^[0-9]{1,9}$")]  # it goes into buttons' actions


class Condition(TypedDict):
    text: Words
    turns: Whole


BY_TYPE: dict[type, TypeAdapter[Any]] = {
    bool: TypeAdapter(Switch),
    int: TypeAdapter(Whole),
    str: TypeAdapter(Words),
}
Plain = Switch | Whole | Words | list[Whole | Words]
PLAIN: TypeAdapter[Any] = TypeAdapter(Plain | dict[str, Plain])
IN_A_FIGHT: dict[str, TypeAdapter[Any]] = {
    "state": TypeAdapter(Literal["setup", "on"]),
    "order": TypeAdapter(Annotated[list[CombatantId], Field(max_length=MAX_COMBATANTS)]),
    "beaten": TypeAdapter(list[CombatantId]),
    "done": TypeAdapter(list[Words]),
    "turn": TypeAdapter(CombatantId),
    "conditions": TypeAdapter(Annotated[list[Condition], Field(max_length=100)]),
    **dict.fromkeys(["round", "rank", "rolled_in"], BY_TYPE[int]),
    **dict.fromkeys(["title", "ref", "side", "out"], BY_TYPE[str]),
}
SHEET_KEY = re.compile(r"[\w-]+(\.[0-9]{1,9}\.[\w-]+)?")


def check_npc(game: Game, values: Values) -> None:
    for key, value in values.items():
        if not SHEET_KEY.fullmatch(key):
            raise Refusal(f"A sheet can't have a “{key}”.")
        if key.rpartition(".")[2] in files.UNREAD:  # copied from a character
            files.check_unknown([value])
            continue
        example = 0 if key == LOOK else game.npc_defaults.get(key)
        with as_refusal(f"A sheet's “{key}”"):
            BY_TYPE.get(type(example), PLAIN).validate_python(value)


def check_fight(game: Game, values: Values) -> None:
    for key, value in values.items():
        if key.startswith("npc."):
            check_npc(game, {key.split(".", 2)[-1]: value})
        else:
            with as_refusal(f"A fight's “{key}”"):
                IN_A_FIGHT.get(key.rpartition(".")[2], PLAIN).validate_python(value)
    if len(order := values.get("order", [])) > len(set(order)):
        raise Refusal("A fight's order has someone twice.")


def check_shared(values: Values) -> None:
    """A game's own state is not described by fields, so only its size is known."""
    if len(json.dumps(values)) > MAX_SHARED:
        raise Refusal(f"A game's shared state can hold {MAX_SHARED:,} characters.")
