// A form with `data-action` is sent as that action. `data-then` says what follows if it works.
//
// One with `data-adds` is emptied at once, ready for the next thing to add. One with `data-draft`
// takes no more typing until it is answered, since saving it again would make a second copy.
import { send } from "./connection.js";
import { closeDialog, reload } from "./dialog.js";
import { clearErrors, reopen, showError, showToast } from "./errors.js";
import { fieldsOf, fill } from "./form-drafts.js";
import { holderOf } from "./holders.js";
import { withMode } from "./mode.js";
import { openSheet } from "./navigation.js";
import { startedFrom } from "./rewriting.js";
import { isChanged, isLeftOut, restate, untick } from "./choices.js";
import { isOffline, showWaiting } from "./status.js";
import { showPending } from "./pending.js";
import { hold } from "./taps.js";
import { setAside, wordsOf } from "./unsent.js";

const THEN = {
  "close-dialog": (form) => form.closest("dialog")?.close(),
  "open-sheet": (form, { character }) => {
    if (character) openSheet(character);
    else closeDialog();
  },
  // In an address such as "npcs/:npc/", the answer names what has just been made.
  reload: async (form, answer, frame) => {
    const address = form.isConnected ? form.dataset.address : undefined;
    const saves = form.dataset.draft ? [...form.elements].filter(({ type }) => type === "submit") : [];
    for (const button of saves) button.disabled = true; // Or it would make a second copy.
    const pressed = form.contains(document.activeElement) && document.activeElement;
    await reload(frame, address?.replace(/:(\w+)/, (_, name) => answer[name]));
    if (pressed?.name) refocus(frame, form, pressed);
    if (saves[0]?.isConnected) showToast("That is saved. Open it again when you have a connection.");
  },
  reset: (form) => {
    form.reset();
    restate(form);
  },
  untick: (form, answer, frame, typed) => untick(form, typed),
};

// The button that was pressed has gone with its form, so the one in its place takes the focus.
function refocus(frame, form, { name, value }) {
  if (document.activeElement !== document.body) return;
  const buttons = [...frame.querySelectorAll(`[data-action=${form.dataset.action}] button`)];
  buttons.find((button) => button.name === name && button.value === value)?.focus();
}

// Kept here, because a live update may take a form off the page while its action is on the way.
const waiting = new Map();
let count = 0;

function sendFrom(form, button, action) {
  const origin = `form:${performance.timeOrigin}:${count++}`;
  const keyed = send(withMode(action), origin);
  waiting.set(origin, { form, typed: form && fieldsOf(form), frame: form?.closest("[data-frame]"), wasOffline: isOffline() });
  if (form && "adds" in form.dataset) form.reset();
  if (form?.dataset.draft) form.inert = true;
  hold(keyed, button);
  if (!isOffline()) return;
  showWaiting();
  showPending(form, action);
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.action) return;
  event.preventDefault();
  clearErrors(form);
  // A form with `data-stays` is used again and again, so what it is in stays open.
  const over = (event.submitter ?? form).closest("[popover]");
  if (!("stays" in form.dataset) || form.contains(over)) over?.hidePopover();
  sendFrom(form, event.submitter, actionOf(form, event.submitter));
});

// A button that needs no form holds its whole action.
document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-send]");
  if (!button || event.defaultPrevented) return;
  const action = JSON.parse(button.dataset.send);
  // Whoever was whispered a roll whispers back.
  const entry = button.closest(".entry:not(.mine)");
  if (entry && action.to === Number(document.getElementById("table").dataset.player)) action.to = Number(entry.dataset.by);
  sendFrom(null, button, action);
});

document.addEventListener("table:answer", ({ detail: { action, origin, answer } }) => {
  if (!origin.startsWith("form:")) return;
  const { form, typed, frame, wasOffline } = waiting.get(origin) ?? {};
  waiting.delete(origin);
  if (form) form.inert = false;
  if (answer.detail) refuse(form, typed, action, answer, wasOffline);
  else if (![...waiting.values()].some((other) => other.form === form)) THEN[form?.dataset.then]?.(form, answer, frame, typed);
});

function refuse(form, typed, action, answer, wasOffline) {
  const wasEmptied = form && "adds" in form.dataset;
  const hasRoom = form?.isConnected && !(wasEmptied && [...form.elements].some(isChanged));
  if (!hasRoom && form !== null && wordsOf(action)) return setAside(action.key, `${answer.detail} This was not saved.`, wordsOf(action));
  if (wasEmptied) fill(form, typed);
  // Saving it again now replaces what was saved elsewhere, which is kept in view.
  if (answer.theirs !== undefined && form?.elements.was) {
    form.elements.was.disabled = true;
    for (const box of form.querySelectorAll("textarea, select, input:not([type])")) {
      if (!(box.name in action)) continue;
      box.value = action[box.name]; // A redraw may have put theirs there.
      box.dispatchEvent(new Event("input", { bubbles: true }));
    }
    setAside(action.key, "This was saved elsewhere while you were writing.", answer.theirs);
  }
  if (wordsOf(action)) reopen(form);
  showError(form, answer);
  if (wasOffline) showToast(answer.detail); // Its form may go as the page catches up.
}

// Enter also confirms a word in Japanese or Chinese input, and must not send it then.
document.addEventListener("keydown", (event) => {
  const isComposing = event.isComposing || event.keyCode === 229;
  if (event.key === "Enter" && isComposing && event.target.form) event.preventDefault();
});

function actionOf(form, submitter) {
  const holder = !form.elements.actor && holderOf(form);
  return { action: form.dataset.action, ...holder, ...valuesOf(form, submitter), ...startedFrom(form), ...chosenWith(form) };
}

// One with `data-with` takes another form's choices along, if any has been touched.
function chosenWith({ dataset }) {
  const other = dataset.with && document.querySelector(dataset.with);
  return other && [...other.elements].some(isChanged) ? { choices: valuesOf(other).choices } : {};
}

export function valuesOf(form, submitter) {
  const values = {};
  for (const [name, value] of new FormData(form, submitter)) {
    if (isLeftOut(form, name)) continue;
    // "choices.stat" goes inside `choices`, and "players[]" joins a list.
    const [, outer, inner, many] = name.match(/^(\w+)(?:\.(.+?))?(\[\])?$/);
    const [holder, key] = inner ? [(values[outer] ??= {}), inner] : [values, outer];
    holder[key] = many ? [...(holder[key] ?? []), value] : value;
  }
  return values;
}
