"""The cells of a board. static/js/board/grids.js has the same sums."""

from math import dist, floor, sqrt

from sessions.features.board.shapes import SQUARE

ROW = SQUARE * sqrt(3) / 2  # from one row of hexes to the next
Pair = tuple[int, int]


def middle_of(grid: str, column: int, row: int) -> Pair:
    if grid == "square":
        return column * SQUARE + SQUARE // 2, row * SQUARE + SQUARE // 2
    if grid == "hex":
        return column * SQUARE + row % 2 * SQUARE // 2, round(row * ROW)
    return middle_of("hex", row, column)[::-1]


def cell_at(grid: str, x: int, y: int) -> Pair:
    if grid == "square":
        return x // SQUARE, y // SQUARE
    if grid == "flat_hex":
        return cell_at("hex", y, x)[::-1]

    def away(cell: Pair) -> float:
        return dist(middle_of(grid, *cell), (x, y))

    rows = floor(y / ROW), floor(y / ROW) + 1
    return min(((round(x / SQUARE - row % 2 / 2), row) for row in rows), key=away)
