// Who will see the next thing: the switch for my rolls, or one player whom I whisper to. The switch
// always says which. Both are remembered, so that a reload makes nothing public.
const [table, select, hearers, chat] = ["table", "mode", "hearers", "chat"].map((id) => document.getElementById(id));
const MODE = `napkin:mode:${table.dataset.campaign}:${table.dataset.player}`;
const HEARER = `napkin:hearer:${table.dataset.campaign}:${table.dataset.player}`;
const [ROLLS, WHISPERED] = [table.dataset.rolls, table.dataset.whispers].map((names) => names.split(" "));

function show() {
  const to = localStorage[HEARER] ?? "";
  // If the hearer leaves, the whisper must be refused, not fall back to everyone.
  if (![...hearers.options].some(({ value }) => value === to)) hearers.add(new Option("To someone who has left", to));
  hearers.value = to;
  chat.classList.toggle("whispering", Boolean(to));
  select.querySelector("#to-one").hidden = !to;
  table.dataset.mode = select.value = to ? "to-one" : (localStorage[MODE] ?? "public");
}

select.addEventListener("change", () => {
  if (select.value !== "to-one") Object.assign(localStorage, { [MODE]: select.value, [HEARER]: "" });
  show();
});
hearers.addEventListener("change", () => {
  localStorage[HEARER] = hearers.value;
  show();
});
addEventListener("storage", show);
document.addEventListener("table:swapped", show);
show();

// An action that says for itself who sees it keeps that.
export function withMode(action) {
  if (!ROLLS.includes(action.action) || action.mode || action.to) return action;
  if (hearers.value && WHISPERED.includes(action.action)) return { to: hearers.value, ...action };
  // What can't be whispered is still kept from the table, since the switch says Whisper.
  return { mode: hearers.value ? "gm" : (localStorage[MODE] ?? "public"), ...action };
}
