// One control says who will hear the next message or roll, and as whom. Both are remembered, so
// that a reload makes nothing public, and a draft stays in its voice.
const [table, control, hearers, voices] = ["table", "hearing", "hearers", "voices"].map((id) => document.getElementById(id));
const MODE = `napkin:mode:${table.dataset.campaign}:${table.dataset.player}`;
const HEARER = `napkin:hearer:${table.dataset.campaign}:${table.dataset.player}`;
const VOICE = `napkin:voice:${table.dataset.campaign}:${table.dataset.player}`;
const [ROLLS, WHISPERED] = [table.dataset.rolls, table.dataset.whispers].map((names) => names.split(" "));
const mode = () => localStorage[MODE] ?? "public";
let voice = localStorage[VOICE]; // It may leave the list, and come back by an Undo.

function show() {
  if ([...voices.options].some(({ value }) => value === voice)) voices.value = voice;
  const chosen = localStorage[HEARER] || mode();
  const radios = [...hearers.querySelectorAll("input")];
  for (const radio of radios) radio.checked = radio.value === chosen;
  // If the hearer leaves, the whisper must be refused, not fall back to everyone.
  const told = radios.find(({ checked }) => checked)?.dataset.told ?? "someone who has left";
  const [to, as] = control.children;
  [to.textContent, as.textContent] = [`To ${told}`, `as ${voices.selectedOptions[0].text}`];
  table.dataset.mode = chosen;
}

hearers.addEventListener("change", ({ target: { value } }) => {
  Object.assign(localStorage, Number(value) ? { [HEARER]: value } : { [MODE]: value, [HEARER]: "" });
  show();
});
// A tap has chosen. The arrow keys click too, but only on their way.
hearers.addEventListener("click", ({ target, detail }) => target.matches("input") && detail && hearers.closest("[popover]").hidePopover());
voices.addEventListener("change", () => {
  voice = localStorage[VOICE] = voices.value;
  show();
});
addEventListener("storage", show);
document.addEventListener("table:swapped", show);
show();

// An action that says for itself who sees it keeps that.
export function withMode(action) {
  const to = localStorage[HEARER];
  if (!ROLLS.includes(action.action) || action.mode || action.to) return action;
  if (to && WHISPERED.includes(action.action)) return { to, ...action };
  // What can't be whispered is still kept from the table.
  return { mode: to ? "gm" : mode(), ...action };
}
