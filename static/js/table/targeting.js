// Tapping a foe, anywhere that has `data-target`, aims the open attack at it.
import { restate } from "./choices.js";

const choices = () => [...document.querySelectorAll("#fight .targets input")];
// Where several units can attack, each has a form, and one of those is open.
const isOpen = (choice) => !choice.closest("details:not([open])");
const actorOf = (choice) => choice.form.elements.actor.value;
const aims = new Map(); // By actor. It holds from one move to the next, for as long as that foe stands.

document.addEventListener("change", ({ target }) => choices().includes(target) && aims.set(actorOf(target), target.value));

document.addEventListener("click", ({ target }) => {
  const ref = !target.closest("button") && target.closest("[data-target]")?.dataset.target;
  for (const choice of choices()) if (choice.value === ref) choice.click();
});

function mark() {
  for (const choice of choices()) {
    if (choice.checked || choice.value !== aims.get(actorOf(choice))) continue;
    choice.checked = true;
    restate(choice.form);
  }
  const aimed = choices().find((choice) => choice.checked && isOpen(choice))?.value;
  for (const foe of document.querySelectorAll("[data-target]")) foe.classList.toggle("targeted", foe.dataset.target === aimed);
}

for (const type of ["change", "table:swapped", "table:answer"]) document.addEventListener(type, mark);
document.addEventListener("toggle", mark, true);
mark();
