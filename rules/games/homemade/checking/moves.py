"""The mistakes that a move can have."""

from rules.combat.arena import Arena
from rules.errors import Refusal
from rules.games.homemade import likeness
from rules.games.homemade.checking.changes import check_changes, check_options
from rules.games.homemade.checking.formulas import check_condition, check_formula, check_when
from rules.games.homemade.checking.mistakes import Mistake, Mistakes, Place
from rules.games.homemade.checking.outcomes import check_reachable
from rules.games.homemade.definition import Ask, GameMove, Step
from rules.games.homemade.language.formulas import span
from rules.games.homemade.language.names import AGAINST, BUILT_IN, OUTCOME, OWN, Fall
from rules.games.homemade.layout import Layout
from rules.games.homemade.playing import answers
from rules.games.homemade.playing.attempts import Attempt
from rules.games.homemade.playing.moves import OwnMove
from rules.games.homemade.playing.questions import HIGHEST, OF_EACH
from rules.games.homemade.reading import Reader
from rules.games.homemade.scope import Scope
from rules.names import find, ident, plain
from rules.sheet import Sheet


def check_move(written: GameMove, place: Place, layout: Layout, found: Mistakes) -> None:
    """A mistake in what it takes from another is told at `like`."""
    with found.at(*place, "like"):
        move = likeness.whole(written, {plain(each.name): each for each in layout.definition.move})
        check_whole(move, layout, inner := Mistakes())
        for each in inner:
            own = likeness.place_in(written, move, each.place)
            found.append(Mistake((*place, *(own or ["like"])), each.problem))


def check_whole(move: GameMove, layout: Layout, found: Mistakes) -> None:
    for n, ask in enumerate(move.ask):
        with found.at("ask", n, "options" if ask.kind == "choice" else "of"):
            check_ask(ask, move, layout)
    if move.is_for_all and move.target != "nobody":
        found.append(Mistake(("target",), f"A move of the {move.who} has no target."))
    if move.together and (move.part or move.target != "enemy"):
        found.append(Mistake(("together",), "This is for a roll at one enemy, with no parts."))
    if found:
        return
    blank = Sheet({}, {})
    with found.at("only_if"):
        aimed = blank if move.hidden and move.target != "nobody" else None
        check_condition(move.only_if, OwnMove(move, layout).scope(blank, blank, aimed))
    after = check_roll(move, usual_attempt(move, layout).scope, found)
    for n, step in enumerate(move.step):
        check_step(step, ("step", n), move, after, found)
    check_results(move, after, found)


def check_ask(ask: Ask, move: GameMove, layout: Layout) -> None:
    if move.is_for_all and ask.kind in ("stat", "item", "items", "option"):
        raise Refusal(f"A move of the {move.who} can't ask for what is on one sheet.")
    if ask.by == "target" and move.target == "nobody":
        raise Refusal("The target can answer only in a move that is aimed at someone.")
    match ask.kind:
        case "stat":
            names = [slot.name for slot in answers.stats_of(ask, layout).values()]
            for name in names:
                check_formula(f"@{{{name}}}", Reader(layout, Sheet({}, {})))
            if ident(ask.usually) not in ("", HIGHEST, *map(ident, names)):
                raise Refusal(f"It starts at “{ask.usually}”, which is not one of these.")
        case "choice" if ident(ask.usually) not in ("", *answers.options_in(ask.options)):
            raise Refusal(f"It starts at “{ask.usually}”, which is not one of these.")
        case "item" | "items":
            answers.list_of(ask, layout)
        case "option" if not answers.list_of(ask, layout).options:
            raise Refusal("That list has no options.")
        case "number" if not ask.least <= ask.start <= ask.most:
            raise Refusal(f"It must start from {ask.least} to {ask.most}.")


def usual_attempt(move: GameMove, layout: Layout) -> Attempt:
    """By a blank sheet, with nothing chosen."""
    blank = Sheet({}, {})
    scope = OwnMove(move, layout).scope(blank, blank, blank if move.target != "nobody" else None)
    return Attempt.of(move, scope, {}, Arena({}, seed=0))


def check_roll(move: GameMove, scope: Scope, found: Mistakes) -> Scope:
    """Returns what formulas know after it."""
    check_changes(move.cost, ("cost",), scope, found)
    unanswered = scope.of(scope.me, scope.target if move.hidden else None)
    for n, ask in enumerate(move.ask):
        with found.at("ask", n, "only_if"):
            name = plain(ask.name)
            own = {name: scope.answers[name]} if ask.kind in OF_EACH else {}
            is_later = move.hidden or ask.by == "target"
            check_condition(ask.only_if, scope if is_later else unanswered.answered(own))
        with found.at("ask", n, "must"):
            check_condition(ask.must, scope)
        with found.at("ask", n, "adds"):
            check_formula(ask.adds, scope)
        check_changes(ask.cost, ("ask", n, "cost"), scope, found)
    falls: dict[str, Fall] = {}
    scope = scope.after(falls)
    for n, part in enumerate(move.part):
        with found.at("part", n, "name"):
            if plain(part.name) in (*BUILT_IN, *scope.answers, *scope.layout.own):
                raise Refusal(f"Something else is called “{part.name}”. Choose another name.")
        with found.at("part", n, "roll"):
            check_formula(part.roll or "?", scope)
        falls[plain(part.name)] = Fall(1, (1,))
    for key in ("roll", "against", "with_no_dice"):
        with found.at(key):
            check_formula(getattr(move, key), scope)
    return scope.after(falls | dict.fromkeys([OWN, AGAINST], Fall(1, (1,))))


def check_step(step: Step, place: Place, move: GameMove, scope: Scope, found: Mistakes) -> None:
    with found.at(*place, "name"):
        if not (step.adds or step.rerolls or step.cancels or step.dice):
            raise Refusal("Say what it adds, rerolls or cancels.")
        if not move.roll:
            raise Refusal("The move has no roll for this to follow.")
        if step.by == "target" and (move.target == "nobody" or not move.against):
            raise Refusal("The target has steps only in a roll against them.")
    for key in ("rerolls", "cancels"):
        with found.at(*place, key):
            find({"": None, **scope.falls}, getattr(step, key), "part of the roll")
    with found.at(*place, "which"):
        if plain(step.which) not in ("", "all", "highest", "lowest"):
            span(step.which).holds(1, scope)
    with found.at(*place, "adds"):
        before = {key: each for key, each in scope.falls.items() if key not in (OWN, AGAINST)}
        check_formula(step.adds, scope.after(before))
    with found.at(*place, "only_if"):
        check_condition(step.only_if, scope)
    check_changes(step.cost, (*place, "cost"), scope, found)


def check_results(move: GameMove, rolled: Scope, found: Mistakes) -> None:
    scope = rolled.after({**rolled.falls, OUTCOME: Fall(1)})
    check_changes(move.changes, ("changes",), scope, found)
    for n, outcome in enumerate(move.outcome):
        with found.at("outcome", n, "when"):
            check_when(outcome.when, scope if outcome.also else rolled)
            check_reachable(move, n)
        with found.at("outcome", n, "table"):
            if outcome.table or outcome.row:
                scope.layout.table(outcome.table)
        with found.at("outcome", n, "row"):
            check_formula(outcome.row, scope)
        with found.at("outcome", n, "pick"):
            check_formula(outcome.pick or "?", scope, dice=False)
        check_changes(outcome.changes, ("outcome", n, "changes"), scope, found)
        check_options(outcome.option, ("outcome", n, "option"), scope, found)
