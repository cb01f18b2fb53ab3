// On a phone, a short copy of the newest entry shows beneath the open pane.
const ticker = document.getElementById("ticker");
const ROOM = 4; // lines

const hasDice = (line) => Boolean(line?.querySelector(".die"));
const isResult = (line) => Boolean(line.querySelector(".result, .outcome"));
// Of a move within the move, as in “Pip · Save”.
const isTitle = (line) => hasDice(line.nextElementSibling) && line.textContent.includes(" · ");

/** The dice as they lay in the end, and their result. Those that a step has since changed would mislead. */
function rollIn(lines) {
  const end = lines.findIndex(isResult);
  if (end < 0) return lines.slice(0, 1).filter(hasDice);
  const start = lines.findLastIndex((line, n) => n <= end && hasDice(line) && !hasDice(lines[n - 1]));
  return [...new Set([...lines.slice(start < 0 ? end : start, end).slice(0, 2), lines[end]])];
}

/** What changed or, if nothing did, how it went. Failing that, as with initiative, the rolls themselves. */
function upshotOf(lines) {
  const changes = lines.filter((line) => !hasDice(line) && !isResult(line) && !isTitle(line));
  const results = lines.filter(isResult);
  const bad = results.filter((line) => line.querySelector(".bad")); // one hit matters more than four misses
  return [changes, results.length > ROOM ? bad : [], results, lines].find((some) => some.length) ?? [];
}

function shorten(move) {
  const lines = [...move.querySelectorAll(":scope > .working")];
  if (lines.length <= ROOM) return;
  const isSeveral = move.querySelector(".answer"); // as when the foes have all had a turn
  const roll = isSeveral ? [] : rollIn(lines);
  const upshot = upshotOf(lines.slice(lines.indexOf(roll.at(-1)) + 1));
  const kept = isSeveral ? upshot.slice(-ROOM) : [...roll, ...upshot].slice(0, ROOM);
  for (const line of lines) if (!kept.includes(line)) line.remove();
  if (isSeveral) for (const title of move.querySelectorAll(":scope > .hint")) title.remove();
  move.classList.add("shortened");
}

/** Returns the copy. */
export function showInTicker(entry) {
  const copy = entry.cloneNode(true);
  for (const name of ["id", "data-seq", "data-initial"]) copy.removeAttribute(name);
  for (const button of copy.querySelectorAll("button")) button.tabIndex = -1; // the log has them too
  if (copy.matches(".is-move")) shorten(copy);
  ticker.replaceChildren(copy);
  return copy;
}

export function dropPostFromTicker() {
  ticker.querySelector(".is-say")?.remove();
}
