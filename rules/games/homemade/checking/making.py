"""The mistakes that a step of making a character can have."""

from rules.errors import Refusal
from rules.games.homemade.checking.formulas import check_condition, check_formula
from rules.games.homemade.checking.mistakes import Mistakes
from rules.games.homemade.definition import Creation
from rules.games.homemade.layout import Layout
from rules.games.homemade.playing import groups, making
from rules.games.homemade.scope import lonely
from rules.names import find, listed
from rules.sheet import Sheet


def check_creation(spec: Creation, position: int, layout: Layout, found: Mistakes) -> None:
    place = "creation", position
    with found.at(*place, "only_if"):
        if spec.only_if and position == 0:
            raise Refusal("The first step is for everyone.")
        check_condition(spec.only_if, lonely(layout, Sheet({}, {})))
    if spec.kind == "move":
        with found.at(*place, "move"):
            move = find(layout.moves, spec.move, "move")
            if move.target != "nobody" or move.is_for_all:
                raise Refusal(f"{move.name} must be one character's move, aimed at nobody.")
        return
    with found.at(*place, "fields"):
        if not listed(spec.fields):
            raise Refusal("Name some fields, with commas between.")
        making.slots_of(spec, layout)
        if spec.kind not in ("roll", "choose"):
            group = groups.group(spec, layout)
            count = len(group.slots)
            with found.at(*place, "values" if spec.kind == "assign" else "points"):
                check_group(group, count)


def check_group(group: groups.Group, count: int) -> None:
    spec = group.spec
    values = listed(spec.values)
    if isinstance(group, groups.MorePoints):
        if not 0 < (spec.points or 0) <= 100:
            raise Refusal("Give the points to add, from 1 to 100.")
    elif isinstance(group, groups.Points):
        low = count * spec.least
        high = count * group.most
        if not low <= (low if spec.points is None else spec.points) <= high:
            raise Refusal(f"These fields can add up to {low} at least and {high} at most.")
    elif isinstance(group, groups.Assign) and len(values) != count:
        raise Refusal(f"There are {count} fields, and {len(values)} values for them.")
    for value in values:
        check_formula(value, lonely(group.layout, Sheet({}, {})))
