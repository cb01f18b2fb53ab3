"""Rolling for the order of a fight, at a table or in a forecast."""

from collections.abc import Iterable, Iterator

from rules.combat.rules import Combat
from rules.reports import Line, Report, outcome
from rules.sheet import Sheet
from rules.turns.combatant import AFTER_FOES, BEFORE_FOES, WITH_FOES
from rules.world import BareWorld

Ranked = tuple[int, list[Line]]  # a rank, highest first, and how it came about


def rolled(
    rules: Combat, fighters: Iterable[tuple[Sheet, bool]], world: BareWorld
) -> Iterator[Ranked]:
    """For each fighter in turn, given with whether they are of the party."""
    party_rank = None
    for sheet, is_of_party in fighters:
        if rules.initiative:
            rank, line = rules.initiative(sheet, world)
            yield rank, [{**line, "of": sheet.ref}]
        elif not (is_of_party and rules.first):
            yield BEFORE_FOES if is_of_party else WITH_FOES, []
        elif not rules.first_is_for_all:
            yield placed(sheet.name, rules.first(sheet, world))
        elif party_rank is None:
            party_rank, lines = placed("The party", rules.first(world.shared, world))
            yield party_rank, lines
        else:
            yield party_rank, []


def placed(name: str, report: Report) -> Ranked:
    is_quick = report.get("success", False)
    verdict = outcome(f"{name} goes {'before' if is_quick else 'after'} the foes", good=is_quick)
    lines: list[Line] = [{"text": report["title"]}, *report.get("lines", []), verdict]
    return BEFORE_FOES if is_quick else AFTER_FOES, lines
