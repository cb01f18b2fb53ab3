// Tells screen readers of each new entry and of whose turn it is, whichever pane is showing.
const announcer = document.getElementById("announcer");
let turn = whoseTurn();

function whoseTurn() {
  const name = document.querySelector("#fight [aria-current] b")?.textContent;
  return document.getElementById("sides-turn")?.textContent ?? (name && `${name}'s turn`);
}

function announce(text) {
  announcer.append(Object.assign(document.createElement("p"), { textContent: text }));
  while (announcer.children.length > 6) announcer.firstChild.remove();
}

export const forgetAnnounced = () => announcer.replaceChildren();

export function announceEntry(entry) {
  const copy = entry.cloneNode(true);
  for (const button of copy.querySelectorAll("button, .when")) button.remove();
  for (const die of copy.querySelectorAll(".die")) die.replaceWith(` ${die.ariaLabel}, `);
  announce(copy.textContent.replace(/\s+/g, " ").trim());
}

// After the other listeners, so that it follows the blow that ended the last turn.
document.addEventListener("table:swapped", () => queueMicrotask(() => {
  const now = whoseTurn();
  if (now && now !== turn) announce(`${now}.`);
  turn = now;
}));
