// Tapping a foe, anywhere that has `data-target`, aims the open attack at it.
import { restate } from "./choices.js";

const REMEMBERED = `napkin:aims:${document.getElementById("table").dataset.campaign}`;
const choices = (within = "#fight") => [...document.querySelectorAll(`${within} .targets input`)];
// Where several units can attack, each has a form, and one of those is open.
const isOpen = (choice) => !choice.closest("details:not([open])");
const actorOf = (choice) => choice.form.elements.actor?.value;
// By actor. An aim holds from one move to the next, for as long as that foe stands.
const aims = JSON.parse(sessionStorage[REMEMBERED] ?? "{}");

document.addEventListener("click", ({ target }) => {
  if (target.matches(".targets input")) sessionStorage[REMEMBERED] = JSON.stringify(Object.assign(aims, { [actorOf(target)]: target.value }));
  const ref = !target.closest("button") && target.closest("[data-target]")?.dataset.target;
  for (const choice of choices()) if (choice.value === ref) choice.click();
});

function mark() {
  for (const choice of choices(".move")) {
    if (choice.checked || choice.value !== aims[actorOf(choice)]) continue;
    choice.checked = true;
    restate(choice.form);
  }
  const aimed = choices().find((choice) => choice.checked && isOpen(choice))?.value;
  for (const foe of document.querySelectorAll("[data-target]")) foe.classList.toggle("targeted", foe.dataset.target === aimed);
}

for (const type of ["change", "table:swapped", "table:answer", "htmx:after:swap"]) document.addEventListener(type, mark);
document.addEventListener("toggle", mark, true);
setTimeout(mark); // Once htmx has started, or the button would not be asked for again.
