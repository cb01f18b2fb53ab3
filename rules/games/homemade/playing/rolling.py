"""A formula rolled, as a line of the log."""

from collections.abc import Sequence

from rules.dice import roll
from rules.dice.limits import check_dice
from rules.dice.source import Dice
from rules.games.homemade import formulas
from rules.games.homemade.playing.throws import faces_in, total_of
from rules.games.homemade.scope import Scope, about_target
from rules.reports import Line


def roll_line(scope: Scope, text: str, dice: Dice, lead: str = "") -> tuple[int, Line]:
    formula = formulas.read(formulas.filled(text, scope))
    rolled = roll(formula, dice)
    total = total_of(rolled)
    told: Line = {
        "faces": faces_in(rolled),
        "text": lead + formulas.with_total(formula.text, total),
    }
    return total, kept_from_players(told, scope, text, lead)


def kept_from_players(told: Line, scope: Scope, formula: str, lead: str = "") -> Line:
    """Say whose numbers a line gives away. Of two, it is the foe's that may be hidden."""
    if scope.tells_secret_health(formula):
        told = {**told, "text": lead + formula.strip()}
    is_foe = scope.target and scope.target.prefix and about_target(formula)
    whose = scope.target if is_foe else scope.me
    return {**told, "of": whose.ref} if whose else told


def check_dice_in(lines: Sequence[Line]) -> None:
    """Each formula has its limit, but one press of a button can roll many formulas."""
    check_dice(sum(len(line.get("faces", ())) for line in lines), (0, 0))
