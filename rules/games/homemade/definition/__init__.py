"""All that a home-made game can say. The file's keys and the builder's forms come from here."""

from rules.games.homemade.definition.changes import SENTENCE, Change, Option, Rule
from rules.games.homemade.definition.game import (
    VERSION,
    Definition,
    FightRules,
    Monster,
    Shared,
    Table,
)
from rules.games.homemade.definition.moves import Ask, GameMove, Outcome, RollPart, Step
from rules.games.homemade.definition.sheet import Column, Creation, SheetField

__all__ = [
    "SENTENCE",
    "VERSION",
    "Ask",
    "Change",
    "Column",
    "Creation",
    "Definition",
    "FightRules",
    "GameMove",
    "Monster",
    "Option",
    "Outcome",
    "RollPart",
    "Rule",
    "Shared",
    "SheetField",
    "Step",
    "Table",
]
