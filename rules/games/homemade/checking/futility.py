"""Keys that would come to nothing, since what they read is not there when they are used."""

from rules.errors import Refusal
from rules.games.homemade import building
from rules.games.homemade.building import Bases
from rules.games.homemade.checking.mistakes import Mistakes
from rules.games.homemade.definition import Definition
from rules.games.homemade.language.formulas import roots_in
from rules.games.homemade.layout import Layout
from rules.games.homemade.playing import groups, making
from rules.games.homemade.playing.starts import has_a_start


def check_futility(definition: Definition, bases: Bases, found: Mistakes) -> None:
    layout = building.layout_of(definition, bases)
    for n in range(len(definition.creation)):
        with found.at("creation", n, "fields"):
            check_started(n, layout)
    for n, move in enumerate(definition.move):
        for m, ask in enumerate(move.ask if move.who == "party" else ()):
            with found.at("move", n, "ask", m, "only_if"):
                if roots_in(ask.only_if) & layout.own.keys():
                    raise Refusal("The party is asked once for all, so this can't read one sheet.")
    for n, rule in enumerate(definition.rule):
        with found.at("rule", n, "when"):
            if "table" in roots_in(rule.when, *(f"{c.amount} {c.when}" for c in rule.changes)):
                raise Refusal("A standing rule reads only its own sheet, and no shared counter.")


def check_started(position: int, layout: Layout) -> None:
    *earlier, spec = layout.definition.creation[: position + 1]
    if spec.kind == "points" and (listing := groups.MorePoints(spec, layout).listing):
        items, _ = listing
        if has_a_start(items.spec) and items.field.id not in making.started(earlier, layout):
            raise Refusal(f"{items.name} has no items yet. Name it in an earlier step that rolls.")
