// A tap on a stat opens its move with that stat chosen, above the box in which it is changed.
import { OPEN_MOVE } from "./odds.js";

const choiceOf = (over, key) => over.querySelector(`.move input[type=radio][value="${CSS.escape(key)}"]`);

function showEditors() {
  for (const editor of document.querySelectorAll(".stat-editor")) {
    editor.classList.toggle("chosen", Boolean(choiceOf(editor.closest(".over"), editor.dataset.edits)?.checked));
  }
}

// Many moves list the same stats, so the server sends each value once, beside the moves.
function showValues(over) {
  for (const stat of over.closest(".moves")?.querySelectorAll("[data-stat]") ?? []) {
    for (const choice of over.querySelectorAll(`.tiles [value="${CSS.escape(stat.dataset.stat)}"]`)) {
      choice.parentElement.querySelectorAll(".detail, .note").forEach((each) => each.remove());
      choice.parentElement.append(...stat.cloneNode(true).children);
    }
  }
}

document.addEventListener("beforetoggle", ({ target }) => showValues(target), true);
document.addEventListener("table:swapped", () => document.querySelectorAll(OPEN_MOVE).forEach(showValues));

document.addEventListener("click", ({ target }) => {
  const stat = target.closest("[data-choose]");
  const choice = stat && choiceOf(document.getElementById(stat.getAttribute("popovertarget")), stat.dataset.choose);
  if (choice && !choice.checked) {
    choice.checked = true;
    choice.dispatchEvent(new Event("input", { bubbles: true }));
  }
});

for (const type of ["input", "table:swapped", "table:answer"]) document.addEventListener(type, showEditors);
showEditors();
