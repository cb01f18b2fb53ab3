// Words that could not be saved, and have no field left to stay in. They show until dismissed.
import { namesUnder, store, stored, unstore } from "../storage.js";

const shelf = document.getElementById("unsent");
const PREFIX = `napkin:unsent:${document.getElementById("table").dataset.player}:`;

export function setAside(id, why, words) {
  store(PREFIX + id, { why, words });
  show();
}

export function dismiss(id) {
  unstore(PREFIX + id);
  show();
}

/** What someone typed for an action. */
export function wordsOf({ title, name, text, about, value, choices, shape }) {
  return [title, shape ? shape.text : name, choices?.name, text, about, value].filter((each) => each && typeof each === "string").join("\n");
}

function show() {
  shelf.replaceChildren(...namesUnder(PREFIX).sort().map((name) => {
    const { why, words } = stored(name);
    const notice = document.getElementById("unsent-item").content.firstElementChild.cloneNode(true);
    notice.querySelector("b").textContent = why;
    Object.assign(notice.querySelector("textarea"), { value: words, hidden: !words });
    notice.querySelector("button").onclick = () => dismiss(name.slice(PREFIX.length));
    return notice;
  }));
}

show();
