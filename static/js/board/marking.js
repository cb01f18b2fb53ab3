// The pen, the eraser and labels, with this player's own undo.
import { captureStrokes } from "../drawing/capture.js";
import { UndoHistory } from "../drawing/history.js";
import { paint } from "../drawing/stroke.js";
import { newKey } from "../table/outbox.js";
import { LONGEST_STROKE, between, clamp, distance } from "./geometry.js";
import { touches } from "./shapes.js";
import { ME, inBatches } from "./store.js";

// In pixels on the screen, whatever the zoom.
const [THIN, THICK, ERASER, WORDS, BIG_WORDS] = [4, 12, 10, 22, 36];

export class Marking extends EventTarget {
  #part;
  #store;
  #camera;
  #history = new UndoHistory(null);
  #labelAt = null;
  #wet = null; // The line that is being drawn.

  constructor(part, { store, camera }) {
    super();
    [this.#part, this.#store, this.#camera] = [part, store, camera];
    this.pen = captureStrokes(part("wet"), {
      locate: (event) => camera.locate(event),
      brush: () => this.#brush(THIN, THICK, 200),
      onChange: (stroke) => this.#showWet(stroke),
      onFinish: ({ erase, ...stroke }) => (erase ? this.#rub(stroke.points) : this.#add(inParts(stroke))),
    });
    camera.addEventListener("move", () => this.#wet && this.#showWet(this.#wet));
    store.addEventListener("turn", () => this.#remember(new UndoHistory(null)));
    part("writing").onsubmit = (event) => this.#write(event);
    part("writing").addEventListener("keydown", ({ key }) => key === "Escape" && this.#stopWriting());
  }

  /** One sweep of the eraser, which is undone as one. */
  eraser(from) {
    const step = { names: [], is_erased: true };
    const move = (to) => {
      const count = Math.ceil((distance(from, to) * this.#camera.zoom) / ERASER) || 1;
      this.#rub(Array.from({ length: count + 1 }, (_, index) => between(from, to, index / count)), step);
      from = to;
    };
    return { move, tap: move };
  }

  askForLabel(point) {
    this.#labelAt = point;
    this.#part("writing").hidden = false;
    this.#part("writing").elements.text.focus();
  }

  get canUndo() {
    return this.#history.canUndo;
  }

  undo() {
    if (!this.#history.canUndo) return;
    this.#erase(this.#history.present.names, !this.#history.present.is_erased);
    this.#history.undo();
    this.#remember();
  }

  redo() {
    if (!this.#history.canRedo) return;
    this.#history.redo();
    this.#erase(this.#history.present.names, this.#history.present.is_erased);
    this.#remember();
  }

  #brush(thin, thick, largest) {
    const size = (this.#part("thick").checked ? thick : thin) / this.#camera.zoom;
    return { colour: this.#part("inks").querySelector(":checked").value, size: clamp(Math.round(size), 1, largest) };
  }

  #write(event) {
    event.preventDefault();
    const [text, [x, y]] = [event.target.elements.text.value.replace(/\s+/g, " ").trim(), this.#labelAt];
    if (text) this.#add([{ text, x, y, ...this.#brush(WORDS, BIG_WORDS, 2000) }]);
    this.#stopWriting();
  }

  #stopWriting() {
    this.#part("writing").reset();
    this.#part("writing").hidden = true;
    this.#part("stage").focus();
  }

  #add(shapes) {
    const names = shapes.map(newKey);
    const is_secret = this.#part("secret").checked && this.#store.news.is_referee;
    shapes.forEach((shape, index) => this.#store.do("add_mark", { name: names[index], shape, is_secret }));
    this.#history.push({ names, is_erased: false });
    this.#remember();
  }

  #rub(points, step = { names: [], is_erased: true }) {
    const reach = ERASER / this.#camera.zoom;
    const mine = this.#store.marks.filter(({ author }) => author === ME || this.#store.news.is_referee);
    const names = mine.filter(({ shape }) => points.some((point) => touches(shape, point, reach))).map(({ name }) => name);
    if (names.length && !step.names.length) this.#history.push(step);
    step.names.push(...names);
    this.#erase(names, true);
    this.#remember();
  }

  #erase(names, is_erased) {
    inBatches(names, (some) => this.#store.do("erase_marks", { names: some, is_erased }));
  }

  #remember(history = this.#history) {
    this.#history = history;
    this.dispatchEvent(new Event("change"));
  }

  #showWet(stroke) {
    const context = this.#camera.wiped(this.#part("wet"), devicePixelRatio);
    this.#wet = stroke;
    if (stroke) paint(context, stroke);
  }
}

// Each part starts where the last one ended.
function inParts({ points, ...pen }) {
  const parts = [{ ...pen, points: points.slice(0, LONGEST_STROKE) }];
  return points.length > LONGEST_STROKE ? [...parts, ...inParts({ ...pen, points: points.slice(LONGEST_STROKE - 1) })] : parts;
}
