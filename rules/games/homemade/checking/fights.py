"""Whether what a game says about the order of its fights fits together."""

from rules.errors import Refusal
from rules.games.homemade.checking.mistakes import Mistakes
from rules.games.homemade.definition import Definition
from rules.names import find, plain


def check_order(definition: Definition, found: Mistakes) -> None:
    fight = definition.fight
    with found.at("fight", "initiative"):
        if fight.initiative and fight.turns not in ("", "in order"):
            raise Refusal(f"Initiative is for turns “in order”, and these are “{fight.turns}”.")
    with found.at("fight", "lowest_first"):
        if fight.lowest_first and not fight.initiative:
            raise Refusal("There is no initiative to be the lowest. Give it a formula.")
    with found.at("fight", "each_round"):
        if fight.each_round and not (fight.initiative or fight.first):
            raise Refusal("There is nothing to roll again: no initiative, and no move for first.")
    with found.at("fight", "first"):
        if fight.first:
            check_first(definition)


def check_first(definition: Definition) -> None:
    if definition.fight.turns != "by sides":
        raise Refusal("A move decides who goes first only when turns are “by sides”.")
    moves = {plain(each.name): each for each in definition.move}
    move = find(moves, definition.fight.first, "move")
    if move.target != "nobody" or move.who == "monsters":
        raise Refusal(f"{move.name} must be a move of the party's, aimed at nobody.")
    if not move.like and not any(each.tone == "good" for each in move.alternatives):
        raise Refusal(f"{move.name} needs a good outcome, for those who go before the foes.")
