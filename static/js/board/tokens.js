// Tokens are elements, not paint, so that they can be focused, read aloud and targeted.
import { SQUARE, onBoard, snapped } from "./geometry.js";

const LET_GO = 3000; // Someone's drag that is silent for this long has been lost.

export class Tokens {
  #part;
  #store;
  #shown = new Map(); // ref → { element, token, carried, timer }
  #chosen = null;

  constructor(part, store) {
    [this.#part, this.#store] = [part, store];
    part("stage").addEventListener("focusin", ({ target }) => this.choose(target.dataset.target));
    part("hide").onclick = () => store.do("hide_token", { ref: this.#chosen, is_hidden: !this.#shown.get(this.#chosen).token.is_hidden });
    part("remove").onclick = () => store.do("remove_token", { ref: this.#chosen });
  }

  show() {
    const tokens = new Map(this.#store.tokens.map((token) => [token.ref, token]));
    for (const [ref, { element }] of this.#shown) {
      if (!tokens.has(ref) && this.#shown.delete(ref)) element.remove();
    }
    for (const token of tokens.values()) {
      const entry = this.#shown.get(token.ref) ?? this.#add(token.ref);
      if (JSON.stringify(entry.token) === JSON.stringify(token)) continue;
      if (entry.token?.x !== token.x || entry.token?.y !== token.y) entry.carried = null;
      entry.token = token;
      dress(entry);
      place(entry);
    }
    this.choose(this.#chosen);
    this.#part("tokens").dispatchEvent(new Event("change", { bubbles: true })); // For targeting.js.
  }

  choose(ref) {
    const [token, bar] = [this.movable(ref), this.#part("chosen")];
    [this.#chosen, bar.hidden] = [ref, !token];
    if (!token) return;
    bar.querySelector("b").textContent = token.name;
    this.#part("unmet").hidden = !token.is_secret;
    this.#part("hide").textContent = token.is_hidden ? "Show" : "Hide";
    this.#part("hide").hidden = !this.#store.news.is_referee;
  }

  movable(ref) {
    const token = this.#shown.get(ref)?.token;
    return token?.is_mine && this.#store.mayChange ? token : null;
  }

  /** Show it somewhere else for now, or with no point, back where it stands. */
  carry(ref, point, isRemote = false) {
    const entry = this.#shown.get(ref);
    if (!entry) return;
    entry.carried = point;
    entry.element.classList.toggle("carried", isRemote);
    place(entry);
    clearTimeout(entry.timer);
    if (isRemote) entry.timer = setTimeout(() => this.carry(ref, null), LET_GO);
  }

  drop(ref, point) {
    const [x, y] = this.#store.board?.has_grid ? snapped(point) : onBoard(point);
    this.#store.do("move_token", { ref, x, y });
    this.carry(ref, null);
    return [x, y];
  }

  step({ ref, x, y }, [dx, dy]) {
    const stride = this.#store.board.has_grid ? SQUARE : SQUARE / 2;
    return this.drop(ref, [x + dx * stride, y + dy * stride]);
  }

  #add(ref) {
    const element = this.#part("token").content.firstElementChild.cloneNode(true);
    element.dataset.target = ref;
    this.#part("tokens").append(element);
    return this.#shown.set(ref, { element }).get(ref);
  }
}

function place({ element, token, carried }) {
  const [x, y] = carried ?? [token.x, token.y];
  element.style.translate = `${x}px ${y}px`;
}

function dress({ element, token }) {
  const { name, picture, colour, figures, is_mine, is_up, is_down } = token;
  const [image, caption, count] = element.children;
  const isUnseen = token.is_hidden || token.is_secret;
  const states = [figures !== null && `figures: ${figures}`, is_down && "down", isUnseen && "hidden"];
  const classes = ["token", colour !== null && `c${colour}`, is_mine && "mine", is_down && "down", isUnseen && "unseen"];
  element.className = classes.filter(Boolean).join(" ");
  element.ariaLabel = element.title = [name, ...states].filter(Boolean).join(", ");
  element.ariaCurrent = is_up;
  if (image.getAttribute("src") !== picture) image.src = picture;
  [count.textContent, count.hidden] = [figures, figures === null];
  // Only the first part is ever cut short, so "Bee swarm A" can still be told from "Bee swarm B".
  const [, stem, letter = ""] = name.match(/^(.*?)( \w{1,2})?$/s);
  caption.firstChild.textContent = stem;
  caption.replaceChildren(caption.firstChild, letter);
}
