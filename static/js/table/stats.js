// A tap on a stat opens its move with that stat chosen, above the box in which it is changed.
const choiceOf = (over, key) => over.querySelector(`.move input[type=radio][value="${CSS.escape(key)}"]`);

function showEditors() {
  for (const editor of document.querySelectorAll(".stat-editor")) {
    editor.classList.toggle("chosen", Boolean(choiceOf(editor.closest(".over"), editor.dataset.edits)?.checked));
  }
}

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
