"""What the rules of habits.lark mean."""

import re
from dataclasses import replace
from typing import Any, NamedTuple

from lark import Token, v_args
from lark.tree import Meta

from rules.dice import remarks
from rules.dice.errors import FormulaError, Span
from rules.dice.in_words import read_aloud
from rules.dice.limits import MAX_ROLLS, check_dice
from rules.dice.modifiers import ONE, Spelled
from rules.dice.phrases import COUNTS, Phrase, count_in, with_edge, with_selections
from rules.dice.text import fold
from rules.dice.transformer import Interpreter, Numbers, span_of, with_label
from rules.dice.tree import Call, Chain, Dialect, Formula, Goal, Judge, Node, Number, Term, pools_in

SIX = Number(6, "6")
SIGNS = {"plus": "+", "minus": "-", "divided": "/", "times": "*", "multiplied": "*", "x": "*"}
LONE_MARK = re.compile(r"(?<=\s)!\s+(?!vs|under)[^\W\d]{3}")
SPACED_COUNT = re.compile(r"\b\d+\s+(?=d[\d%])")
ADDED_WORD = re.compile(r"[-+]\s*(\w+)")
SUM_AS_TARGET = (
    "To compare a die with a sum, put the whole sum in brackets, as in d100<=(45+10). "
    "To count the die first, put that in them, as in (d100<=45)+10."
)


class Written(NamedTuple):
    tree: Node
    goal: Goal | None
    span: Span


@v_args(inline=True, meta=True)
class LineInterpreter(Interpreter):
    def __init__(self, text: str, dialect: Dialect, numbers: Numbers) -> None:
        super().__init__(text, dialect, numbers, doubts_counts=True)
        self.start_roll()

    def start_roll(self) -> None:
        self.least_dice = 0
        self.keeps: list[Phrase] = []
        self.edges: list[Phrase] = []
        self.has_kinds = False

    def line(self, meta: Meta, *rolls: list[Formula]) -> list[list[Formula]]:
        formulas = [formula for each in rolls for formula in each]
        check_rolls(len(formulas), span_of(meta))
        check_dice(sum(each.least_dice for each in formulas), span_of(meta))
        # Or 1d6*1,000 would be two rolls.
        plain = next((each for each in formulas if not pools_in(each.tree)), None)
        if plain and len(rolls) > 1:
            raise FormulaError(
                f"“{plain.text}” has no dice, so it can't be one of several rolls. "
                "Write numbers with no comma, as in 1000 or 1.5.",
                *span_of(meta),
            )
        return list(rolls)

    def roll(
        self,
        meta: Meta,
        repeat: Token | None,
        written: Written,
        repeated: Token | None,
        remark: Token | None,
    ) -> list[Formula]:
        tree, goal, (start, end) = written
        comment = self.typed(remark).strip() if remark else ""
        if remark:
            self.check_remark(start, remark)
        if self.has_kinds and not goal and remarks.is_label(comment):
            tree, end, comment = labelled_last(tree, comment), meta.end_pos, ""
        times = count_in(repeat or "") * count_in(repeated or "")
        check_rolls(times, span_of(meta))
        text = self.text[start:end].strip()
        formula = Formula(text, comment, read_aloud(tree, goal), tree, goal, self.least_dice)
        self.start_roll()
        return [formula] * times

    def formula(self, meta: Meta, *parts: Any) -> Written:  # type: ignore[override]
        tree, goal = super().formula(meta, *parts[1:])
        if goal and pools_in(goal.target) and (phrases := self.keeps + self.edges):
            message = "Both sides have dice, so say which with kh or kl, as in 2d20kh vs d20."
            raise FormulaError(message, *phrases[0].span)
        tree = with_edge(with_selections(tree, self.keeps, self.dialect), goal, self.edges)
        self.least_dice += len(self.edges)
        return Written(tree, goal, span_of(meta))

    def keep(self, meta: Meta, words: Token) -> None:
        self.keeps.append(Phrase(words.strip(",() "), span_of(meta)))

    def edge(self, meta: Meta, words: Token) -> None:
        self.edges.append(Phrase(words.strip(",() "), span_of(meta)))

    def labelled(self, meta: Meta, node: Node, *after: Token | None) -> Node:
        labels = [each for each in after if each]
        for kind in (each for each in labels if each.type == "KIND"):
            self.check_remark(0, kind)
            self.has_kinds = True
        return super().labelled(meta, node, *labels) if labels else node

    def sum(self, meta: Meta, first: Node, *others: Any) -> Node:
        signs = map(sign_of, others[::2])
        pairs = list(zip(signs, others[1::2], strict=True))
        if is_one_die_counted(first) and isinstance(others[1], Number):
            raise FormulaError(SUM_AS_TARGET, *span_of(meta))
        return super().sum(meta, first, *(part for pair in pairs for part in pair))

    product = sum

    def name(self, meta: Meta, word: Token) -> Node:
        if word in COUNTS and word not in self.numbers():
            return Number(COUNTS[word], str(COUNTS[word]))
        longer = re.match(r"\w+\s+\w+", self.text[meta.start_pos :])
        if longer and longer[0].casefold() in self.numbers():
            message = f"A space ends a name, so type @{{{longer[0]}}}."
            raise FormulaError(message, meta.start_pos, meta.start_pos + longer.end())
        try:
            return self.look_up(self.typed(word), span_of(meta))
        except FormulaError as error:
            raise FormulaError(f"{error} Put # before a comment.", *span_of(meta)) from None

    def modifier(self, meta: Meta, word: Token, number: Node | None) -> Spelled:
        if word == "!" and LONE_MARK.match(fold(self.text), meta.start_pos):
            message = "To explode, put ! right after the dice. For a comment, use # instead."
            raise FormulaError(message, *span_of(meta))
        is_apart = self.text[meta.start_pos - 1].isspace()
        if word == "d" and is_apart and isinstance(number, Number) and number.value > 2:
            raise self.run_together(meta.start_pos, f"To drop dice, type dl{number.words}.")
        return super().modifier(meta, word, number)

    def run_together(self, at: int, otherwise: str) -> FormulaError:
        """Two rolls with only a space between them could be read as one, and wrongly."""
        both = f"{self.text[:at].strip()}, {self.text[at:].strip()}"
        return FormulaError(f"For two rolls, type {both}. {otherwise}", at, at + 1)

    def term(self, meta: Meta, count: Node | None, sides: Node | str, *spelled: Spelled) -> Node:
        spaced = SPACED_COUNT.search(fold(self.text))  # the first, since some space them all
        if self.least_dice and spaced and spaced.start() == meta.start_pos:
            raise self.run_together(spaced.end(), "For so many dice, leave the space out.")
        digits = sides.words if isinstance(sides, Number) else ""
        if re.fullmatch("6{2,6}", digits):
            return self.digit_dice(meta, digits, is_alone=count in (None, ONE) and not spelled)
        if re.fullmatch("0{2,3}", digits):
            sides = Number(int(f"1{digits}"), f"1{digits}")
        if spelled and self.dialect == "roll20":
            self.check_x(meta, sides, spelled[-1])
        return super().term(meta, count, sides, *spelled)

    def digit_dice(self, meta: Meta, digits: str, is_alone: bool) -> Node:
        """d66 is a d6 for the tens and another for the ones."""
        span = span_of(meta)
        if not is_alone:
            raise FormulaError(
                f"d{digits} is a d6 for each digit, and is rolled by itself. For two such rolls, "
                f"type 2#d{digits}. For a die with {digits} sides, type d({digits}).",
                *span,
            )
        places = [Number(10**n, str(10**n)) for n in reversed(range(1, len(digits)))]
        first, *rest = (Chain(self.term(meta, ONE, SIX), (("*", each),), span) for each in places)
        added = (*rest, self.term(meta, ONE, SIX))
        return Call("", Chain(first, tuple(("+", each) for each in added), span))

    def check_x(self, meta: Meta, sides: Node | str, last: Spelled) -> None:
        """A book's 2d10x10 is a product, and Foundry's explodes. Who plays as in Foundry knows."""
        highest = 100 if sides == "%" else sides.value if isinstance(sides, Number) else 0
        start, end = last.span
        match last.word, last.number:
            case "x", Number(face, digits) if digits.isdigit() and face <= highest:
                if face % 5 == 0 or self.text[start - 1].isspace():
                    dice = self.text[meta.start_pos : start].strip()
                    raise FormulaError(
                        f"To multiply, type {dice}*{face}. To explode on a {face}, type "
                        f"{dice}!{face}. To roll {face} times, type {face}#{dice}.",
                        start,
                        end,
                    )

    def check_remark(self, roll_start: int, token: Token) -> None:
        words = self.typed(token).strip()
        start = self.text.index(words, token.start_pos)
        roll = self.text[roll_start:start].strip()
        remarks.check_remark(roll, words, start)
        for added in ADDED_WORD.finditer(fold(words)):
            if added[1] in self.numbers():
                spelling = f"To count it, type {roll} {added[0]} and then the words."
                raise remarks.swallowed(added[0], spelling, roll, words, start + added.start())


def is_one_die_counted(node: Node) -> bool:
    match node:
        case Term(count=Number(1), modifiers=(Judge("successes"),)):
            return True
    return False


def sign_of(word: str) -> str:
    return SIGNS.get(word.split()[0], word)


def check_rolls(count: int, span: Span) -> None:
    if not 1 <= count <= MAX_ROLLS:
        raise FormulaError(f"A line can have from 1 to {MAX_ROLLS} rolls.", *span)


def labelled_last(tree: Node, label: str) -> Node:
    if not isinstance(tree, Chain):
        return with_label(tree, label)
    *others, (sign, last) = tree.rest
    return replace(tree, rest=(*others, (sign, with_label(last, label))))
