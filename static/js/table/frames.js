// What the server sends, by socket or by poll: partials for htmx to draw, and signals.
import htmx from "../../vendor/htmx/htmx.esm.min.js";
import { showToast } from "./errors.js";
import { emit } from "./events.js";
import { block, discard, isBlocked, markAnswered, outbox } from "./outbox.js";

const table = document.getElementById("table");
let at = Number(table.dataset.at); // The number of the last event that the page shows.
let online = ""; // Stands for who was here when a poll last brought the panels.
let answers = [];

export const position = () => at;
export const whoIsOnline = () => online;

export function receive(text) {
  const frame = Object.assign(document.createElement("template"), { innerHTML: text });
  const [before, isIdle] = [at, isOnlyTalk(frame)];
  for (const node of [...frame.content.children]) {
    if (node.matches("napkin-signal")) {
      obey(JSON.parse(node.textContent));
      node.remove();
    } else if (node.matches("[hx-target='#log']")) {
      // A poll and a new socket can both bring the same entry.
      const seq = Number(node.firstElementChild.dataset.seq);
      if (seq <= at) node.remove();
      at = Math.max(at, seq);
    } else if (node.matches("[hx-target^='#entry-']")) {
      emit("amended", { seq: Number(node.getAttribute("hx-target").replace("#entry-", "")), html: node.innerHTML });
    }
  }
  if (frame.content.children.length) swap(frame);
  if (at > before + (isIdle ? 1 : 0)) emit("changed");
  deliverAnswers();
}

// A line of chat, a typed roll or a move on the board, with no part redrawn.
function isOnlyTalk({ content: { children } }) {
  const isTalk = (node) => node.firstElementChild?.matches(".is-say, .is-roll") ?? node.textContent.includes('"board":');
  const nodes = [...children];
  return nodes.some(isTalk) && nodes.every((node) => isTalk(node) || node.matches("napkin-signal"));
}

// For a refusal that the page has to give for itself.
export function refuse(key, detail) {
  noteAnswer({ key, detail });
  deliverAnswers();
}

function obey(signal) {
  if (signal.reload) location.reload();
  if (signal.at) at = Math.max(at, signal.at);
  if (signal.online !== undefined) online = signal.online;
  if (signal.missed) emit("missed");
  if (signal.board) emit("board", { ...signal.board, seq: signal.seq });
  if (signal.prepared) emit("prepared", signal.prepared);
  if (signal.gesture) emit("gesture", signal.gesture);
  if (signal.retry || signal.too_fast) keepForLater(signal);
  else if (signal.key) noteAnswer(signal);
}

function keepForLater({ key, detail }) {
  if (!outbox.has(key) || outbox.get(key).isAnswered) return; // Another try at it has been answered.
  block(key);
  showToast(`${detail} It is kept here, and will be sent again.`);
}

function noteAnswer(answer) {
  answers.push(answer);
  if (!markAnswered(answer.key)) return;
  if (!isBlocked()) showToast("All that was waiting has been sent.");
  emit("unblocked");
}

function swap({ content, innerHTML: text }) {
  const targetOf = (partial) => document.querySelector(partial.getAttribute("hx-target"));
  const targets = [...content.children].map(targetOf).map((target) => target?.closest("[data-panel]") ?? target);
  const filled = [...content.children].filter((partial) => partial.getAttribute("hx-swap") === "innerMorph").map(targetOf);
  htmx.swap({ text, target: table, sourceElement: table, swap: "none" });
  emit("swapped", targets);
  emit("filled", filled);
}

// An action counts as done only when the page shows its effect, so fields never flick back.
function deliverAnswers() {
  const ready = answers.filter(({ seq }) => !(seq > at));
  answers = answers.filter(({ seq }) => seq > at);
  for (const answer of ready) {
    const letter = outbox.get(answer.key);
    discard(answer.key);
    if (letter) emit("answer", { ...letter, answer });
  }
}
