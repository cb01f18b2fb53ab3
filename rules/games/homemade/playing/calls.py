"""One move calls for another: “target makes Take harm (Harm = @total - 1)”."""

import re
from functools import lru_cache

from rules.dice.source import Dice
from rules.errors import Refusal
from rules.fields import Values
from rules.games.homemade.definition import Ask, Change, GameMove
from rules.games.homemade.definition.changes import YOU
from rules.games.homemade.language.formulas import holds
from rules.games.homemade.layout import Layout
from rules.games.homemade.playing import answers, rolling, writing
from rules.games.homemade.playing.questions import input_id
from rules.games.homemade.scope import NO_TARGET, NOTHING, TARGET, Scope
from rules.items import is_ticked
from rules.names import find, ident, plain
from rules.reports import Line
from rules.world import BareWorld

CALLED = re.compile(r"(?P<move>.+?) ?\((?P<given>[^=()]+=.+)\)")
BETWEEN = re.compile(r", ?(?=[^,=()@<>]+=)")
PARTY = "party"


@lru_cache(maxsize=2048)
def read(text: str, layout: Layout) -> tuple[GameMove, list[tuple[Ask, str]]]:
    """The move, and each of its questions that is answered for it."""
    found = CALLED.fullmatch(text)
    move = find(layout.moves, found["move"] if found else text, "move")
    asks = {plain(each.name): each for each in move.ask}
    pairs = (each.partition("=") for each in BETWEEN.split(found["given"])) if found else ()
    return move, [(find(asks, name.strip(), "question"), value.strip()) for name, _, value in pairs]


def scopes(change: Change, move: GameMove, scope: Scope, world: BareWorld) -> list[Scope]:
    """One for each who makes it. For anyone else, the target is whoever called for it."""
    who = plain(change.value)
    if move.who == "table":
        return [scope.of(None)]
    if who == YOU:
        return [scope.of(scope.me, scope.target)]
    if who == TARGET:
        if scope.target is None:
            raise Refusal(NO_TARGET)
        return [scope.of(scope.target, scope.me)]
    if who == PARTY:
        return [scope.of(each, scope.me) for each in world.party()]
    friend = scope.answers[who].owner if who in scope.answers else None
    if friend is None or friend.slots is not scope.layout.own or friend.rest:
        raise Refusal("A move is made by you, target, party, or a friend who was asked for.")
    return [scope.of(each, scope.me) for each in friend.sheets if not each[NOTHING]]


def handed_on(given: list[tuple[Ask, str]], scope: Scope, dice: Dice, lines: list[Line]) -> Values:
    return {input_id(ask): value_for(ask, text, scope, dice, lines) for ask, text in given}


def value_for(ask: Ask, text: str, scope: Scope, dice: Dice, lines: list[Line]) -> object:
    if ask.kind == "number":
        number, rolled = rolling.amount_of(scope, text, dice)
        lines += rolled
        return max(ask.least, min(number, ask.most))
    if ask.kind == "tick":
        return holds(text, scope) if "@" in text else is_ticked(text)
    if ask.kind in ("stat", "choice", "text"):
        return by_name(ask, writing.filled(text, scope, dice, lines), scope.layout)
    return "" if plain(text) == "nothing" else find(scope.answers, text, "question").raw


def by_name(ask: Ask, name: str, layout: Layout) -> str:
    if ask.kind == "stat":
        stats = answers.stats_of(ask, layout).values()
        return find({plain(each.name): each for each in stats}, name, "stat").field.id
    if ask.kind == "choice":
        labels = (label for label, _ in answers.options_in(ask.options).values())
        return ident(find({plain(each): each for each in labels}, name, "option"))
    return name
