// How far the log has been read: its "new" line, the count, and the mark that the server keeps.
import { gesture } from "./connection.js";
import { emit } from "./events.js";
import { csrfToken } from "./http.js";
import { isDeleted } from "./retracting.js";

const [table, log, scroller] = ["table", "log", "scroller"].map((id) => document.getElementById(id));
const UNCOUNTED = log.dataset.uncounted.split(" ").map((kind) => `.is-${kind}`);
const COUNTED = `:scope > .entry:not(${UNCOUNTED}, [data-by="${table.dataset.player}"])`;
const missed = log.dataset.unread.split(" ").filter(Boolean).map(Number); // Some may not be in the page.
const deleted = new Set(); // Since the page was loaded.
const line = Object.assign(document.createElement("p"), { className: "new-line", textContent: "New" });
const seqOf = (entry) => Number(entry.dataset.seq);
let readTo = Number(log.dataset.read);
let [told, shown, timer] = [readTo, 0, null];
let lineAt = missed[0];
// A link may lead past what is new. Nothing is then read until the line is, or the reader skips it.
let isHeld = Number(log.dataset.opensAt) > lineAt;

const isNew = (seq) => seq > readTo && !deleted.has(seq);
const inPage = () => [...log.querySelectorAll(COUNTED)].filter((entry) => isNew(seqOf(entry)) && !isDeleted(entry));
const unread = () => [...new Set([...missed, ...inPage().map(seqOf)])].filter(isNew);

export const isInView = () => !document.hidden && scroller.clientHeight > 0;
export const skipAhead = () => (isHeld = false);

// In the thick of play, someone who comes back from their sheet wants the latest roll instead.
export const placeToResume = () => (inPage().some((entry) => entry.matches(".is-say")) ? lineAt : null);

function readWhatShows() {
  const { top, bottom } = scroller.getBoundingClientRect();
  isHeld &&= !(line.isConnected && line.getBoundingClientRect().bottom > top);
  if (isHeld) return;
  const last = [...log.querySelectorAll(":scope > .entry")].findLast((entry) => entry.getBoundingClientRect().top < bottom);
  readTo = Math.max(readTo, last ? seqOf(last) : 0);
  if (readTo > told) timer ??= setTimeout(tell, 1000);
}

function drawLine() {
  const entry = document.getElementById(`entry-${lineAt}`);
  if (entry && entry.previousElementSibling !== line) entry.before(line);
}

function tell() {
  clearTimeout(timer);
  timer = null;
  if (readTo <= told || !(gesture({ read: readTo }) || post())) return;
  told = readTo;
}

function post() {
  const options = { method: "POST", headers: { "X-CSRFToken": csrfToken() }, redirect: "manual", keepalive: true };
  const isPolling = document.getElementById("connection").dataset.state === "polling";
  if (isPolling) fetch(`read/?to=${readTo}`, options).catch(() => (told = 0));
  return isPolling;
}

export function update() {
  if (isInView()) readWhatShows();
  const { length: now, 0: first } = unread();
  if (now && !shown && !(missed.at(-1) >= first)) lineAt = first;
  drawLine();
  if (now === shown) return;
  shown = now;
  const words = now > 99 ? "99+" : String(now || "");
  for (const pill of document.querySelectorAll(".pill.unread")) {
    pill.textContent = words;
    pill.parentElement.ariaDescription = now ? `${words} new` : null;
  }
  emit("unread", words);
}

document.addEventListener("table:deleted", ({ detail: seq }) => {
  deleted.add(seq);
  if (seq === lineAt && seq > readTo) {
    line.remove();
    [lineAt] = unread();
    isHeld &&= lineAt !== undefined;
  }
  update();
});

drawLine();
document.addEventListener("visibilitychange", tell);
document.addEventListener("table:state", () => (timer ??= setTimeout(tell, 1000)));
addEventListener("pagehide", tell);
