// A card's form is redrawn while it is typed in, and may be taken off the page.
import { isChanged } from "./choices.js";
import { setAside } from "./unsent.js";

// For each such form: the fingerprint of the text that its writer started from, once they have.
const begun = new Map();

export function startedFrom(form) {
  const was = begun.get(form);
  begun.delete(form);
  return was && !form.elements.was.disabled ? { was } : {};
}

document.addEventListener("input", ({ target: { form } }) => {
  if (form?.matches(".card-form")) begun.set(form, isChanged(form.elements.text) && (begun.get(form) || form.elements.was?.value));
});

function keepWords(form, why) {
  const { title, text } = form.elements;
  const words = [title, text].filter(isChanged).map(({ value }) => value).join("\n");
  begun.delete(form);
  if (words) setAside(text.id, `${why} This was not saved.`, words);
}

document.addEventListener("table:swapped", () => {
  for (const form of begun.keys()) if (!form.isConnected) keepWords(form, "That left the table while you were writing.");
});

addEventListener("pagehide", ({ persisted }) => {
  if (!persisted) for (const form of begun.keys()) keepWords(form, "The page was closed while you were writing on a card.");
});
