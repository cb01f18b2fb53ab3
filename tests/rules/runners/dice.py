from rules import dice as formulas
from rules.dice.odds import odds as exact_odds


def _typed(given):
    return given["text"], given.get("dialect", "roll20"), lambda: given.get("numbers", {})


def roll(given, dice):
    return formulas.roll_line(formulas.parse_line(*_typed(given)), dice)


def odds(given, dice):
    return vars(exact_odds(formulas.parse(*_typed(given))))
