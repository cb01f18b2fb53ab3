// The chat box: sending, recalling earlier lines, and asking for odds.
import { send } from "./connection.js";
import { clearErrors, showError } from "./errors.js";
import { withMode } from "./mode.js";
import { isOffline, showWaiting } from "./status.js";

const [form, box, voices, odds] = ["chat", "message", "voices", "odds"].map((id) => document.getElementById(id));
const STORED = `napkin:said:${document.getElementById("table").dataset.player}`;
const said = JSON.parse(sessionStorage[STORED] ?? "[]");
let [recalled, unsent] = [said.length, ""];

export function say(text) {
  clearErrors(form);
  return send(withMode({ action: "say", text, talk_too: true, ...(voices.value && { voice: voices.value }) }), "chat");
}

export function type(text) {
  box.value = text;
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const text = box.value;
  if (text !== said.at(-1)) said.push(text);
  sessionStorage[STORED] = JSON.stringify(said.slice(-100));
  recalled = said.length;
  type("");
  say(text);
  if (isOffline()) showWaiting();
});

// The box is emptied at once, so a refused line has to be put back.
document.addEventListener("table:answer", ({ detail: { action, origin, answer } }) => {
  if (origin !== "chat" || !answer.detail) return;
  const { text } = action;
  if (box.value && box.value !== text) return showError(form, { detail: `${answer.detail} You typed: ${text}` });
  box.value = text;
  showError(form, { ...answer, field: "text" });
  // The server counts code points, and a selection counts UTF-16 units.
  const place = answer.place?.map((offset) => [...text].slice(0, offset).join("").length);
  if (place) box.setSelectionRange(...place);
});

box.addEventListener("keydown", (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step || event.isComposing) return;
  event.preventDefault();
  if (recalled === said.length) unsent = box.value;
  recalled = Math.max(0, Math.min(said.length, recalled + step));
  type(said[recalled] ?? unsent);
});

const mayBeARoll = () => /^\s*[/!]\S+\s+\S|d[\d%f(@]|[wкд]\d/i.test(box.value.normalize("NFKC"));

voices.addEventListener("change", () => type(box.value));
form.addEventListener("input", () => {
  clearErrors(form);
  if (mayBeARoll()) odds.dispatchEvent(new Event("restate"));
  else odds.replaceChildren();
});

// Odds can arrive after their line has been sent.
odds.addEventListener("htmx:before:swap", (event) => {
  if (!mayBeARoll() || event.detail.ctx.response.status !== 200) event.preventDefault();
});
