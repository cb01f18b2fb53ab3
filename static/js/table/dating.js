// Entries are the same for everyone, so their days and times are added here, in the reader's zone.
import { load } from "./dialog.js";

const log = document.getElementById("log");
const CLOCK = new Intl.DateTimeFormat([], { timeStyle: "short" });
const DAY = new Intl.DateTimeFormat([], { dateStyle: "full" });
const days = new WeakMap(); // By entry.
const make = (tag, values) => Object.assign(document.createElement(tag), values);

export function date() {
  const lines = new Set(log.querySelectorAll(":scope > .day"));
  let last = "";
  for (const entry of log.querySelectorAll(":scope > .entry")) {
    const at = () => new Date(entry.dataset.time);
    if (!days.has(entry)) days.set(entry, DAY.format(at()));
    // Drawing an entry again takes its time away.
    if (!entry.querySelector(":scope > .when")) entry.append(make("a", { className: "when", href: `?at=${entry.dataset.seq}`, textContent: CLOCK.format(at()) }));
    if (days.get(entry) === last) continue;
    last = days.get(entry);
    const above = entry.previousElementSibling?.matches(".new-line") ? entry.previousElementSibling : entry;
    if (!lines.delete(above.previousElementSibling)) above.before(make("p", { className: "day", textContent: last }));
  }
  for (const line of lines) line.remove();
}

log.addEventListener("click", async (event) => {
  const opener = event.target.closest(".when, [data-about]");
  if (!opener || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  opener.ariaBusy = true;
  await load(document.getElementById("dialog-body"), `log/${opener.closest(".entry").dataset.seq}/`);
  opener.ariaBusy = null;
});
