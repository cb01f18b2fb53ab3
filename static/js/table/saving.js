// A field with `data-saves` saves by itself, and a live update never disturbs what is being typed.
//
// The server's value is in `data-saved`. It can't be read from the field, because a textarea loses
// a leading blank line each time that its HTML is parsed.
import { send } from "./connection.js";
import { reopen, showToast } from "./errors.js";
import { drafts, forget, keep } from "./field-drafts.js";
import { holderOf } from "./holders.js";
import { outbox } from "./outbox.js";
import { isOffline } from "./status.js";
import { setAside } from "./unsent.js";

const PAUSE = 700;
let hasSaved = false;
let refusedFor = null; // The character for whom an action other than an edit has just been refused.

const valueOf = (input) => (input.type === "checkbox" ? input.checked : input.value);
const serversValue = ({ type, dataset }) => (type === "checkbox" ? dataset.saved === "True" : dataset.saved);
const isOnItsWay = (id) => [...outbox.values()].some(({ origin }) => origin === id);

document.addEventListener("input", ({ target: input }) => {
  if (!input.dataset.saves) return;
  const draft = drafts.get(input.id) ?? { ...holderOf(input), field: input.dataset.saves, was: serversValue(input) };
  drafts.set(input.id, Object.assign(draft, { value: valueOf(input), isUnsent: true }));
  if (draft.refusal) keep(input.id);
  clearTimeout(draft.timer);
  // Other fields wait until they are left, so that the log is not told of every keystroke.
  if (input.matches("textarea:not(.one-line)")) draft.timer = setTimeout(() => save(input.id), PAUSE);
});

for (const type of ["change", "focusout"]) document.addEventListener(type, ({ target }) => save(target.id));
// Enter saves a line. In a pool's pad, it would press the first button.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches("[data-saves]:is(input, .one-line)")) return;
  event.preventDefault();
  save(event.target.id);
});
const saveAll = () => drafts.forEach((draft, id) => draft.isKept || save(id));
addEventListener("pagehide", saveAll);
document.addEventListener("visibilitychange", saveAll);

function save(id) {
  const draft = drafts.get(id);
  if (!draft?.isUnsent || draft.refusal?.isClash) return;
  const { character, sheet, field, value, was } = draft;
  send({ action: "edit", character, sheet, field, value, was }, id);
  Object.assign(draft, { was: value, isUnsent: false, isKept: false });
  const input = document.getElementById(id);
  if (input && isOffline()) echo(input, draft);
}

document.addEventListener("table:answer", ({ detail: { action, origin: id, answer } }) => {
  const draft = drafts.get(id);
  if (draft && answer.detail) refuse(id, draft, action, answer);
  else if (draft) accept(id, draft);
  else if (answer.detail) refusedFor = action.character;
  redraw();
});

function accept(id, draft) {
  draft.refusal = draft.base = undefined;
  if (!draft.isUnsent && !isOnItsWay(id)) forget(id);
}

function refuse(id, draft, action, { detail, theirs }) {
  // Edits that were sent one after another build on each other, so go back to before the first.
  draft.base ??= action.was;
  if (isOnItsWay(id)) return;
  const isClash = theirs !== undefined;
  const isOwnDoing = isClash && String(theirs) === String(draft.base) && draft.base !== action.was;
  Object.assign(draft, { was: draft.base, base: undefined, isUnsent: draft.isUnsent || isClash });
  if (isOwnDoing) return save(id);
  draft.refusal = { detail, isClash };
  keep(id);
  const input = document.getElementById(id);
  reopen(input);
  if (!input) setAside(id, `${detail} Your edit was not saved.`, String(draft.value));
  else if (!input.offsetParent) showToast(`${detail} Your edit is kept on the sheet, unsaved.`);
}

function settle(input, choice) {
  const draft = drafts.get(input.id);
  forget(input.id);
  if (choice === "mine") {
    drafts.set(input.id, { ...draft, was: serversValue(input), isUnsent: true, refusal: undefined });
    save(input.id);
  }
  redraw();
  input.focus();
}

function redraw() {
  for (const input of document.querySelectorAll("[data-saves]")) {
    const draft = drafts.get(input.id);
    if (draft?.isKept) save(input.id);
    put(input, draft?.value ?? serversValue(input));
    showRefusal(input, draft?.refusal);
  }
  showSaving();
}

// A value may also be shown apart from its field, as on a stat's button. Offline, that changes too.
function echo(input, draft) {
  const text = input.selectedOptions?.[0].text ?? draft.value;
  for (const shown of document.querySelectorAll(`[data-shows="${input.id}"]`)) {
    shown.textContent = shown.matches("output") ? shown.textContent.replace(/^[-−]?\d*/, () => text) : text;
  }
}

function put(input, value) {
  if (input.type === "checkbox") return (input.checked = value);
  const isFocused = input === document.activeElement;
  // The server trims names, which must not eat the space that someone has just typed.
  if (input.value === value || (isFocused && input.matches(".text > *") && input.value.trim() === value)) return;
  const { selectionStart, selectionEnd } = input;
  input.value = value;
  if (isFocused && selectionStart != null) input.setSelectionRange(selectionStart, selectionEnd);
}

function showRefusal(input, refusal) {
  const slot = input.closest(".field").querySelector(".error");
  input.ariaInvalid = refusal ? "true" : null;
  if (slot.firstChild?.data !== refusal?.detail) slot.textContent = refusal?.detail ?? "";
  if (!refusal?.isClash) return;
  const choice = slot.querySelector(".clash") ?? slot.appendChild(clash(input));
  const option = [...(input.options ?? [])].find(({ value }) => value === input.dataset.saved);
  choice.querySelector("q").textContent = option?.text ?? input.dataset.saved;
}

function clash(input) {
  const choice = document.getElementById("clash").content.firstElementChild.cloneNode(true);
  choice.addEventListener("click", ({ target }) => target.matches("button") && settle(input, target.value));
  return choice;
}

function showSaving() {
  const status = document.getElementById("saving");
  if (!status) return;
  const { character } = status.closest("[data-character]").dataset;
  const waiting = [...drafts.values(), ...[...outbox.values()].map(({ action }) => action)];
  const isBusy = waiting.some((each) => each.character === character && !each.isKept && !each.refusal);
  const isRefused = refusedFor === character || document.querySelector("[data-saves][aria-invalid]");
  const busy = isOffline() ? "offline, will save" : "saving…";
  const text = isRefused ? "not saved" : isBusy ? busy : hasSaved ? "saved" : "";
  if (status.textContent !== text) status.textContent = text;
  hasSaved ||= isBusy;
}

document.addEventListener("table:swapped", redraw);
document.addEventListener("table:state", showSaving);
// On the window, so that the form's action is in the outbox by then.
for (const type of ["submit", "input"]) {
  addEventListener(type, () => {
    refusedFor = null;
    showSaving();
  });
}

redraw();
