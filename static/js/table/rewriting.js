// A form in a live panel is redrawn while it is typed in, and may be taken off the page.
import { isChanged } from "./choices.js";
import { setAside } from "./unsent.js";

// For each such form: its text as typed, and the fingerprint of the one that its writer started from.
const begun = new Map();

export function startedFrom(form) {
  const { was } = begun.get(form) ?? {};
  begun.delete(form);
  return was && !form.elements.was.disabled ? { was } : {};
}

document.addEventListener("input", ({ target: { form, type, value } }) => {
  const isWriting = type === "textarea" && form?.matches(".card-form");
  if (isWriting) begun.set(form, { was: form.elements.was?.value, ...begun.get(form), text: value });
});

document.addEventListener("table:swapped", () => {
  for (const [form, { text }] of begun) {
    const box = form.elements.text;
    if (box.value !== text) box.value = text; // A redraw spares only the box that has the cursor.
    if (form.isConnected) continue;
    begun.delete(form);
    setAside(box.id, "That left the table while you were writing. This was not saved.", text);
  }
});

addEventListener("pagehide", ({ persisted }) => {
  for (const [form, { text }] of persisted ? [] : begun) {
    const box = form.elements.text;
    if (isChanged(box)) setAside(box.id, "The page was closed while you were writing on a card. This was not saved.", text);
  }
});
