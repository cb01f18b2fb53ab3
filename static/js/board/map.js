// The map's tiles: only those in view, at the detail that the screen can show.
// The whole map in one tile lies beneath them, for while they load.
import { grown, overlap } from "./geometry.js";

const TILE = 512; // pixels
const PACE = 150; // milliseconds between two looks at a moving view
const RETRY = 3000;
const BLEED = 16; // Pixels of a tile, beyond the fog's edge, that a change to it may touch.

export class MapTiles {
  #holder;
  #camera;
  #map = null;
  #query = "";
  #tiles = new Map(); // "level-column-row" → { image, box, bleed }
  #timer = null;

  constructor(holder, camera) {
    [this.#holder, this.#camera] = [holder, camera];
    camera.addEventListener("move", () => this.#soon(PACE));
  }

  /** `redone` is where the fog has changed, or null if it may have anywhere. */
  show(map, query, redone) {
    const old = this.#map;
    [this.#map, this.#query] = [map, query];
    if (map?.address === old?.address) return;
    const isSame = map && old && String([map.id, map.box]) === String([old.id, old.box]);
    const wanted = isSame ? this.#wanted() : new Map();
    for (const [name, { image, box, bleed }] of this.#tiles) {
      if (!wanted.has(name)) this.#drop(name);
      else if (!redone || overlap(grown(box, bleed), redone)) image.src = this.#addressOf(name);
    }
    // A map that has just come is about to be fitted into the view.
    this.#soon(isSame ? 0 : PACE);
  }

  #soon(wait) {
    this.#timer ??= setTimeout(() => {
      this.#timer = null;
      this.#update();
    }, wait);
  }

  #update() {
    const wanted = this.#wanted();
    for (const [name, place] of wanted) if (!this.#tiles.has(name)) this.#add(name, place);
    const isReady = [...wanted.keys()].every((name) => this.#tiles.get(name).image.complete);
    for (const [name, { image, box }] of this.#tiles) {
      const standsIn = !isReady && image.complete && overlap(box, this.#camera.box);
      if (!wanted.has(name) && !standsIn) this.#drop(name);
    }
    this.#holder.ariaBusy = !isReady;
  }

  #wanted() {
    if (!this.#map) return new Map();
    const { box: [left, top, right, bottom], width, depth } = this.#map;
    const unit = (right - left) / width; // to one pixel of the map
    const magnified = unit * this.#camera.zoom * Math.min(devicePixelRatio, 2);
    const level = Math.min(Math.ceil(depth + Math.log2(magnified) - 0.1), depth);
    const wanted = new Map([["0-0-0", { level: 0, box: this.#map.box, bleed: Infinity }]]);
    const side = TILE * 2 ** (depth - level) * unit;
    const [first, last] = [0, 2].map((at) => this.#camera.box.slice(at, at + 2));
    const span = (axis, start, end) => {
      const count = Math.ceil((end - start) / side - 1e-9);
      const [from, to] = [first, last].map((corner) => Math.floor((corner[axis] - start) / side));
      return Array.from({ length: count }, (_, n) => n).filter((n) => from <= n && n <= to);
    };
    for (const column of level > 0 ? span(0, left, right) : []) {
      for (const row of span(1, top, bottom)) {
        const [x, y] = [left + column * side, top + row * side];
        const box = [x, y, Math.min(x + side, right), Math.min(y + side, bottom)];
        wanted.set(`${level}-${column}-${row}`, { level, box, bleed: (side * BLEED) / TILE });
      }
    }
    return wanted;
  }

  #add(name, { level, box, bleed }) {
    const [left, top, right, bottom] = box;
    const image = Object.assign(new Image(), { alt: level ? "" : "The map", decoding: "async", src: this.#addressOf(name) });
    // It keeps its own size and is scaled, so that a browser slides the picture itself about.
    const [across, down] = [(right - left) / TILE, (bottom - top) / TILE];
    Object.assign(image.style, { transform: `translate(${left}px, ${top}px) scale(${across}, ${down})`, zIndex: level });
    image.onload = () => this.#soon(0);
    image.onerror = () => {
      this.#drop(name);
      this.#soon(RETRY);
    };
    this.#tiles.set(name, { image: this.#holder.appendChild(image), box, bleed });
  }

  #drop(name) {
    const { image } = this.#tiles.get(name);
    this.#tiles.delete(name);
    image.onerror = null;
    image.removeAttribute("src"); // which calls off its download
    image.remove();
  }

  #addressOf(name) {
    return this.#map.address.replace("0-0-0", name) + this.#query;
  }
}
