"""Names that look different to a GM, and would be taken for one another in play."""

import re
from collections.abc import Callable, Sequence

from rules.errors import Refusal
from rules.games.homemade.building import Bases
from rules.games.homemade.checking.mistakes import Mistakes
from rules.games.homemade.definition import Definition
from rules.games.homemade.language.clauses import tidy
from rules.games.homemade.layout import item_name
from rules.games.homemade.playing.answers import NUMBERED
from rules.names import ident, listed, plain

OF_THE_ROLL = re.compile(r"(?i)@(successes|natural|highest|lowest)\b")
EITHER = re.compile(
    r"\b(natural|highest|lowest|margin) (\d{1,9}) or (\d{1,9})(?=$| and | or (?!more|less))"
)
SIGNS = "Signs and capitals don't tell names apart"


def check_clashes(definition: Definition, bases: Bases, found: Mistakes) -> None:
    fields = {plain(each.name) for each in definition.field if not each.removed}
    for n, field in enumerate(definition.field):
        names = [*listed(field.options), *(each.name for each in field.option)]
        with found.at("field", n, "options" if field.options else "option"):
            if field.kind == "list" and not field.removed:
                check_distinct(names, item_name, f"{SIGNS}, nor does what is in brackets.")
            elif not field.removed:
                check_distinct(names, plain, f"{SIGNS}.")
    for n, move in enumerate(definition.move):
        for m, ask in enumerate(move.ask):
            with found.at("move", n, "ask", m, "options"):
                advice = f"{SIGNS}, nor does a number at the end. For a range, ask for a number."
                check_distinct(listed(ask.options), label_of, advice)
        own = fields | {plain(each.name) for each in move.part}
        for m, outcome in enumerate(move.outcome):
            with found.at("move", n, "outcome", m, "when"):
                for name in (e for e in OF_THE_ROLL.findall(outcome.when) if plain(e) in own):
                    raise Refusal(f"Write @{{{name}}} for your own, or {name} for the roll's.")
                check_either(outcome.when)


def check_either(when: str) -> None:
    """In “natural 1 or 20”, the 20 would be a total."""
    for measure, one, other in EITHER.findall(tidy(when)):
        if measure == "natural" or abs(int(one) - int(other)) == 1:
            raise Refusal(f"Write “{measure} {one} or {measure} {other}”, or “or total {other}”.")


def label_of(option: str) -> str:
    return ident(numbered["label"] if (numbered := NUMBERED.fullmatch(option)) else option)


def check_distinct(names: Sequence[str], key_of: Callable[[str], str], why: str) -> None:
    seen: dict[str, str] = {}
    for name in names:
        if not (key := key_of(name)):
            raise Refusal(f"“{name}” needs a letter or a digit in it.")
        if seen.setdefault(key, name) != name:
            raise Refusal(f"“{seen[key]}” and “{name}” would be one option. {why}")
