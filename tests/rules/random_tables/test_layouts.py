"""Random tables, written in every layout, are read back with the same chances."""

import csv
import io
import json
import textwrap
from collections import Counter
from fractions import Fraction
from itertools import pairwise, product, zip_longest
from random import Random

import pytest

from rules.random_tables import Corrections, as_markdown, read_table, tables_in
from tests.rules.runners.tables import chances_of

WORDS = "apron bell candle drum egg flute glove hook ink jug key ladle mask net oar pipe".split()  # noqa: SIM905
DICE = {
    "d6": [(6,)],
    "1d8": [(8,)],
    "d20": [(20,)],
    "d100": [(100,)],
    "2d6": [(6,), (6,)],
    "3d6": [(6,), (6,), (6,)],
    "d8+d12": [(8,), (12,)],
    "d66": [(6, 10), (6,)],
}


def totals_of(dice):
    faces = [[face * (*times, 1)[0] for face in range(1, n + 1)] for n, *times in DICE[dice]]
    return Counter(map(sum, product(*faces)))


class Sample:
    """A table, and the chances that it must be read with."""

    def __init__(self, random, dice=None, one_each=False, words=(1, 3)):
        self.random, self.dice = random, dice or random.choice(list(DICE))
        ways = totals_of(self.dice)
        totals = sorted(ways)
        count = len(totals) if one_each else random.randint(4, min(12, len(totals)))
        cuts = [0, *sorted(random.sample(range(1, len(totals)), count - 1)), len(totals)]
        self.spans = [totals[a:b] for a, b in pairwise(cuts)]
        self.texts = [
            " ".join(random.choices(WORDS, k=random.randint(*words))).capitalize() for _ in cuts[1:]
        ]
        self.weights = [sum(ways[total] for total in span) for span in self.spans]
        self.chances = Counter()
        for text, weight in zip(self.texts, self.weights, strict=True):
            self.chances[text] += Fraction(weight, ways.total())
        dash = random.choice(["-", "–", " - "])
        self.numbers = [
            f"{span[0]}{dash}{span[-1]}" if span[1:] else str(span[0]) for span in self.spans
        ]
        if self.dice == "d100":
            self.numbers[-1] = self.numbers[-1].replace("100", "00")
        self.rows = list(zip(self.numbers, self.texts, strict=True))

    def in_columns(self):
        count = self.random.choice([2, 2, 3]) if len(self.rows) > 5 else 2
        height = -(-len(self.rows) // count)
        columns = [self.rows[n : n + height] for n in range(0, len(self.rows), height)]
        return [sum(line, ()) for line in zip_longest(*columns, fillvalue=("", ""))]

    def cells(self, lines):
        """As Markdown, or as a spreadsheet saves them."""
        kind = self.random.choice(["markdown", "bold", "\t", ",", ";", "|"])
        if kind in ("markdown", "bold"):
            width = len(lines[0])
            first = [f"**{cell}**" for cell in lines[0]] if kind == "bold" else lines[0]
            rule = ["---"] * width
            top = [[""] * width, rule, first] if kind == "bold" else [first, rule]
            return "\n".join(f"| {' | '.join(line)} |" for line in [*top, *lines[1:]])
        out = io.StringIO()
        csv.writer(out, delimiter=kind, lineterminator="\n").writerows(lines)
        return out.getvalue()

    def lines(self, lines):
        return "\n".join([f"{self.dice} Finds", *lines])


def rows(random):
    table = Sample(random)
    return table, table.cells([(table.dice, "Find"), *table.rows])


def numbers_last(random):
    table = Sample(random)
    return table, table.cells([("Find", table.dice), *(row[::-1] for row in table.rows)])


def side_by_side(random):
    table = Sample(random)
    lines = table.in_columns()
    return table, table.cells([(table.dice, "Find") * (len(lines[0]) // 2), *lines])


def side_by_side_with_no_header(random):
    table = Sample(random, random.choice(["d6", "d20", "2d6", "d100"]))
    return table, "\n".join("\t".join(line) for line in table.in_columns())


def side_by_side_in_a_pdf(random):
    table = Sample(random)
    return table, table.lines(" ".join(line).strip() for line in table.in_columns())


def along_the_lines(random):
    table = Sample(random, random.choice(["d6", "1d8", "d20"]), one_each=True)
    lines = [a + b for a, b in zip(table.rows[::2], table.rows[1::2], strict=True)]
    return table, table.cells([(table.dice, "Find") * 2, *lines])


def numbered_cells(random):
    table = Sample(random, random.choice(["d6", "1d8", "d20"]), one_each=True)
    cells = [f"{number}. {text}" for number, text in table.rows]
    half = len(cells) // 2
    return table, table.cells([("Finds", "More"), *zip(cells[:half], cells[half:], strict=True)])


def across(random):
    table = Sample(random)
    return table, table.cells([(table.dice, *table.numbers), ("Find", *table.texts)])


def grid(random):
    table = Sample(random, "d66", one_each=True)
    lines = [(str(n + 1), *table.texts[6 * n : 6 * n + 6]) for n in range(6)]
    return table, table.cells([("d66", *"123456"), *lines])


def two_dice(random):
    table = Sample(random, "d66", one_each=True)
    lines = [(number[0] * (number[1] == "1"), number[1], text) for number, text in table.rows]
    return table, table.cells([("d6", "d6", "Find"), *lines])


def weights(random):
    table = Sample(random)
    lines = [("Weight", "Find"), *zip(map(str, table.weights), table.texts, strict=True)]
    return table, table.cells(lines if random.random() < 0.5 else [line[::-1] for line in lines])


def numbered_lines(random):
    table = Sample(random)
    mark = random.choice([" ", ". ", ") ", ": ", "\n"])
    return table, table.lines(mark.join(row) for row in table.rows)


def wrapped(random):
    table = Sample(random, words=(2, 25))
    lines = (textwrap.fill(" ".join(row), random.randint(36, 60)) for row in table.rows)
    return table, table.lines(lines)


def plain_list(random):
    table = Sample(random, one_each=True)
    bullet = random.choice(["", "- ", "• "])
    return table, table.lines(bullet + text for text in table.texts)


def roll20(random):
    table = Sample(random)
    items = zip(table.texts, table.weights, strict=True)
    lines = (f"!import-table-item --Finds --{text} --{weight} --" for text, weight in items)
    return table, "\n".join(["!import-table --Finds --hide", *lines])


def foundry(random):
    table = Sample(random, random.choice(["d20", "2d6", "d8+d12"]))
    key = random.choice(["text", "description", "name"])
    results = [
        {"range": [span[0], span[-1]], key: f"<p>{text}</p>"}
        for span, text in zip(table.spans, table.texts, strict=True)
    ]
    return table, json.dumps({"name": "Finds", "formula": table.dice, "results": results}, indent=1)


def datasworn(random):
    table = Sample(random, "d100")
    spans = [{"min": span[0], "max": span[-1]} for span in table.spans]
    spans = [{"roll": each} for each in spans] if random.random() < 0.5 else spans
    lines = [{**span, "text": text} for span, text in zip(spans, table.texts, strict=True)]
    oracle = {"type": "oracle_rollable", "name": "Finds", "dice": "1d100", "rows": lines}
    return table, json.dumps({"oracles": {"all": {"contents": {"finds": oracle}}}})


PASTES = [
    rows,
    numbers_last,
    side_by_side,
    side_by_side_with_no_header,
    side_by_side_in_a_pdf,
    along_the_lines,
    numbered_cells,
    across,
    grid,
    two_dice,
    weights,
    numbered_lines,
    wrapped,
    plain_list,
]
SEEDS = range(25)


def read_in(text):
    (seen,) = tables_in(text, Corrections())
    assert seen.reading, f"{seen.problem}\n{text}"
    return seen.reading.table


@pytest.mark.parametrize("layout", [*PASTES, roll20, foundry, datasworn])
def test_a_table_is_read_back_with_its_chances(layout):
    for seed in SEEDS:
        table, text = layout(Random(seed))
        read = read_in(text)
        assert chances_of(read) == table.chances, text
        assert read_table(text) == read == read_in(as_markdown(read, "Finds")), text


@pytest.mark.parametrize("layout", PASTES)
def test_line_ends_letter_case_and_a_title_change_nothing(layout):
    for seed in SEEDS:
        table, text = layout(Random(seed))
        for ends in ("\r\n", "\r"):
            assert chances_of(read_in(f"\ufeff{text}\n\n".replace("\n", ends))) == table.chances
        assert chances_of(read_in(f"Things in a shed\n\n{text}")) == table.chances, text
        for case in (str.upper, str.lower):
            chances = {case(words): chance for words, chance in table.chances.items()}
            assert chances_of(read_in(case(text))) == chances, case(text)


@pytest.mark.parametrize("heading", ["## {}\n\nSome words about them.\n\n", "{}\n"])
def test_a_chapter_gives_all_its_tables_by_name(heading):
    layouts = [rows, side_by_side, grid] if "#" in heading else []
    for seed in SEEDS:
        random = Random(seed)
        made = [random.choice([*layouts, numbered_lines, wrapped])(random) for _ in range(4)]
        parts = (heading.format(WORDS[n].title()) + text for n, (_, text) in enumerate(made))
        found = tables_in(chapter := "\n\n".join(parts), Corrections())
        assert [each.name for each in found] == ["Apron", "Bell", "Candle", "Drum"], chapter
        assert [each.problem for each in found] == [""] * 4, [
            (f.problem, f.text) for f in found if f.problem
        ]
        assert [chances_of(each.reading.table) for each in found] == [t.chances for t, _ in made]
