from collections import Counter
from random import Random

import pytest

from sessions.plumbing.memo import WHO, Memo


class Cells:
    """A spreadsheet. Which cells a formula reads depends on what it finds in the first."""

    def __init__(self, random):
        self.memo, self.worked = Memo(), Counter()
        self.values = dict.fromkeys(range(6), 0)
        self.formulas = {n: [random.randrange(-1, n) for _ in range(3)] for n in range(6, 20)}

    def work(self, cell, reader, read):
        if cell == -1:
            self.memo.note(WHO)
            return reader
        if cell in self.values:
            self.memo.note(cell)
            return self.values[cell]
        first, odd, even = self.formulas[cell]
        return (read(first, reader) + read(odd if read(first, reader) % 2 else even, reader)) % 3

    def kept(self, cell, reader):
        def work():
            self.worked[cell] += 1
            return self.work(cell, reader, self.kept)

        return self.memo.get(f"cell {cell}", reader, work)

    def afresh(self, cell, reader):
        return self.work(cell, reader, self.afresh)


@pytest.mark.parametrize("seed", range(40))
def test_what_is_kept_is_what_would_be_worked_out_afresh(seed):
    random = Random(seed)
    cells = Cells(random)
    for _ in range(60):
        changed = random.sample(range(6), random.randint(1, 3))
        cells.values |= {cell: random.randrange(3) for cell in changed}
        cells.memo.forget(changed)
        for _ in range(random.randrange(12)):
            asked = random.randrange(20), random.randrange(3)
            assert cells.kept(*asked) == cells.afresh(*asked)


@pytest.fixture
def cells():
    cells = Cells(Random(0))
    cells.formulas = {6: [0, 1, 2], 7: [6, 3, 3], 8: [-1, 3, 3], 9: [8, 3, 3]}
    return cells


def test_a_result_is_shared_unless_it_depends_on_who_asks(cells):
    for reader in (1, 2, 1):
        cells.kept(7, reader), cells.kept(9, reader)
    assert (cells.worked[7], cells.worked[9]) == (1, 2)


def test_a_change_stops_at_a_result_that_comes_out_the_same(cells):
    cells.kept(7, 1)
    assert cells.memo.forget([1]) == set()  # which was never read
    cells.values[2] = 3
    assert cells.memo.forget([2]) == set()
    cells.values[2] = 1
    assert cells.memo.forget([2]) == {"cell 7"}
    assert (cells.worked[6], cells.worked[7]) == (3, 1)
