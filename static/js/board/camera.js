// Which part of the board is in view. A point on the screen is `point * zoom + [x, y]`.
import { between, clamp, onBoard } from "./geometry.js";

const [FARTHEST, USUAL, NEAREST] = [0.008, 0.55, 4]; // At the usual zoom a token is a fingertip wide.

export class Camera extends EventTarget {
  x = 0;
  y = 0;
  zoom = USUAL;
  width = 0;
  height = 0;
  #stage;
  #frame = null;
  #pinnedAt = null; // Where the stage's corner is on the screen, while a pointer is down.

  constructor(stage) {
    super();
    this.#stage = stage;
    new ResizeObserver(() => this.#measure()).observe(stage);
    this.#measure();
  }

  get middle() {
    return this.#under([this.width / 2, this.height / 2]);
  }

  get box() {
    return [...this.#under([0, 0]), ...this.#under([this.width, this.height])];
  }

  onStage({ clientX, clientY }) {
    const [left, top] = this.#corner();
    return [clientX - left, clientY - top];
  }

  /** While it is pinned, the board stays still under the hand, however the page shifts round it. */
  pin(isPinned) {
    const corner = this.#corner();
    this.#pinnedAt = isPinned ? corner : null;
  }

  locate(event) {
    return this.#under(this.onStage(event));
  }

  pan(dx, dy) {
    this.x += dx;
    this.y += dy;
    this.#frame ??= requestAnimationFrame(() => {
      this.#frame = null;
      this.dispatchEvent(new Event("move"));
    });
  }

  zoomBy(factor, [x, y] = [this.width / 2, this.height / 2]) {
    const before = this.zoom;
    this.zoom = clamp(before * factor, FARTHEST, NEAREST);
    const change = 1 - this.zoom / before;
    this.pan((x - this.x) * change, (y - this.y) * change);
  }

  centre([x, y]) {
    this.pan(this.width / 2 - x * this.zoom - this.x, this.height / 2 - y * this.zoom - this.y);
  }

  fit([left, top, right, bottom], nearest = USUAL) {
    this.zoom = clamp(0.92 * Math.min(this.width / (right - left), this.height / (bottom - top)), FARTHEST, nearest);
    this.centre(between([left, top], [right, bottom]));
  }

  /** Wipes a canvas that covers the stage, and gives its context in the board's units. */
  wiped(canvas, density) {
    const { x, y, zoom } = this;
    const [width, height] = [this.width, this.height].map((side) => Math.round(side * density));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = canvas.getContext("2d");
    context.resetTransform();
    context.clearRect(0, 0, width, height);
    context.setTransform(zoom * density, 0, 0, zoom * density, x * density, y * density);
    return context;
  }

  #under([x, y]) {
    return onBoard([(x - this.x) / this.zoom, (y - this.y) / this.zoom]);
  }

  // Checked at each use, since a stage can move with no event to say so.
  #corner() {
    const { left, top } = this.#stage.getBoundingClientRect();
    const [x, y] = this.#pinnedAt ?? [left, top];
    if (x !== left || y !== top) {
      this.#pinnedAt = [left, top];
      this.pan(x - left, y - top);
    }
    return [left, top];
  }

  #measure() {
    const { clientWidth: width, clientHeight: height } = this.#stage;
    if (!width) return; // Another tab is showing.
    this.#corner();
    const share = this.#pinnedAt ? 0 : 0.5; // Half keeps the same point in the middle.
    this.pan((width - this.width) * share, (height - this.height) * share);
    Object.assign(this, { width, height });
  }
}
