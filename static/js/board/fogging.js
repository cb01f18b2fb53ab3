// The Fog tool: a brush, a box and a polygon, each of which reveals or covers.
import { around, boxAround, clamp, closed, cornersOf, distance } from "./geometry.js";
import { attracted } from "./grids.js";

// In pixels on the screen, whatever the zoom.
const [BRUSH, MAGNET, CLOSING] = [24, 8, 16];
const [MAX_POINTS, MAX_CORNERS, MAX_REACH] = [200, 100, 5000];

export class Fogging {
  #part;
  #view;
  #corners = []; // of a polygon that is not yet closed

  constructor(part, view) {
    [this.#part, this.#view] = [part, view];
    const all = (is_covered, question) => () => {
      if (!view.store.fog.length || confirm(question)) view.store.do("change_fog", { shape: "all", is_covered });
      part("stage").focus();
    };
    part("cover-all").onclick = all(true, "Cover the whole board again?");
    part("clear-all").onclick = all(false, "Reveal the whole board to the players?");
    part("close-shape").onclick = () => this.#close();
    part("fog-shapes").onchange = () => this.callOff();
  }

  get canUndo() {
    const { news, fogChanges, isUndoingFog } = this.#view.store;
    return Boolean((news.can_undo_fog && !isUndoingFog) || fogChanges.length || this.#corners.length);
  }

  undo() {
    if (this.#corners.length) this.#setCorners(this.#corners.slice(0, -1));
    else if (this.canUndo) this.#view.store.do("undo_fog", {});
  }

  callOff() {
    this.#setCorners([]);
  }

  begin(from) {
    const kind = this.#part("fog-shapes").querySelector(":checked").value;
    if (kind === "polygon") return { tap: (at) => this.#addCorner(at) };
    const shapeTo = kind === "brush" ? this.#brush(from) : this.#box(from);
    const end = (to) => this.#finish(shapeTo(to));
    return { move: (to) => this.#draft(shapeTo(to)), end, tap: kind === "brush" ? end : null, cancel: () => this.callOff() };
  }

  #brush(from) {
    const reach = clamp(Math.round(BRUSH / this.#view.camera.zoom), 1, MAX_REACH);
    let line = [from];
    return (to) => {
      // A long sweep is sent in parts, since thinning it out would cut its corners.
      if (line.length === MAX_POINTS - 1) {
        this.#finish({ line, reach });
        line = line.slice(-1);
      }
      if (distance(line.at(-1), to) > reach / 2) line = [...line, to];
      return { line: [...line, to], reach };
    };
  }

  #box(from) {
    return (to) => ({ corners: cornersOf(boxAround([from, to].map((point) => this.#attracted(point)))) });
  }

  #attracted(point) {
    return attracted(this.#view.store.board, point, MAGNET / this.#view.camera.zoom);
  }

  #addCorner(at) {
    const isNear = (corner) => corner && distance(corner, at) * this.#view.camera.zoom < CLOSING;
    if (this.#corners.length > 2 && [0, -1].some((n) => isNear(this.#corners.at(n)))) return this.#close();
    this.#setCorners([...this.#corners, this.#attracted(at)]);
    if (this.#corners.length === MAX_CORNERS) this.#close();
  }

  #setCorners(corners) {
    this.#corners = corners;
    const dot = (corner) => closed(cornersOf(around(corner, 3 / this.#view.camera.zoom)));
    this.#view.paper.sketch(corners.length ? [corners, ...corners.map(dot)] : []);
    this.#part("close-shape").hidden = corners.length < 3;
    for (const name of ["cover-all", "clear-all"]) this.#part(name).hidden = corners.length >= 3;
    this.#part("fog").dispatchEvent(new Event("input"));
  }

  #close() {
    this.#finish({ corners: this.#corners });
  }

  #changeBy(shape) {
    return { shape, is_covered: this.#part("covering").checked };
  }

  #draft(shape) {
    this.#view.paper.sketch(shape.corners && [closed(shape.corners)], this.#changeBy(shape));
  }

  #finish(shape) {
    this.#view.store.do("change_fog", this.#changeBy(shape));
    this.callOff();
  }
}
