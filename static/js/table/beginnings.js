// A new step of making a character, or a new question, opens at its top and not where the last was left.
function opensAtTop(id, shown) {
  const pane = document.getElementById(id);
  let last = shown(pane);
  document.addEventListener("table:swapped", () => {
    const now = shown(pane);
    if (now !== last) pane.scrollTop = 0;
    last = now;
  });
}

opensAtTop("sheet", (sheet) => sheet.querySelector(".steps [aria-current]")?.textContent);
opensAtTop("notices", (notices) => notices.querySelector("[data-call]")?.dataset.call);
