// The chat box: sending, keeping a draft, recalling earlier lines, and asking for odds.
import { storeDraft, storedDraft, unstoreDraft } from "../storage.js";
import { attach, attached, isAttaching } from "./attaching.js";
import { send } from "./connection.js";
import { clearErrors, showError } from "./errors.js";
import { withMode } from "./mode.js";
import { isOffline, showWaiting } from "./status.js";
import { setAside } from "./unsent.js";

const [form, box, voices, odds, names] = ["chat", "message", "voices", "odds", "names"].map((id) => document.getElementById(id));
const { campaign, player } = document.getElementById("table").dataset;
const [STORED, DRAFT] = [`napkin:said:${player}`, `napkin:post:${campaign}:${player}`];
const isTouch = matchMedia("(pointer: coarse)");
const said = JSON.parse(sessionStorage[STORED] ?? "[]");
let [recalled, unsent] = [said.length, ""];

export function say(text, more) {
  clearErrors(form);
  return send(withMode({ action: "say", text, talk_too: true, ...more, ...(voices.value && { voice: voices.value }) }), "chat");
}

export function type(text) {
  box.value = text;
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const [text, picture] = [box.value, attached()];
  if (isAttaching()) return showError(form, { detail: "The picture is still on its way." });
  if (!text.trim() && !picture) return box.focus();
  if (text !== said.at(-1)) said.push(text);
  sessionStorage[STORED] = JSON.stringify(said.slice(-100));
  recalled = said.length;
  attach(null);
  type("");
  say(text, picture && { picture });
  if (isOffline()) showWaiting();
});

// The box is emptied at once, so a refused line has to be put back.
document.addEventListener("table:answer", ({ detail: { action, origin, answer } }) => {
  if (origin !== "chat" || !answer.detail) return;
  const { text, picture } = action;
  if (box.value && box.value !== text) return setAside(action.key, answer.detail, text);
  box.value = text;
  if (picture) attach(picture);
  keep();
  showError(form, { ...answer, field: "text" });
  // The server counts code points, and a selection counts UTF-16 units.
  const place = answer.place?.map((offset) => [...text].slice(0, offset).join("").length);
  if (place) box.setSelectionRange(...place);
});

// A phone has no Shift+Enter, so there Enter makes a new line.
box.addEventListener("keydown", (event) => {
  const isPlain = !event.shiftKey && !isTouch.matches;
  if (event.key !== "Enter" || event.isComposing || event.keyCode === 229 || event.defaultPrevented) return;
  if (!isPlain && !event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  form.requestSubmit();
});

// In a post of several lines, the arrows move among those.
box.addEventListener("keydown", (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step || event.isComposing || !names.hidden || (form.matches(".is-long") && box.value !== said[recalled])) return;
  event.preventDefault();
  if (recalled === said.length) unsent = box.value;
  recalled = Math.max(0, Math.min(said.length, recalled + step));
  type(said[recalled] ?? unsent);
});

const mayBeARoll = () => /^\s*[/!]\S+\s+\S|d[\d%f(@]|[wкд]\d/i.test(box.value.normalize("NFKC"));

function keep() {
  const draft = { text: box.value === said[recalled] ? unsent : box.value, picture: attached() };
  if (draft.text || draft.picture) storeDraft(DRAFT, draft);
  else unstoreDraft(DRAFT);
  form.classList.toggle("is-long", box.value.length > 24 || box.value.includes("\n"));
  box.style.height = "";
  if (box.scrollHeight > box.clientHeight) box.style.height = `${box.scrollHeight + 3}px`;
}

form.addEventListener("input", keep);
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

const draft = storedDraft(DRAFT);
box.value ||= draft?.text ?? "";
attach(draft?.picture);
keep();
