// The Move tool: choosing tokens and secret marks, moving them, and the bar that acts on them.
import htmx from "../../vendor/htmx/htmx.esm.min.js";
import { around, boxAround, closed, cornersOf, onBoard, overlap } from "./geometry.js";
import { settled, stepped } from "./grids.js";
import { boxOf, touches } from "./shapes.js";
import { HOME, inBatches } from "./store.js";

const REACH = 14; // Pixels from a secret mark, within which a tap chooses it.

export class Choosing {
  #part;
  #view;
  #signs;
  #refs = new Set();
  #names = new Set(); // of secret marks

  constructor(part, view, signs) {
    [this.#part, this.#view, this.#signs] = [part, view, signs];
    const { store } = view;
    const each = (action, fields) => this.#tokens.forEach(({ ref }) => store.do(action, { ref, ...fields }));
    const show = (marks) => inBatches(marks.map(({ name }) => name), (names) => store.do("show_marks", { names }));
    store.addEventListener("change", () => this.#showBar());
    part("stage").addEventListener("focusin", ({ target }) => {
      if (target.matches(".token:focus-visible") && !this.#refs.has(target.dataset.target)) this.#choose([target.dataset.target], []);
    });
    part("hide").onclick = () => each("hide_token", { is_hidden: !this.#tokens.every(({ is_hidden }) => is_hidden) });
    part("remove").onclick = () => {
      const isLost = this.#tokens.length > 1 || this.#tokens[0].marker;
      if (!isLost || confirm(`Take off ${part("chosen-name").textContent}? This can’t be undone.`)) each("remove_token");
    };
    part("size").onchange = ({ target }) => this.#resize(Number(target.value));
    part("more").onclick = () => htmx.ajax("GET", `${HOME}../${this.#tokens[0].dialog}`, { target: "#dialog-body" });
    part("show-marks").onclick = () => show(this.#marks);
    part("show-all-marks").onclick = () => confirm("Show the players all secret lines and labels?") && show(this.#secrets);
  }

  clear() {
    this.#part("several").checked = false;
    this.#choose([], []);
  }

  begin(from, { target, shiftKey } = {}) {
    const token = this.#movable(target);
    const isAdding = shiftKey || this.#part("several").checked;
    const tap = (at) => this.#tap(at, token, isAdding);
    if (token) return { tap, ...this.#drag(token, from) };
    return isAdding ? { tap, ...this.#lasso(from) } : { tap };
  }

  /** Returns where the focused token now stands, if it is one that this player may move. */
  step(element, arrow) {
    const token = this.#movable(element);
    return token && this.#drop(token, stepped(this.#view.store.board, [token.x, token.y], arrow));
  }

  get #tokens() {
    return this.#view.tokens.movable.filter(({ ref }) => this.#refs.has(ref));
  }

  get #secrets() {
    return this.#view.store.marks.filter(({ is_secret }) => is_secret);
  }

  get #marks() {
    return this.#names.size ? this.#secrets.filter(({ name }) => this.#names.has(name)) : [];
  }

  #movable(element) {
    const ref = element?.closest(".token")?.dataset.target;
    return this.#view.tokens.movable.find((token) => token.ref === ref);
  }

  #tap(at, token, isAdding) {
    const mark = !token && this.#secrets.findLast(({ shape }) => touches(shape, at, REACH / this.#view.camera.zoom));
    if (!token && !mark) return this.clear();
    if (!isAdding) this.clear();
    const [chosen, id] = token ? [this.#refs, token.ref] : [this.#names, mark.name];
    if (!chosen.delete(id)) chosen.add(id);
    this.#showBar();
  }

  #lasso(from) {
    const { paper, tokens } = this.#view;
    return {
      move: (to) => paper.sketch([closed(cornersOf(boxAround([from, to])))]),
      cancel: () => paper.sketch(),
      end: (to) => {
        const box = boxAround([from, to]);
        const refs = tokens.movable.filter(({ x, y }) => overlap(around([x, y], 0), box)).map(({ ref }) => ref);
        const names = this.#secrets.filter(({ shape }) => overlap(boxOf(shape), box)).map(({ name }) => name);
        paper.sketch();
        this.#choose([...this.#refs, ...refs], [...this.#names, ...names]);
      },
    };
  }

  #drag(token, from) {
    const held = ({ x, y }, to) => onBoard([x + to[0] - from[0], y + to[1] - from[1]]);
    const group = this.#groupOf(token);
    return {
      move: (to) => {
        for (const each of group) this.#view.tokens.carry(each.ref, held(each, to));
        this.#signs.make("drag", { ref: token.ref, at: held(token, to) });
      },
      end: (to) => {
        this.#signs.callOff();
        this.#drop(token, held(token, to), group);
      },
      cancel: () => group.forEach(({ ref }) => this.#view.tokens.carry(ref, null)),
    };
  }

  #resize(size) {
    const { store } = this.#view;
    for (const { ref, x, y } of this.#tokens) {
      store.do("resize_token", { ref, size });
      const nudge = Math.ceil(size) % 2 ? -0.1 : 0.1; // so that changing it back undoes the move
      const to = settled(store.board, [x + nudge, y + nudge], size);
      if (to[0] !== x || to[1] !== y) store.do("move_token", { ref, x: to[0], y: to[1] });
    }
  }

  #groupOf(token) {
    return this.#refs.has(token.ref) ? this.#tokens : [token];
  }

  #drop(token, point, group = this.#groupOf(token)) {
    const { store, tokens } = this.#view;
    const to = settled(store.board, point, token.size);
    const places = group.map((each) => {
      const [x, y] = settled(store.board, [each.x + to[0] - token.x, each.y + to[1] - token.y], each.size);
      return { ref: each.ref, x, y };
    });
    if (places.length === 1) store.do("move_token", places[0]);
    else inBatches(places, (some) => store.do("move_tokens", { places: some }));
    for (const { ref } of group) tokens.carry(ref, null);
    return to;
  }

  #choose(refs, names) {
    [this.#refs, this.#names] = [new Set(refs), new Set(names)];
    this.#showBar();
  }

  #showBar() {
    const [part, tokens, marks] = [this.#part, this.#tokens, this.#marks];
    const [only] = tokens.length === 1 ? tokens : [];
    this.#view.tokens.ring(tokens.map(({ ref }) => ref));
    part("picked").replaceChildren(...marks.map(frameRound));
    part("chosen").hidden = !tokens.length && !marks.length;
    if (part("chosen").hidden) return void (part("several").checked = false);
    const counts = [only?.name ?? counted(tokens, "token"), counted(marks, "secret mark")];
    part("chosen-name").textContent = counts.filter(Boolean).join(" and ");
    part("unmet").hidden = !only?.is_secret;
    part("for-tokens").hidden = !tokens.length;
    part("for-marks").hidden = !marks.length;
    part("more").hidden = !only?.dialog;
    part("size").value = tokens[0]?.size;
    part("hide").textContent = tokens.every(({ is_hidden }) => is_hidden) ? "Show" : "Hide";
    part("hide").hidden = !this.#view.store.news.is_referee;
  }
}

const counted = ({ length }, word) => length && `${length} ${word}${length > 1 ? "s" : ""}`;

function frameRound({ shape }) {
  const [[left, top, right, bottom], frame] = [boxOf(shape), document.createElement("div")];
  Object.assign(frame.style, { translate: `${left}px ${top}px`, width: `${right - left}px`, height: `${bottom - top}px` });
  return frame;
}
