// A folded move's button is plain. Its odds are fetched when it opens, and kept true while it is open.
// Any move's button goes plain while its words may be about other choices, as they would be offline.
import { restate } from "./choices.js";
import { isOffline } from "./status.js";

const PATIENCE = 250; // ms that odds stay while new ones are on their way, or they would flicker
export const OPEN_MOVE = ".offer > :is(:popover-open, .\\:popover-open)"; // The second is the polyfill's.
const timers = new WeakMap();
const oddsIn = (element) => element.querySelector?.(".preview");
const isFolded = (odds) => odds.matches(".roomy > *");

function stopWaiting(odds) {
  clearTimeout(timers.get(odds));
  timers.delete(odds);
}

function clear(odds) {
  stopWaiting(odds);
  if (!isFolded(odds)) odds.style.minHeight = `${odds.offsetHeight}px`; // Nothing moves under a finger.
  odds.replaceChildren(...(isFolded(odds) ? [] : [odds.dataset.plain]));
}

function refresh() {
  for (const form of document.querySelectorAll(`${OPEN_MOVE} > .move`)) restate(form);
  for (const plain of document.querySelectorAll(".move[hx-get] > .preview:not(:has(*))")) restate(plain.form);
}

document.addEventListener("beforetoggle", ({ target, newState }) => {
  const odds = newState === "open" && target.matches(".offer > *") && oddsIn(target);
  if (odds && isFolded(odds)) clear(odds);
}, true);

document.addEventListener("toggle", ({ newState }) => newState === "open" && refresh(), true);
for (const type of ["table:changed", "table:state"]) document.addEventListener(type, refresh);

document.addEventListener("htmx:before:request", (event) => {
  const form = event.target;
  const odds = form.matches?.("form.move") && oddsIn(form);
  if (!odds) return;
  if (isOffline() || (isFolded(odds) && !form.parentElement.matches(OPEN_MOVE))) {
    event.preventDefault();
    clear(odds);
  } else if (!timers.has(odds)) timers.set(odds, setTimeout(clear, PATIENCE, odds));
});

document.addEventListener("htmx:before:swap", ({ detail: { ctx } }) => {
  if (ctx.response?.status !== 200 || !ctx.target.matches?.(".preview")) return;
  stopWaiting(ctx.target);
  ctx.target.style.minHeight = "";
});
