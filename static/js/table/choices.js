// Keeps a move's ticks consistent, and the odds on its button true to them.
import "./typing.js"; // First, so that the odds are asked for what is put back.

// Capturing, so that htmx asks for the new odds only after the ticks are settled.
document.addEventListener("input", ({ target }) => {
  if (!target.matches(".move :checked")) return;
  const ticks = [...target.form.querySelectorAll("[type=radio], [type=checkbox]")];
  const is = (tick) => `${tick.name}=${tick.value}`;
  for (const tick of ticks) {
    if (is(tick) === target.dataset.needs) tick.checked = true;
    if (tick !== target && tick.name === target.name && "one" in tick.dataset) tick.checked = false;
  }
  const chosen = ticks.filter((tick) => tick.checked).map(is);
  for (const tick of ticks) {
    if (tick.dataset.needs && !chosen.includes(tick.dataset.needs)) tick.checked = false;
  }
  // These may have changed with it.
  const others = ticks.filter((tick) => tick.checked && tick.matches(SINGLE));
  for (const name of Object.keys(tapped.get(target.form) ?? {})) tapped.get(target.form)[name] = others.find((tick) => tick.name === name)?.value ?? false;
}, true);

// A redraw may tick another choice as the usual one. Until the move is made, what was tapped wins.
const tapped = new WeakMap(); // By form, and then by name.
const SINGLE = ".move :is([type=radio], [data-one]):not(.targets *)"; // An aim is targeting.js's to keep.

document.addEventListener("click", ({ target }) => {
  if (target.matches(SINGLE)) tapped.set(target.form, { ...tapped.get(target.form), [target.name]: target.checked && target.value });
}, true);
for (const type of ["submit", "reset"]) document.addEventListener(type, ({ target }) => tapped.delete(target));

function keepTapped(form) {
  for (const [name, value] of Object.entries(tapped.get(form) ?? {})) {
    const ticks = [...form.querySelectorAll(SINGLE)].filter((tick) => tick.name === name);
    const isOffered = value === false || ticks.some((tick) => tick.value === value);
    for (const tick of ticks) tick.checked = isOffered ? tick.value === value : tick.defaultChecked;
  }
}

// The server draws an open form's button for the default choices, so a form with others asks again.
document.addEventListener("table:swapped", ({ detail: targets }) => {
  document.querySelectorAll("form.move").forEach(keepTapped);
  for (const form of document.querySelectorAll("form.move[hx-get]:not(.over > *)")) {
    const wasRedrawn = targets.some((target) => target?.contains(form));
    if (wasRedrawn && [...form.elements].some(isChanged)) restate(form);
  }
});

// Once the GM has left someone out of a blow at the party, one who then joins it is left out too.
const party = () => [...document.querySelectorAll("#adjust-party [type=checkbox]")];
let onlyThese = null;

document.addEventListener("input", ({ target }) => {
  if (!party().includes(target)) return;
  const ticked = party().filter((box) => box.checked);
  onlyThese = ticked.length < party().length ? ticked.map((box) => box.value) : null;
});

document.addEventListener("table:swapped", () => {
  if (onlyThese) for (const box of party()) box.checked = onlyThese.includes(box.value);
});

// What applied to one roll, a boost above all, should not slip into the next.
export function untick(form, sent) {
  tapped.delete(form);
  const changed = [...form.querySelectorAll("input:not([type=radio], [type=hidden])")].filter(isChanged);
  for (const input of changed) {
    if (input.type === "checkbox") input.checked = input.defaultChecked;
    else if (sent.some(([name, value]) => name === input.name && value === input.value)) input.value = input.defaultValue;
  }
  if (changed.length) restate(form);
}

export function isChanged(input) {
  if (input.matches("select")) return !input.selectedOptions[0]?.defaultSelected;
  return input.checked !== input.defaultChecked || (input.matches("input, textarea") && input.value !== input.defaultValue);
}

// So that saving one number doesn't put back others that have changed since the form was drawn.
export function isLeftOut(form, name) {
  if (!("onlyChanged" in form.dataset)) return false;
  const named = [...form.querySelectorAll("input:not([type=hidden]), select, textarea")].filter((input) => input.name === name);
  return named.length > 0 && !named.some(isChanged);
}

export function restate(form) {
  form.dispatchEvent(new Event("restate"));
}

// An error page is no label for a button.
document.addEventListener("htmx:before:swap", (event) => {
  const { sourceElement, response } = event.detail.ctx;
  if (sourceElement?.matches("form.move") && response?.status !== 200) event.preventDefault();
});
