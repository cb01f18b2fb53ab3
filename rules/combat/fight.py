from rules.combat.rules import Combat
from rules.turns.order import TurnOrder


class Fight(TurnOrder[Combat]):
    """A fight, with all that its game has to say about it in `rules`."""
