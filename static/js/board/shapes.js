// A shape is one of the portrait pad's strokes, or a label: { text, colour, size, x, y }.
// Or it is some `pieces`, such as what the fog leaves of a line.
import { paint } from "../drawing/stroke.js";
import { around, distanceToSegment, overlap, union } from "./geometry.js";

export const font = (size) => `${size}px "Patrick Hand", sans-serif`;
const measurer = document.createElement("canvas").getContext("2d");
const [boxes, faintOnes] = [new WeakMap(), new WeakMap()];

/** Always the same object for one shape, since painted ones are known by that. */
export function faint(shape) {
  if (!faintOnes.has(shape)) faintOnes.set(shape, { pieces: [shape], opacity: 0.45 });
  return faintOnes.get(shape);
}

export function paintShape(context, shape) {
  if (shape.pieces) return paintPieces(context, shape);
  if (shape.points) return paint(context, shape);
  const { text, colour, size, x, y } = shape;
  Object.assign(context, { font: font(size), textAlign: "center", textBaseline: "middle", fillStyle: colour });
  context.fillText(text, x, y);
}

function paintPieces(context, { pieces, opacity = 1 }) {
  context.globalAlpha = opacity;
  for (const piece of pieces) paintShape(context, piece);
  context.globalAlpha = 1;
}

export function boxOf(shape) {
  if (!boxes.has(shape)) boxes.set(shape, measure(shape));
  return boxes.get(shape);
}

function measure({ pieces, points, text, size, x, y }) {
  if (pieces) return union(pieces.map(boxOf));
  if (points) return union(points.map((point) => around(point, size)));
  measurer.font = font(size);
  const half = measurer.measureText(text).width / 2;
  return [x - half, y - size / 2, x + half, y + size / 2];
}

export function touches(shape, point, reach) {
  if (shape.pieces) return shape.pieces.some((piece) => touches(piece, point, reach));
  if (!overlap(boxOf(shape), around(point, reach))) return false;
  const isNear = (end, index, all) => distanceToSegment(point, all[index - 1] ?? end, end) <= reach + shape.size / 2;
  return shape.points?.some(isNear) ?? true;
}
