// The board as the server last told it, with this player's unanswered actions laid over it.
import { ROOT } from "../root.js";
import { send } from "../table/connection.js";
import { position } from "../table/frames.js";
import { outbox } from "../table/outbox.js";
import { isOffline, showWaiting } from "../table/status.js";
import { overlap } from "./geometry.js";

const { campaign, player } = document.getElementById("table").dataset;
export const HOME = `${ROOT}campaigns/${campaign}/board/`;
export const ME = Number(player);
const ORIGIN = "form:board"; // So a refusal is shown even after a reload, with the board shut.
const PRIVATE = `napkin:private-board:${campaign}`; // The one that this tab is on, through a reload.
const RETRY = 2000;
const faces = document.getElementById("faces");
const MOST = 200; // items in one action's list

export function inBatches(items, act) {
  for (let at = 0; at < items.length; at += MOST) act(items.slice(at, at + MOST));
}

export class Store extends EventTarget {
  news = { at: 0, boards: [], board: null };
  wanted = Number(sessionStorage[PRIVATE]) || null;
  fog = []; // Polygons, each its outer ring and then its holes.
  #eyes; // "player" or "onlooker", when the board is not shown as this player may see it.
  #needsAll = true;
  #marks = new Map();
  #tokens = new Map();
  #pending = [...outbox.values()].filter(({ origin }) => origin === ORIGIN).map(({ action }) => ({ action }));
  #isWatched;
  #isStale = true;
  #heard = null; // While the server is being asked: the changes that it has sent meanwhile.

  constructor(isWatched, eyes = "") {
    super();
    [this.#isWatched, this.#eyes] = [isWatched, eyes];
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

  get isPreview() {
    return this.#eyes === "player";
  }

  set isPreview(isOn) {
    this.#eyes = isOn ? "player" : "";
    this.#needsAll = true;
    this.#doubt();
    this.#changed();
  }

  get query() {
    return this.#eyes && `?as=${this.#eyes}`;
  }

  get fogChanges() {
    const changes = [];
    for (const action of this.#waiting("change_fog", "undo_fog")) {
      if (action.shape) changes.push(action);
      else changes.pop();
    }
    return changes;
  }

  // What that will uncover can't be shown until the server has answered.
  get isUndoingFog() {
    const [changes, undos] = ["change_fog", "undo_fog"].map((name) => this.#waiting(name).length);
    return this.fogChanges.length > changes - undos;
  }

  get isWaiting() {
    return this.#pending.some(({ seq }) => seq === undefined);
  }

  // Until then, what is held is still a referee's view.
  get awaitsPreview() {
    return this.isPreview && this.#needsAll;
  }

  get mayPoint() {
    return Boolean(this.board) && !this.news.is_spectator;
  }

  get mayChange() {
    return this.mayPoint && (this.news.is_referee || !this.board.is_locked);
  }

  get marks() {
    const marks = new Map(this.#marks);
    for (const { name, shape, is_secret } of this.#waiting("add_mark")) {
      if (!marks.has(name)) marks.set(name, { name, shape, is_secret, author: ME });
    }
    for (const { names, is_erased } of this.#waiting("erase_marks")) {
      for (const name of names) marks.set(name, { ...marks.get(name), is_erased });
    }
    return [...marks.values()].filter(({ shape, is_erased }) => shape && !is_erased);
  }

  get tokens() {
    const moves = this.#waiting("move_token", "move_tokens").flatMap((action) => action.places ?? action);
    const moved = new Map(moves.map(({ ref, x, y }) => [ref, { x, y }]));
    const known = new Map([...faces.querySelectorAll("[value]")].map(({ value }) => JSON.parse(value)).map((face) => [face.ref, face]));
    return [...this.#tokens.values()].flatMap((token) => {
      const face = token.marker ?? known.get(token.ref);
      if (!face) return [];
      const is_mine = this.news.is_referee || face.player === ME || Boolean(face.is_shared);
      const health = face.is_health_secret && !this.news.sees_all ? null : face.health;
      return { ...token, ...face, ...moved.get(token.ref), is_mine, health };
    });
  }

  do(name, fields) {
    this.#pending.push({ action: send({ action: name, board: this.news.board, ...fields }, ORIGIN) });
    if (isOffline()) showWaiting();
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
    const [after, as] = [this.#needsAll ? "" : this.news.at, this.#eyes];
    const query = new URLSearchParams({ after, as, held: this.news.board ?? "", wanted: this.wanted ?? "" });
    const response = await fetch(`${HOME}news/?${query}`, { signal: AbortSignal.timeout(60_000) });
    if (!response.ok) throw new Error(response.statusText);
    const news = await response.json();
    // With other eyes, or other rights, what has changed is not enough.
    this.#needsAll = as !== this.#eyes || (!news.is_whole && news.sees_all !== this.news.sees_all);
    return this.#needsAll ? null : news;
  }

  #take({ marks, tokens, fog = this.fog, ...news }, heard) {
    const [isAnother, had] = [news.board !== this.news.board, new Map(this.#marks)];
    [this.news, this.fog] = [news, fog];
    sessionStorage[PRIVATE] = this.board?.is_shown === false ? news.board : "";
    for (const [name, { box }] of had) {
      if (news.is_whole || (box && news.redone && overlap(box, news.redone))) this.#marks.delete(name);
    }
    this.#tokens.clear();
    this.#apply({ id: news.board, marks, placed: tokens }, isAnother ? new Map() : had);
    for (const change of heard) if (change.seq > news.at) this.#apply(change);
    if (isAnother) this.dispatchEvent(new Event("turn"));
    this.dispatchEvent(new Event("news"));
    this.#changed();
  }

  #hearChange(change) {
    if (this.isPreview) return this.#doubt(); // What this page is sent is for a referee.
    this.#heard?.push(change);
    if (change.seq <= this.news.at) return;
    this.#apply(change);
    this.#changed();
  }

  #apply({ id, marks = [], placed = [], removed = [] }, had = this.#marks) {
    if (id !== this.news.board) return;
    // The same object as before, since outlines are cached by it and painted ones are known by it.
    const drawn = new Map(this.#waiting("add_mark").map(({ name, shape }) => [name, shape]));
    for (const mark of marks) {
      const known = had.get(mark.name)?.shape ?? drawn.get(mark.name);
      const isCut = known?.pieces || mark.shape?.pieces;
      this.#marks.set(mark.name, { ...mark, shape: isCut ? mark.shape : (known ?? mark.shape) });
    }
    if (marks.length) this.#marks = new Map([...this.#marks].sort(([, a], [, b]) => a.id - b.id));
    for (const ref of removed) this.#tokens.delete(ref);
    for (const token of placed) this.#tokens.set(token.ref, token);
  }

  #hear({ action, answer }) {
    const waiting = this.#pending.find((each) => each.action.key === action.key);
    if (!waiting) return;
    waiting.seq = answer.seq ?? 0;
    this.#changed();
  }

  #waiting(...names) {
    return this.#pending.map(({ action }) => action).filter(({ action, board }) => names.includes(action) && board === this.news.board);
  }

  #changed() {
    const shows = this.#isStale || this.#heard ? this.news.at : Math.max(this.news.at, position());
    this.#pending = this.#pending.filter(({ seq }) => !(seq <= shows));
    this.dispatchEvent(new Event("change"));
  }
}
