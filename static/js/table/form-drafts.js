// What is typed into a form with `data-draft` is kept in this browser until the server has it.
import { DRAFT_PLACES, namesUnder, storeDraft, stored, storedDraft, unstore, unstoreDraft } from "../storage.js";
import { isLeftOut } from "./choices.js";
import { reload } from "./dialog.js";

const { campaign, player } = document.getElementById("table").dataset;
const PREFIX = `napkin:writing:${campaign}:${player}:`;
const nameOf = (form) => PREFIX + form.dataset.draft;
export const fieldsOf = (form) => [...new FormData(form)].filter(([, value]) => typeof value === "string");
export const draftOf = (form) => storedDraft(nameOf(form));
export const dropDraft = (name) => unstoreDraft(PREFIX + name);
export const draftsUnder = (start) =>
  new Set(DRAFT_PLACES.flatMap((place) => namesUnder(PREFIX + start, place)).map((name) => name.slice((PREFIX + start).length)));

// Of a form that sends only what has changed, only that, or the rest would come back as changes.
function typedIn(form) {
  const text = form.querySelector("textarea")?.name; // `was` is its fingerprint.
  return fieldsOf(form).filter(([name]) => !isLeftOut(form, name === "was" ? text : name));
}

export const keepDraft = (form) => storeDraft(nameOf(form), typedIn(form));

export function fill(form, fields) {
  for (const input of form.querySelectorAll(":is(input, textarea, select)[name]")) {
    const values = fields.filter(([name]) => name === input.name).map(([, value]) => value);
    if (!values.length && "onlyChanged" in form.dataset) continue;
    if (input.matches("[type=radio], [type=checkbox]")) input.checked = values.includes(input.value);
    else if (values.length) input.value = values[0];
  }
}

document.addEventListener("input", ({ target: { form } }) => form?.dataset.draft && keepDraft(form));

// Hidden fields come back too, so that an old draft cannot overwrite a newer version unnoticed.
function restore(form) {
  const fields = draftOf(form);
  if (!fields) return;
  fill(form, fields);
  form.querySelector("[data-restored]").hidden = false;
  form.closest("details")?.setAttribute("open", "");
}

// A step of making a character comes with the page, or with its sheet when that is opened again.
const seen = new WeakSet();

function restoreSteps() {
  for (const form of document.querySelectorAll("[data-panel] [data-draft]")) {
    if (!seen.has(form) && draftOf(form)) fill(form, draftOf(form));
    seen.add(form);
  }
}

restoreSteps();
document.addEventListener("table:swapped", restoreSteps);

// A list that is drawn again, for what was added to it, keeps what is being typed to add next.
// So does a form with `data-kept`, when one beside it has been sent.
const KEPT = ":is([data-adds], [data-kept])";

document.addEventListener("htmx:before:swap", ({ detail: { ctx } }) => {
  const form = ctx.target?.matches?.("[data-frame]") && ctx.target.querySelector(KEPT);
  const isAgain = form && ("adds" in form.dataset || ctx.request.action === ctx.target.dataset.address);
  if (isAgain) ctx.kept = [form.dataset.action, typedIn(form), form.closest("details")?.open];
});

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (!ctx.target.matches?.("[data-frame]")) return;
  ctx.target.querySelectorAll("[data-draft]").forEach(restore);
  const [action, typed, wasOpen] = ctx.kept ?? [];
  const form = ctx.target.querySelector(`${KEPT}[data-action="${action}"]`);
  if (form) fill(form, typed);
  if (wasOpen) form?.closest("details")?.setAttribute("open", "");
});

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-discard]")) return;
  unstoreDraft(nameOf(target.form));
  reload(target.closest("[data-frame]"));
});

// By what was sent and not by its form, since the answer may come after a reload or more typing.
document.addEventListener("table:answer", ({ detail: { action, answer } }) => {
  if (answer.detail) return;
  const wasSent = ([name, value]) => /\W|^was$/.test(name) || action[name] === value;
  for (const place of DRAFT_PLACES) {
    for (const name of namesUnder(PREFIX, place)) if ([...new Map(stored(name, place))].every(wasSent)) unstore(name, place);
  }
});
