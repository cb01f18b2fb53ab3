// A redraw gives every box its new value, but for the one that has the cursor. What should count is
// whether it was typed in: those keep what was typed until their form is sent, and the rest follow.
const BOXES = "[data-panel] form[data-action] :is(select, textarea, input):not([type=hidden], [type=radio], [type=checkbox], [type=file], [data-saves])";
const typed = new Map(); // By box: its form, name, id and value.
const leftBehind = new Map(); // By its box's id: a line that was being typed on a sheet that is no longer open.
let untouched; // The box that has the cursor, and its value, if that is still the server's.

const noteTyped = (box) => typed.set(box, { form: box.form, name: box.name, id: box.id, value: box.value });

function noteCursor() {
  const box = document.activeElement;
  untouched = box?.matches(BOXES) && box.value === box.defaultValue ? { box, value: box.value } : null;
}

document.addEventListener("focusin", noteCursor);
document.addEventListener("input", ({ target: box }) => {
  noteCursor();
  // In a move, to pick the usual one is still to pick it.
  const isPutBack = box.options ? !box.closest(".move") && box.selectedOptions[0]?.defaultSelected : box.value === box.defaultValue;
  if (isPutBack) typed.delete(box);
  else if (box.matches(BOXES)) noteTyped(box);
});

for (const type of ["submit", "reset"]) {
  document.addEventListener(type, ({ target }) => [...target.elements].forEach((box) => typed.delete(box)));
}

document.addEventListener("table:swapped", () => {
  const { box: held, value: shown } = untouched ?? {};
  if (held?.value === shown && held?.defaultValue !== shown) held.value = held.defaultValue;
  for (const [box, { form, name, id, value }] of typed) {
    const isOffered = !box.options || [...box.options].some((option) => option.value === value);
    if (box.isConnected && box.form === form && box.name === name && box.id === id) {
      if (isOffered && box.value !== value) box.value = value;
      continue;
    }
    typed.delete(box);
    if (id && "adds" in form.dataset) leftBehind.set(id, value);
  }
  for (const [id, value] of leftBehind) {
    const box = document.getElementById(id);
    if (!box) continue;
    box.value = value;
    noteTyped(box);
    leftBehind.delete(id);
  }
  noteCursor();
});
