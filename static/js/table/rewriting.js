// A form in a live panel is redrawn while it is typed in, and may be taken off the page.
import { setAside } from "./unsent.js";

const begun = new Map(); // For each such form: the fingerprint of the text that its writer started from.

export function startedFrom(form) {
  const was = begun.get(form);
  begun.delete(form);
  return was && !form.elements.was.disabled ? { was } : {};
}

document.addEventListener("input", ({ target: { form, type } }) => {
  const isWriting = type === "textarea" && form?.elements.was && form.closest("[data-panel]");
  if (isWriting && !begun.has(form)) begun.set(form, form.elements.was.value);
});

document.addEventListener("table:swapped", () => {
  for (const form of [...begun.keys()].filter(({ isConnected }) => !isConnected)) {
    begun.delete(form);
    const { id, value } = form.elements.text;
    setAside(id, "That left the table while you were writing. This was not saved.", value);
  }
});
