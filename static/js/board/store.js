// The board as the server last told it, with this player's unanswered actions laid over it.
import { send } from "../table/connection.js";
import { position } from "../table/frames.js";
import { outbox } from "../table/outbox.js";

const { campaign, player } = document.getElementById("table").dataset;
export const HOME = `/campaigns/${campaign}/board/`;
export const ME = Number(player);
const ORIGIN = "form:board"; // So a refusal is shown even after a reload, with the board shut.
const PRIVATE = `napkin:private-board:${campaign}`; // The one that this tab is on, through a reload.
const RETRY = 2000;

export class Store extends EventTarget {
  news = { at: 0, boards: [], board: null };
  wanted = Number(sessionStorage[PRIVATE]) || null;
  #marks = new Map();
  #tokens = new Map();
  #pending = [...outbox.values()].filter(({ origin }) => origin === ORIGIN).map(({ action }) => ({ action }));
  #isWatched;
  #isAsking = false;
  #askedFor = undefined;

  constructor(isWatched) {
    super();
    this.#isWatched = isWatched;
    document.addEventListener("table:only-log", ({ detail: seq }) => {
      if (this.news.at === seq - 1) this.news.at = seq;
    });
    document.addEventListener("table:advanced", () => this.catchUp());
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
    return [...this.#tokens.values()].map((token) => (moves.has(token.ref) ? { ...token, ...moves.get(token.ref) } : token));
  }

  do(name, fields) {
    this.#pending.push({ action: send({ action: name, board: this.news.board, ...fields }, ORIGIN) });
    this.#changed();
  }

  turnTo(id) {
    this.wanted = id;
    this.catchUp();
  }

  // One question at a time, so a burst of strokes is fetched together.
  async catchUp() {
    const isCurrent = this.#askedFor === this.wanted && this.news.at >= position();
    if (this.#isAsking || isCurrent || !this.#isWatched()) return;
    this.#isAsking = true;
    const { wanted } = this;
    const news = await this.#ask().catch(() => new Promise((resume) => setTimeout(resume, RETRY)));
    this.#isAsking = false;
    if (news) {
      this.#askedFor = wanted;
      this.#take(news);
    }
    this.catchUp();
  }

  async #ask() {
    const query = new URLSearchParams({ after: this.news.at, held: this.news.board ?? "", wanted: this.wanted ?? "" });
    const response = await fetch(`${HOME}news/?${query}`, { signal: AbortSignal.timeout(60_000) });
    if (!response.ok) throw new Error(response.statusText);
    return response.json();
  }

  #take({ marks, tokens, moved = [], ...news }) {
    const isAnother = news.board !== this.news.board;
    this.news = news;
    sessionStorage[PRIVATE] = this.board?.is_shown === false ? news.board : "";
    // The same object as before, since outlines are cached by it and painted ones are known by it.
    const drawn = new Map(this.#waiting("add_mark").map(({ name, shape }) => [name, shape]));
    if (news.is_whole) this.#marks.clear();
    for (const mark of marks) {
      this.#marks.set(mark.name, { ...mark, shape: this.#marks.get(mark.name)?.shape ?? drawn.get(mark.name) ?? mark.shape });
    }
    if (marks.length) this.#marks = new Map([...this.#marks].sort(([, a], [, b]) => a.id - b.id));
    if (tokens) this.#tokens = new Map(tokens.map((token) => [token.ref, token]));
    for (const move of moved) {
      if (this.#tokens.has(move.ref)) this.#tokens.set(move.ref, { ...this.#tokens.get(move.ref), ...move });
    }
    if (isAnother) this.dispatchEvent(new Event("turn"));
    this.#changed();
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
    this.#pending = this.#pending.filter(({ seq }) => !(seq <= this.news.at));
    this.dispatchEvent(new Event("change"));
  }
}
