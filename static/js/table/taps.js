// One tap does one thing: a button looks busy until its action is answered, and a second tap
// for the very same thing meanwhile, or the second half of a double tap, does nothing.
const DOUBLE_TAP = 400;
const FINGER = 32; // px
const busy = new Map(); // For each action on its way: the button, and what it then stood for.
let sentAt = -Infinity;
let touched = { x: 0, y: 0 };
let isEcho = false;
let wasRepeat = false; // If not, a − that a double tap lands on has only just moved under it.
let isDismissal = false; // A tap beside a pad or a menu closes it, and must not press what is there.

// − and + are meant to be pressed again and again.
const repeats = (button) => button.name === "by" || button.matches("[data-stays] [name=direction]");
const sends = (button) => button.matches("[data-send], [data-say], [data-toggles], [data-action] button:not([type=button])");

// A button may come to stand for something else: the next item, or the next hero's attack.
const meaning = ({ dataset, form }) => dataset.send ?? dataset.say ?? JSON.stringify([...new FormData(form ?? undefined)]);

// Either way of making a character makes one, so each waits for the other.
const isSame = (one, other) => one === other || (one.form === other.form && one.form?.id === "new-character");
const isBusy = (button) => [...busy.values()].some((each) => isSame(each.button, button) && each.meant === meaning(button));

function mark(button) {
  button.ariaBusy = isBusy(button) || null;
}

export function hold({ key }, button) {
  if (!button) return;
  busy.set(key, { button, meant: meaning(button) });
  sentAt = performance.now();
  mark(button);
}

function release(key) {
  const { button } = busy.get(key) ?? {};
  busy.delete(key);
  if (button) mark(button);
}

document.addEventListener("table:answer", ({ detail: { action } }) => release(action.key));
for (const type of ["table:swapped", "input"]) document.addEventListener(type, () => busy.forEach(({ button }) => mark(button)));

// Not every browser counts taps in a click's `detail`, as they all do for a mouse.
document.addEventListener("pointerdown", ({ pointerType, target, clientX: x, clientY: y }) => {
  const isNear = Math.hypot(x - touched.x, y - touched.y) < FINGER;
  isEcho = pointerType === "touch" && isNear && performance.now() - sentAt < DOUBLE_TAP;
  touched = { x, y };
  isDismissal = [...document.querySelectorAll(":popover-open:not(#toast)")].some((over) => !over.contains(target));
});

// Capturing, to come before whatever would send it. Enter in a form clicks its button too.
document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button || !sends(button)) return;
  const isDouble = event.detail > 1 || (event.detail && isEcho);
  const isSecond = repeats(button) ? isDouble && !wasRepeat : isDouble || isBusy(button);
  wasRepeat = repeats(button);
  if (isSecond || (event.detail && isDismissal)) {
    event.preventDefault();
    event.stopPropagation();
  } else if ("toggles" in button.dataset) sentAt = performance.now(); // It sends by itself, and is never held.
}, true);
