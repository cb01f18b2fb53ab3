"""A formula read back in plain words, so that the player can see how it was understood."""

from itertools import groupby

from rules.dice.checks import fixed_sides
from rules.dice.condition import fixed_condition
from rules.dice.source import faces_of
from rules.dice.tree import (
    Again,
    Call,
    Chain,
    Clamp,
    Comparison,
    Goal,
    Group,
    Judge,
    Labelled,
    Modifier,
    Node,
    Number,
    RollLine,
    Select,
    Sort,
    Term,
)

SYMBOLS = {"+": "+", "-": "−", "*": "×", "/": "÷"}
FUNCTIONS = {
    "": "({})",
    "-": "−{}",
    "floor": "({}, rounded down)",
    "ceil": "({}, rounded up)",
    "round": "({}, rounded)",
    "abs": "({}, made positive)",
}
COMPARISONS = {
    "=": "{}",
    "<": "under {}",
    "<=": "{} or less",
    ">": "over {}",
    ">=": "{} or more",
    "under": "under {}",
    "vs": "{} or more",
}
VERBS = {
    "reroll": "reroll {}",
    "explode": "explode {}",
    "compound": "explode {} into the same die",
    "penetrate": "explode {} with −1 on each extra die",
    "successes": "count {}",
    "failures": "count {} as failures",
    "subtract": "take one away for {}",
    "deduct": "score {} as −1",
    "critical": "mark {} as critical",
    "fumble": "mark {} as fumbles",
}


def line_reading(line: RollLine) -> str:
    runs = [(each, len(list(run))) for each, run in groupby(f.reading for f in line.formulas)]
    return "; ".join(f"{each}, {times} times" if times > 1 else each for each, times in runs)


def read_aloud(tree: Node, goal: Goal | None) -> str:
    if goal is None:
        return words(tree)
    return f"{words(tree)}, needing {COMPARISONS[goal.kind].format(enclosed(goal.target))}"


def words(node: Node) -> str:
    match node:
        case Number():
            return node.words
        case Term(count, sides):
            dice = f"{words(count)}d{sides if isinstance(sides, str) else words(sides)}"
            size = fixed_sides(node)
            faces = faces_of(size) if size else None
            return ", ".join([dice, *(modifier_words(each, faces) for each in node.modifiers)])
        case Group(items, function="min" | "max" as function):
            end = "highest" if function == "max" else "lowest"
            return f"(the {end} of {listed([enclosed(item) for item in items])})"
        case Group(items):
            rolls = " and ".join(map(enclosed, items))
            rolls = f"{rolls} together" if node.by_die else f"{{{rolls}}}"
            return ", ".join([rolls, *(modifier_words(each, None) for each in node.modifiers)])
        case Chain(first, rest):
            steps = (f"{SYMBOLS[sign]} {enclosed(operand)}" for sign, operand in rest)
            return " ".join([enclosed(first), *steps])
        case Call(function, argument):
            inner = enclosed(argument) if function == "-" else words(argument)
            return FUNCTIONS[function].format(inner)
        case Labelled(inner_node, label):
            return f"{enclosed(inner_node)} [{label}]"


def enclosed(node: Node) -> str:
    """Brackets stop "keep the highest 3" from running into the "+ 2" after it."""
    has_modifiers = isinstance(node, Term | Group) and node.modifiers
    has_brackets = isinstance(node, Group) and node.function
    return f"({words(node)})" if has_modifiers and not has_brackets else words(node)


def modifier_words(modifier: Modifier, faces: range | None) -> str:
    match modifier:
        case Select(kind, end, count):
            return f"{kind} the {end} {words(count)}".removesuffix(" 1")
        case Sort(kind):
            return f"{'highest' if kind == 'descending' else 'lowest'} first"
        case Clamp(kind, bound):
            return f"each die at {'least' if kind == 'min' else 'most'} {words(bound)}"
        case Judge(kind, when):
            return VERBS[kind].format(which_faces((when,), None))
        case Again(kind, when, once, limit):
            often = " once" if once else " until none are left" if kind == "reroll" else ""
            cap = f" ({words(limit)} at most)" if limit else ""
            return VERBS[kind].format(which_faces(when, faces)) + often + cap


def which_faces(comparisons: tuple[Comparison, ...], faces: range | None) -> str:
    """Names the faces when they are few, which settles whether "<2" takes in the 2."""
    if faces and len(faces) <= 100 and all(map(is_plain, comparisons)):
        condition = fixed_condition(comparisons, faces[-1])
        matching = [f"{face}s" for face in faces if condition and condition(face)]
        if 1 <= len(matching) <= 3:
            return listed(matching)
    return listed([comparison_words(each) for each in comparisons])


def is_plain(comparison: Comparison) -> bool:
    return comparison.target is None or words(comparison.target).isdigit()


def comparison_words(comparison: Comparison) -> str:
    if comparison.target is None:
        return "top faces"
    target = words(comparison.target)
    if comparison.sign == "=" and target.isdigit():
        return f"{target}s"
    phrase = COMPARISONS[comparison.sign].format(target)
    return f"dice {phrase}" if comparison.sign in ("<", ">") else f"dice of {phrase}"


def listed(items: list[str]) -> str:
    *most, last = items
    return f"{', '.join(most)} and {last}" if most else last
