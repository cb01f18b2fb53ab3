// What lies between the map and the ink: the grid and the fog. It is painted afresh as the view moves.
import { EDGE, SQUARE, clamp } from "./geometry.js";
import { GRIDS } from "./grids.js";

const FOG = "#6f6a61"; // As in sessions/features/board/maps.py.
const THIN_FOG = "#4a3d7a80"; // A referee's, in a colour that few maps have.
const [SMALLEST_CELL, RIM] = [10, 6]; // pixels
const BEYOND = 8 * EDGE; // The fog goes on much further than a canvas can count.

export class Paper {
  #canvas;
  #camera;
  #store;
  #outline = null;
  #path = null;
  #draft = null; // A change to the fog that is still being drawn.
  #guides = [];
  #frame = null;
  #cell = document.createElement("canvas");

  constructor(canvas, camera, store) {
    [this.#canvas, this.#camera, this.#store] = [canvas, camera, store];
    camera.addEventListener("move", () => this.#paint());
    store.addEventListener("change", () => this.#paintSoon());
  }

  /** Lines, and perhaps fog, for what a tool is about to do. With nothing, they go. */
  sketch(guides = [], draft = null) {
    [this.#guides, this.#draft] = [guides, draft];
    this.#paintSoon();
  }

  #paintSoon() {
    this.#frame ??= requestAnimationFrame(() => this.#paint());
  }

  #paint() {
    cancelAnimationFrame(this.#frame);
    this.#frame = null;
    const { board, fog, fogChanges, news } = this.#store;
    const changes = [...fogChanges, this.#draft].filter(Boolean);
    const hasFog = fog.length || changes.length;
    this.#canvas.hidden = !(hasFog || board?.has_grid || this.#guides.length);
    if (this.#canvas.hidden) return;
    const context = this.#camera.wiped(this.#canvas, Math.min(devicePixelRatio, 2));
    Object.assign(context, { lineCap: "round", lineJoin: "round" });
    if (hasFog) this.#paintFog(context, fog, changes, news.sees_all);
    // Beneath the fog, where an unbroken grid would suggest an empty floor.
    context.globalCompositeOperation = "destination-over";
    if (board?.has_grid) this.#paintGrid(context, GRIDS[board.grid]);
    context.globalCompositeOperation = "source-over";
    this.#paintGuides(context);
  }

  #paintFog(context, outline, changes, isSeenThrough) {
    if (outline !== this.#outline) [this.#outline, this.#path] = [outline, pathOf(outline.flat())];
    context.fillStyle = context.strokeStyle = isSeenThrough ? THIN_FOG : FOG;
    context.fill(this.#path, "evenodd");
    // The server paints a map out a little further than this, and the grid would show on that rim.
    if (!isSeenThrough && this.#store.board.map) Object.assign(context, { lineWidth: RIM / this.#camera.zoom }).stroke(this.#path);
    const colour = context.fillStyle;
    for (const { shape, is_covered } of changes) {
      // Cleared first, so that fog on fog is no darker.
      paintChange(context, shape, "destination-out", FOG);
      if (is_covered) paintChange(context, shape, "source-over", colour);
    }
  }

  #paintGrid(context, { repeat: [wide, high], lines }) {
    const scale = context.getTransform().a;
    if (SQUARE * this.#camera.zoom < SMALLEST_CELL) return;
    const cell = Object.assign(this.#cell, { width: Math.ceil(wide * scale), height: Math.ceil(high * scale) });
    const pen = cell.getContext("2d");
    pen.scale(cell.width / wide, cell.height / high);
    // Dark on light, to show on any map.
    for (const [strokeStyle, width] of [["#fffdf738", 3], ["#26231f55", 1]]) {
      Object.assign(pen, { strokeStyle, lineWidth: width / this.#camera.zoom }).stroke(pathOf(lines));
    }
    const pattern = context.createPattern(cell, "repeat");
    pattern.setTransform(new DOMMatrix().scale(wide / cell.width, high / cell.height));
    context.fillStyle = pattern;
    context.fillRect(-BEYOND, -BEYOND, 2 * BEYOND, 2 * BEYOND);
  }

  #paintGuides(context) {
    for (const [strokeStyle, width] of [["#ffffff", 5], ["#2456a3", 2]]) {
      Object.assign(context, { strokeStyle, lineWidth: width / this.#camera.zoom }).stroke(pathOf(this.#guides));
    }
  }
}

function paintChange(context, shape, globalCompositeOperation, colour) {
  Object.assign(context, { globalCompositeOperation, fillStyle: colour, strokeStyle: colour, lineWidth: 2 * shape.reach });
  if (shape.line) context.stroke(pathOf([shape.line]));
  else if (shape.corners) context.fill(pathOf([shape.corners]));
  else context.fillRect(-BEYOND, -BEYOND, 2 * BEYOND, 2 * BEYOND);
}

function pathOf(lines) {
  const path = new Path2D();
  for (const line of lines) {
    const points = line.map((point) => point.map((n) => clamp(n, -BEYOND, BEYOND)));
    path.moveTo(points[0][0] + 0.01, points[0][1]); // so that a single point makes a dot
    for (const point of points) path.lineTo(...point);
  }
  return path;
}
