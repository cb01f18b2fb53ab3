// Pings, rulers and drags: seen by whoever is looking now, and never stored.
import { gesture } from "../table/connection.js";
import { distance } from "./geometry.js";
import { lengthInWords } from "./grids.js";
import { ME } from "./store.js";

const PACE = 100; // milliseconds between two that are sent
const LIFE = { ping: 3000, ruler: 6000 };

export class Signs {
  #holder;
  #store;
  #shown = new Map();
  #latest = null;
  #timer = null;

  constructor(holder, store, onOthers) {
    [this.#holder, this.#store] = [holder, store];
    document.addEventListener("table:gesture", ({ detail: sign }) => {
      if (sign.board !== store.news.board || sign.by.id === ME) return;
      this.#show(sign);
      onOthers(sign);
    });
  }

  make(kind, fields) {
    this.#latest = { gesture: kind, board: this.#store.news.board, ...fields };
    const colour = document.getElementById("table").className.match(/\bc(\d)/)[1];
    this.#show({ ...this.#latest, by: { id: ME, name: "You", colour } });
    if (!this.#timer) this.#sendLatest();
  }

  callOff() {
    this.#latest = null;
  }

  #sendLatest() {
    if (this.#latest) gesture(this.#latest);
    this.#timer = this.#latest && setTimeout(() => this.#sendLatest(), PACE);
    this.#latest = null;
  }

  #show({ gesture: kind, at, start, by }) {
    if (!LIFE[kind]) return;
    const [sign, words] = ["div", "b"].map((tag) => document.createElement(tag));
    const [x, y] = kind === "ruler" ? start : at;
    sign.className = `${kind} c${by.colour}`;
    sign.style.translate = `${x}px ${y}px`;
    words.textContent = by.name;
    if (kind === "ruler") {
      const [length, angle] = [distance(start, at), Math.atan2(at[1] - y, at[0] - x)];
      Object.assign(sign.style, { width: `${length}px`, rotate: `${angle}rad` });
      words.style.rotate = `${-angle}rad`;
      words.textContent = lengthInWords(this.#store.board, start, at);
    }
    sign.append(words);
    this.#shown.get(kind + by.id)?.remove();
    this.#shown.set(kind + by.id, this.#holder.appendChild(sign));
    setTimeout(() => sign.remove(), LIFE[kind]);
  }
}
