// Points are [x, y] in the board's units. These numbers match sessions/features/board/shapes.py.
export const SQUARE = 100;
export const LONGEST_STROKE = 1000;
export const EDGE = 50_000;

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
export const onBoard = (point) => point.map((n) => clamp(Math.round(n), -EDGE, EDGE));
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const between = (a, b, part = 0.5) => [0, 1].map((axis) => a[axis] + (b[axis] - a[axis]) * part);

// A box is [left, top, right, bottom].
export const around = ([x, y], reach) => [x - reach, y - reach, x + reach, y + reach];
export const overlap = (a, b) => a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3];
export const boxAround = (points) => union(points.map((point) => around(point, 0)));
export const cornersOf = ([left, top, right, bottom]) => [[left, top], [right, top], [right, bottom], [left, bottom]];
export const closed = (corners) => [...corners, corners[0]];
export const grown = ([left, top, right, bottom], by) => [left - by, top - by, right + by, bottom + by];
export const union = (boxes) =>
  boxes.reduce((a, b) => [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])]);

export function distanceToSegment(point, a, b) {
  const along = (point[0] - a[0]) * (b[0] - a[0]) + (point[1] - a[1]) * (b[1] - a[1]);
  return distance(point, between(a, b, clamp(along / distance(a, b) ** 2 || 0, 0, 1)));
}
