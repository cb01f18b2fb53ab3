// Tokens are elements, not paint, so that they can be focused, read aloud and targeted.
const LET_GO = 3000; // Someone's drag that is silent for this long has been lost.

export class Tokens {
  #part;
  #store;
  #shown = new Map(); // ref → { element, token, carried, timer }

  constructor(part, store) {
    [this.#part, this.#store] = [part, store];
    store.addEventListener("change", () => this.#show());
  }

  get movable() {
    const all = this.#store.mayChange ? [...this.#shown.values()] : [];
    return all.map(({ token }) => token).filter(({ is_mine }) => is_mine);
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

  ring(refs) {
    for (const [ref, { element }] of this.#shown) element.toggleAttribute("data-chosen", refs.includes(ref));
  }

  #show() {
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
    this.#part("tokens").dispatchEvent(new Event("change", { bubbles: true })); // For targeting.js.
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
  const { name, picture, marker, size, colour, health, figures = null, conditions = [], is_mine, is_up, is_down } = token;
  const [image, caption, count, bar, list] = element.children;
  const isUnseen = token.is_hidden || token.is_secret;
  const states = [figures !== null && `figures: ${figures}`, health?.join(" of "), ...conditions, is_down && "down", isUnseen && "hidden"];
  const classes = ["token", marker ? "marker" : colour !== null && `c${colour}`, is_mine && "mine", is_down && "down", isUnseen && "unseen"];
  element.className = classes.filter(Boolean).join(" ");
  element.ariaLabel = element.title = [name, ...states].filter(Boolean).join(", ");
  element.ariaCurrent = Boolean(is_up);
  element.style.setProperty("--size", size);
  element.style.setProperty("--marker", marker?.colour ?? "");
  image.hidden = !picture;
  if (picture && image.getAttribute("src") !== picture) image.src = picture;
  [count.textContent, count.hidden] = [figures, figures === null];
  bar.hidden = !(health?.[1] > 0);
  if (!bar.hidden) bar.style.setProperty("--left", token.fills_up ? 1 - health[0] / health[1] : health[0] / health[1]);
  [list.textContent, list.hidden] = [conditions.join(", "), !conditions.length];
  // Only the first part is ever cut short, so "Bee swarm A" can still be told from "Bee swarm B".
  const [, stem, letter = ""] = name.match(/^(.*?)( \w{1,2})?$/s);
  caption.firstChild.textContent = stem;
  caption.replaceChildren(caption.firstChild, letter);
}
