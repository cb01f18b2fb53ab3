// Follows the newest entry unless the reader has scrolled away, and keeps the page from growing.
import htmx from "../../vendor/htmx/htmx.esm.min.js";
import { announceEntry, forgetAnnounced } from "./announcing.js";
import { rattle } from "./attention.js";
import { date } from "./dating.js";
import { showToast } from "./errors.js";
import { dropPostFromTicker, showInTicker } from "./ticker.js";
import { isInView, placeToResume, skipAhead, update } from "./unread.js";

const KEPT = 100; // Some phones lay them all out each time that the log is shown.
const RECENT = 15; // These are always laid out, so that the end of the log is where it seems.
const [log, scroller, newest] = ["log", "scroller", "newest"].map((id) => document.getElementById(id));
let isFollowing = true;
let last = log.lastElementChild;
let fromBottom = 0;
let settledAt; // The log's size.
let opensAt = Number(log.dataset.opensAt); // Until the log is next in view.
let linked = Number(new URLSearchParams(location.search).get("at"));

function follow() {
  [isFollowing, newest.hidden] = [true, true];
  scroller.scrollTop = scroller.scrollHeight;
}

// At the entry that a link names, or else at the first that is new.
function open() {
  const entry = [...log.querySelectorAll(":scope > .entry")].find(({ dataset }) => dataset.seq >= opensAt);
  opensAt = null;
  if (linked) arrive();
  if (!entry) return follow();
  scroller.scrollTop = entry.offsetTop - 72;
  notePlace();
  newest.hidden = isFollowing;
}

// A reload should open at what is new again.
function arrive() {
  const entry = document.getElementById(`entry-${linked}`);
  if (entry) entry.classList.add("linked");
  else showToast("That link is not to an entry that you can see.");
  const address = new URL(location);
  address.searchParams.delete("at");
  history.replaceState(null, "", address);
  linked = null;
}

function catchUp() {
  opensAt = null;
  skipAhead();
  follow();
  update();
}

function notePlace() {
  isFollowing = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 40;
  if (isFollowing) newest.hidden = true;
}

const size = () => `${scroller.clientWidth} ${scroller.clientHeight}`;

function settle() {
  settledAt = size();
  if (opensAt && isInView()) open();
  else if (isFollowing) follow();
  update();
  if (!isInView() && isFollowing) opensAt ||= placeToResume();
}

scroller.addEventListener("scroll", () => {
  if (!scroller.clientHeight || size() !== settledAt) return; // A new size scrolls it, and no reader has.
  notePlace();
  update();
});
newest.addEventListener("click", catchUp);
document.getElementById("chat").addEventListener("submit", catchUp);
document.addEventListener("visibilitychange", settle);
const resizes = new ResizeObserver(settle);
for (const element of [scroller, log]) resizes.observe(element);

document.addEventListener("table:swapped", ({ detail: targets }) => {
  const isNew = log.lastElementChild !== last;
  last = log.lastElementChild;
  const entry = isNew ? last : targets.findLast((target) => target?.matches(".entry"));
  if (!entry) return;
  markMine();
  if (targets.some((target) => target?.matches(".entry.is-say"))) forgetOldWords();
  if (isNew || !entry.matches(".is-say")) tellOf(entry);
  if (!isFollowing) newest.hidden &&= !isNew;
  else trim(opensAt ? 3 * KEPT : KEPT);
  date();
  markOld();
  settle();
});

function tellOf(entry) {
  tumble(entry);
  if (!entry.querySelector(".undone")) announceEntry(entry);
  if (entry.querySelector(".die")) rattle();
  if (!entry.matches(".is-edit")) tumble(showInTicker(entry));
}

// A post has been edited or deleted, which is no news.
function forgetOldWords() {
  forgetAnnounced();
  dropPostFromTicker();
}

function markMine() {
  const { player } = document.getElementById("table").dataset;
  const mine = `:is([data-by="${player}"], [data-for="${player}"], [data-mentions~="${player}"]):not(.mine)`;
  for (const element of log.querySelectorAll(mine)) element.classList.add("mine");
}

function markOld() {
  for (const entry of [...log.querySelectorAll(":scope > .entry:not(.old)")].slice(0, -RECENT)) entry.classList.add("old");
}

function tumble(entry) {
  entry.classList.add("fresh");
  setTimeout(() => entry.classList.remove("fresh"), 600);
}

function trim(kept) {
  const entries = [...log.querySelectorAll(":scope > .entry")];
  if (entries.length <= kept) return;
  const first = entries.at(-kept);
  while (first.previousSibling) first.previousSibling.remove();
  const older = document.getElementById("older").content.firstElementChild.cloneNode(true);
  older.setAttribute("hx-get", older.getAttribute("hx-get") + first.dataset.seq);
  log.prepend(older);
  htmx.process(older);
}

// Earlier entries go in above. Safari would let them push the reader's place out of view.
document.addEventListener("htmx:before:swap", ({ detail: { ctx } }) => {
  if (ctx.sourceElement?.matches?.(".older, .upwards")) fromBottom = scroller.scrollHeight - scroller.scrollTop;
});
document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (!ctx.target.matches?.(".older, .later")) return;
  markMine();
  date();
  if (fromBottom) scroller.scrollTop = scroller.scrollHeight - fromBottom;
  fromBottom = 0;
  update();
});

markMine();
date();
markOld();
settle();
