// One list of takers serves every item. "Give…" tells its form which.
import { holderOf } from "./holders.js";

const over = document.getElementById("give");
const form = over.querySelector("form");

function hideGiver() {
  const { character, sheet } = form.dataset;
  const giver = character ? `character:${character}` : `sheet:${sheet}`;
  for (const taker of form.querySelectorAll("[name=to]")) taker.hidden = taker.value === giver;
}

document.addEventListener("click", ({ target }) => {
  const item = target.closest("[data-give]")?.closest(".thing");
  if (!item) return;
  for (const [kind, id] of Object.entries(holderOf(item))) {
    if (id) form.dataset[kind] = id;
    else delete form.dataset[kind];
  }
  form.dataset.from = item.id;
  form.elements.field.value = item.closest("[data-list]").dataset.list;
  form.elements.namedItem("item").value = item.dataset.item;
  over.querySelector("h2").textContent = `Give ${item.querySelector(".face bdi").textContent} to`;
  hideGiver();
  target.closest("[popover]").hidePopover();
  item.querySelector(".face").focus();
  over.showPopover();
  form.querySelector("[name=to]:not([hidden])")?.focus();
});

document.addEventListener("table:swapped", hideGiver);
