// Fitting a map to the grid, from a drag over a few of its own squares or hexes.
import { showToast } from "../table/errors.js";
import { SQUARE, between, closed, cornersOf, distance, onBoard } from "./geometry.js";
import { GRIDS } from "./grids.js";

const SHAKE = 4; // Pixels by which a hand may miss.
const MAX_SQUARES = 400;

export function fitter(part, { store, camera, paper }, from, onDone) {
  const { grid, map } = store.board;
  const count = Math.max(1, part("fit-count").valueAsNumber || 1);
  const isSquare = grid === "square";
  // A drag over squares is held square, so that its guide can be laid on them.
  const held = (to) => {
    const side = Math.max(...to.map((n, axis) => Math.abs(n - from[axis])));
    return isSquare ? to.map((n, axis) => from[axis] + (n < from[axis] ? -side : side)) : to;
  };
  return {
    move: (to) => paper.sketch(isSquare ? lattice(from, held(to), count) : [[from, to]]),
    cancel: () => paper.sketch(),
    end(to) {
      paper.sketch();
      const length = isSquare ? Math.abs(held(to)[0] - from[0]) : distance(from, to);
      const squares = ((map.box[2] - map.box[0]) * count) / length;
      if (!(squares >= 1 && squares <= MAX_SQUARES)) return showToast(`A map can be 1 to ${MAX_SQUARES} squares wide. Check the number, and drag again.`);
      if (store.fog.length && !confirm("Moving the map covers all of it with fog again, and can’t be undone. Go on?")) return;
      const [whole] = isSquare ? wholeSquares(map.box, [from, held(to)], squares, count, SHAKE / camera.zoom) : [];
      const scale = (count * SQUARE) / length;
      const start = from.map((n, axis) => (n - map.box[axis]) * scale);
      const shift = GRIDS[grid].snap(start, 2).map((n, axis) => n - start[axis]);
      const [background_x, background_y] = whole ? [0, 0] : onBoard(shift);
      store.do("change_board", { has_grid: true, background_squares: whole ?? Number(squares.toFixed(3)), background_x, background_y });
      onDone();
    },
  };
}

// Most maps are a whole number of squares from edge to edge, and no drag is exact enough to say so.
function wholeSquares([left, top, right], ends, about, count, shake) {
  const miss = (squares) => {
    const side = (right - left) / squares;
    const offsets = ends.flatMap(([x, y]) => [x - left, y - top]);
    const wrongSize = Math.abs(Math.abs(offsets[2] - offsets[0]) - count * side) / 2;
    return Math.max(wrongSize, ...offsets.map((n) => Math.abs(n - Math.round(n / side) * side)));
  };
  const near = [-3, -2, -1, 0, 1, 2, 3].map((n) => Math.round(about) + n);
  return near.filter((n) => n >= 1 && n <= MAX_SQUARES && miss(n) <= shake).sort((a, b) => miss(a) - miss(b));
}

function lattice(from, to, count) {
  return Array.from({ length: Math.ceil(count) }, (_, n) => {
    const [x, y] = between(from, to, n / count);
    return [[[x, from[1]], [x, to[1]]], [[from[0], y], [to[0], y]]];
  }).flat().concat([closed(cornersOf([...from, ...to]))]);
}
