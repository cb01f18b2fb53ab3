// The kinds of grid. sessions/features/board/grids.py has the same sums.
import { SQUARE, distance, onBoard } from "./geometry.js";

const ROW = (SQUARE * Math.sqrt(3)) / 2; // From one row of hexes to the next.
const turned = ([x, y]) => [y, x];

// `repeat` is the size of a piece that tiles the plane, and `lines` are those in it.
const square = {
  repeat: [SQUARE, SQUARE],
  lines: [[[0, SQUARE], [0, 0], [SQUARE, 0], [SQUARE, SQUARE], [0, SQUARE]]],
  // A token two squares wide stands on a corner.
  snap(point, size = 1) {
    const shift = (Math.ceil(size) % 2) / 2;
    return point.map((n) => (Math.round(n / SQUARE - shift) + shift) * SQUARE);
  },
  step: (point, [dx, dy]) => [point[0] + dx * SQUARE, point[1] + dy * SQUARE],
  measure: (a, b) => distance(a, b) / SQUARE,
};

const hex = {
  repeat: [SQUARE, 2 * ROW],
  lines: [
    [[0.5, 0], [0.5, 1], [0, 2], [0, 4], [0.5, 5], [0.5, 6]],
    [[0.5, 1], [1, 2], [1, 4], [0.5, 5]],
  ].map((line) => line.map(([x, y]) => [x * SQUARE, (y * ROW) / 3])),
  snap(point) {
    const [a, b] = [0, 1].map((n) => {
      const row = Math.floor(point[1] / ROW) + n;
      const shift = Math.abs(row % 2) / 2;
      return [(Math.round(point[0] / SQUARE - shift) + shift) * SQUARE, row * ROW];
    });
    return distance(a, point) <= distance(b, point) ? a : b;
  },
  // Up and down zigzag, so that going on leads straight.
  step([x, y], [dx, dy]) {
    const aside = dy && (Math.round(y / ROW) % 2 ? -0.5 : 0.5);
    return [x + (dx + aside) * SQUARE, y + dy * ROW];
  },
  measure(a, b) {
    const [across, rows] = [Math.abs(a[0] - b[0]) / SQUARE, Math.abs(a[1] - b[1]) / ROW];
    return rows + Math.max(0, across - rows / 2);
  },
};

const flat_hex = {
  repeat: turned(hex.repeat),
  lines: hex.lines.map((line) => line.map(turned)),
  snap: (point) => turned(hex.snap(turned(point))),
  step: (point, by) => turned(hex.step(turned(point), turned(by))),
  measure: (a, b) => hex.measure(turned(a), turned(b)),
};

export const GRIDS = { square, hex, flat_hex };
const snapping = (board) => (board.has_grid && board.snaps ? GRIDS[board.grid] : null);

export const settled = (board, point, size) => onBoard(snapping(board)?.snap(point, size) ?? point);
export const stepped = (board, point, [dx, dy]) => snapping(board)?.step(point, [dx, dy]) ?? square.step(point, [dx / 2, dy / 2]);

/** Drawn to a line of a square grid that is within reach. */
export function attracted(board, point, reach) {
  const corner = snapping(board) === square ? square.snap(point, 2) : point;
  return point.map((n, axis) => (Math.abs(corner[axis] - n) <= reach ? corner[axis] : n));
}

export function lengthInWords(board, a, b) {
  const cells = (snapping(board) ?? square).measure(a, b);
  const rounded = (n) => Number(n.toFixed(1));
  const [, each, unit] = board.scale.match(/^([\d.,]+)(.*)/) ?? [];
  if (each) return `${rounded(cells * each.replace(",", "."))}${unit}`;
  const [one, many] = board.has_grid && board.grid !== "square" ? ["hex", "hexes"] : ["square", "squares"];
  return `${rounded(cells)} ${rounded(cells) === 1 ? one : many}`;
}
