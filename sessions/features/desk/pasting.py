"""Monsters from a book, as they would be kept at this table."""

from dataclasses import replace

from rules.combat.rules import Reading
from rules.errors import Refusal
from rules.game import NAME
from sessions.state import prep
from sessions.state.table import Table

MAX_AT_ONCE = 200


def readings(table: Table, text: str) -> list[Reading]:
    return checked(table, read(table, text))


def read(table: Table, text: str) -> list[Reading]:
    combat = table.game.combat
    if combat is None or combat.read_foes is None:
        raise Refusal(f"Napkin can't read monsters for {table.game.title}.")
    if not (found := combat.read_foes(text)):
        raise Refusal("Paste at least one monster: its name, and then its stats.", "text")
    if len(found) > MAX_AT_ONCE:
        raise Refusal(f"That is {len(found)} monsters. Paste up to {MAX_AT_ONCE} at once.", "text")
    return found


def checked(table: Table, found: list[Reading]) -> list[Reading]:
    """One whose name is taken is left out, so pasting twice keeps nothing twice."""
    kept = [npc.values["name"].casefold() for npc in prep.npcs(table)]
    judged = []
    for each in found:
        if not (problem := each.problem or problem_of(each, kept)):
            kept.append(each.name.casefold())
        judged.append(replace(each, problem=problem))
    return judged


def problem_of(reading: Reading, kept: list[str]) -> str:
    if reading.name.casefold() in kept:
        return "You have one of that name already."
    if len(kept) >= prep.MAX_NPCS:
        return f"You can keep {prep.MAX_NPCS} NPCs in a campaign."
    try:
        NAME.clean(reading.name)
        prep.ABOUT.clean(reading.notes)
    except Refusal as refusal:
        return str(refusal)
    return ""
