// A folded move's button is plain. Its odds are fetched when it opens, and kept true while it is open.
import { restate } from "./choices.js";
import { isOffline } from "./status.js";

const PATIENCE = 250; // ms that odds stay while new ones are on their way, or they would flicker
export const OPEN_MOVE = ".offer > :is(:popover-open, .\\:popover-open)"; // The second is the polyfill's.
const timers = new WeakMap();
const oddsIn = (element) => element.querySelector?.(".roomy > .preview");

function stopWaiting(odds) {
  clearTimeout(timers.get(odds));
  timers.delete(odds);
}

function clear(odds) {
  stopWaiting(odds);
  odds.replaceChildren();
}

function refresh() {
  for (const form of document.querySelectorAll(`${OPEN_MOVE} > .move`)) restate(form);
}

document.addEventListener("beforetoggle", ({ target, newState }) => {
  if (newState === "open" && oddsIn(target)) clear(oddsIn(target));
}, true);

document.addEventListener("toggle", ({ newState }) => newState === "open" && refresh(), true);
for (const type of ["table:changed", "table:state"]) document.addEventListener(type, refresh);

document.addEventListener("htmx:before:request", (event) => {
  const form = event.target;
  const odds = form.matches?.("form") && oddsIn(form);
  if (!odds) return;
  if (isOffline() || !form.parentElement.matches(OPEN_MOVE)) {
    event.preventDefault();
    clear(odds);
  } else if (!timers.has(odds)) timers.set(odds, setTimeout(clear, PATIENCE, odds));
});

document.addEventListener("htmx:before:swap", ({ detail: { ctx } }) => {
  if (ctx.response?.status === 200) stopWaiting(ctx.target);
});
