// How far the log has been read: its "new" line, the count, and the mark that the server keeps.
import { gesture } from "./connection.js";
import { emit } from "./events.js";
import { csrfToken } from "./http.js";

const [table, log, scroller] = ["table", "log", "scroller"].map((id) => document.getElementById(id));
const UNCOUNTED = log.dataset.uncounted.split(" ").map((kind) => `.is-${kind}`);
const COUNTED = `:scope > .entry:not(${UNCOUNTED}, [data-by="${table.dataset.player}"])`;
const [firstRead, firstCount, firstEnd] = [log.dataset.read, log.dataset.unread, table.dataset.at].map(Number);
const line = Object.assign(document.createElement("p"), { className: "new-line", textContent: "New" });
const seqOf = (entry) => Number(entry.dataset.seq);
const after = (seq) => [...log.querySelectorAll(COUNTED)].filter((entry) => seqOf(entry) > seq);
let [readTo, told, shown, timer] = [firstRead, firstRead, 0, null];

function count() {
  // Of a long backlog, the middle is not in the page.
  const isSkipped = log.querySelector(".later") && readTo < seqOf(log.querySelector(".later ~ .entry"));
  const inPage = () => after(firstRead).filter((entry) => seqOf(entry) <= firstEnd).length;
  return after(readTo).length + (isSkipped ? Math.max(0, firstCount - inPage()) : 0);
}

function readWhatShows() {
  if (document.hidden || !scroller.clientHeight) return;
  const { bottom } = scroller.getBoundingClientRect();
  const last = [...log.querySelectorAll(":scope > .entry")].findLast((entry) => entry.getBoundingClientRect().top < bottom);
  readTo = Math.max(readTo, last ? seqOf(last) : 0);
  if (readTo > told) timer ??= setTimeout(tell, 1000);
}

function tell() {
  clearTimeout(timer);
  timer = null;
  if (readTo <= told) return;
  const [before, to] = [told, (told = readTo)];
  if (gesture({ read: to })) return;
  const options = { method: "POST", headers: { "X-CSRFToken": csrfToken() }, redirect: "manual", keepalive: true };
  fetch(`read/?to=${to}`, options).catch(() => (told = before));
}

export function update() {
  readWhatShows();
  const now = count();
  if (now && !shown) after(readTo)[0]?.before(line);
  if (now === shown) return;
  shown = now;
  const words = now > 99 ? "99+" : String(now || "");
  for (const pill of document.querySelectorAll(".pill.unread")) {
    pill.textContent = words;
    pill.parentElement.ariaDescription = now ? `${words} new` : null;
  }
  emit("unread", words);
}

after(readTo)[0]?.before(line);
shown = line.isConnected ? -1 : 0;
document.addEventListener("visibilitychange", () => (document.hidden ? tell() : update()));
document.addEventListener("table:state", tell);
addEventListener("pagehide", tell);
