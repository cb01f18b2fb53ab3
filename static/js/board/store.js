// The board as the server last told it, with this player's unanswered actions laid over it.
import { ROOT } from "../root.js";
import { send } from "../table/connection.js";
import { position } from "../table/frames.js";
import { outbox } from "../table/outbox.js";

const { campaign, player } = document.getElementById("table").dataset;
export const HOME = `${ROOT}campaigns/${campaign}/board/`;
export const ME = Number(player);
const ORIGIN = "form:board"; // So a refusal is shown even after a reload, with the board shut.
const PRIVATE = `napkin:private-board:${campaign}`; // The one that this tab is on, through a reload.
const RETRY = 2000;
const faces = document.getElementById("faces");

export class Store extends EventTarget {
  news = { at: 0, boards: [], board: null };
  wanted = Number(sessionStorage[PRIVATE]) || null;
  #marks = new Map();
  #tokens = new Map();
  #pending = [...outbox.values()].filter(({ origin }) => origin === ORIGIN).map(({ action }) => ({ action }));
  #isWatched;
  #isStale = true;
  #heard = null; // While the server is being asked: the changes that it has sent meanwhile.

  constructor(isWatched) {
    super();
    this.#isWatched = isWatched;
    document.addEventListener("table:board", ({ detail }) => this.#hearChange(detail));
    document.addEventListener("table:missed", () => this.#doubt());
    document.addEventListener("table:swapped", ({ detail }) => detail.includes(faces) && this.#changed());
    // There are other faces, whose tokens this page may not know of, or it has other rights.
    document.addEventListener("table:filled", ({ detail }) => detail.includes(faces) && this.#doubt());
    document.addEventListener("table:answer", ({ detail }) => this.#hear(detail));
  }

  get board() {
    return this.news.boards.find(({ id }) => id === this.news.board);
  }

  get mayPoint() {
    return Boolean(this.board) && !this.news.is_spectator;
  }

  get mayChange() {
    return this.mayPoint && (this.news.is_referee || !this.board.is_locked);
  }

  get marks() {
    const marks = new Map(this.#marks);
    for (const { name, shape } of this.#waiting("add_mark")) {
      if (!marks.has(name)) marks.set(name, { name, shape, author: ME });
    }
    for (const { names, is_erased } of this.#waiting("erase_marks")) {
      for (const name of names) marks.set(name, { ...marks.get(name), is_erased });
    }
    return [...marks.values()].filter(({ shape, is_erased }) => shape && !is_erased);
  }

  get tokens() {
    const moves = new Map(this.#waiting("move_token").map(({ ref, x, y }) => [ref, { x, y }]));
    const known = [...faces.querySelectorAll("[value]")].map(({ value }) => JSON.parse(value));
    const byRef = new Map(known.map((face) => [face.ref, { ...face, is_mine: this.news.is_referee || face.player === ME }]));
    const shown = [...this.#tokens.values()].filter(({ ref }) => byRef.has(ref));
    return shown.map((token) => ({ ...token, ...byRef.get(token.ref), ...moves.get(token.ref) }));
  }

  do(name, fields) {
    this.#pending.push({ action: send({ action: name, board: this.news.board, ...fields }, ORIGIN) });
    this.#changed();
  }

  turnTo(id) {
    this.wanted = id;
    this.#doubt();
  }

  #doubt() {
    this.#isStale = true;
    this.catchUp();
  }

  // One question at a time.
  async catchUp() {
    if (this.#heard || !this.#isStale || !this.#isWatched()) return;
    [this.#heard, this.#isStale] = [[], false];
    const news = await this.#ask().catch(() => new Promise((resume) => setTimeout(resume, RETRY)));
    const heard = this.#heard;
    this.#heard = null;
    if (news) this.#take(news, heard);
    else this.#isStale = true;
    this.catchUp();
  }

  async #ask() {
    const query = new URLSearchParams({ after: this.news.at, held: this.news.board ?? "", wanted: this.wanted ?? "" });
    const response = await fetch(`${HOME}news/?${query}`, { signal: AbortSignal.timeout(60_000) });
    if (!response.ok) throw new Error(response.statusText);
    return response.json();
  }

  #take({ marks, tokens, ...news }, heard) {
    const isAnother = news.board !== this.news.board;
    this.news = news;
    sessionStorage[PRIVATE] = this.board?.is_shown === false ? news.board : "";
    if (news.is_whole) this.#marks.clear();
    this.#tokens.clear();
    this.#apply({ id: news.board, marks, placed: tokens });
    for (const change of heard) if (change.seq > news.at) this.#apply(change);
    if (isAnother) this.dispatchEvent(new Event("turn"));
    this.#changed();
  }

  #hearChange(change) {
    this.#heard?.push(change);
    if (change.seq <= this.news.at) return;
    this.#apply(change);
    this.#changed();
  }

  #apply({ id, marks = [], placed = [], removed = [] }) {
    if (id !== this.news.board) return;
    // The same object as before, since outlines are cached by it and painted ones are known by it.
    const drawn = new Map(this.#waiting("add_mark").map(({ name, shape }) => [name, shape]));
    for (const mark of marks) {
      this.#marks.set(mark.name, { ...mark, shape: this.#marks.get(mark.name)?.shape ?? drawn.get(mark.name) ?? mark.shape });
    }
    if (marks.length) this.#marks = new Map([...this.#marks].sort(([, a], [, b]) => a.id - b.id));
    for (const ref of removed) this.#tokens.delete(ref);
    for (const token of placed) this.#tokens.set(token.ref, token);
  }

  #hear({ action, answer }) {
    const waiting = this.#pending.find((each) => each.action.key === action.key);
    if (!waiting) return;
    // A long time offline can leave more strokes than a minute allows.
    if (answer.too_fast) return setTimeout(() => send(action, ORIGIN), RETRY);
    waiting.seq = answer.seq ?? 0;
    this.#changed();
  }

  #waiting(name) {
    return this.#pending.map(({ action }) => action).filter(({ action, board }) => action === name && board === this.news.board);
  }

  #changed() {
    const shows = this.#isStale || this.#heard ? this.news.at : Math.max(this.news.at, position());
    this.#pending = this.#pending.filter(({ seq }) => !(seq <= shows));
    this.dispatchEvent(new Event("change"));
  }
}
