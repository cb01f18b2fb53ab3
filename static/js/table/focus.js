// A move's button goes when its turn does, and the keyboard's place must not go with it.
let pane;
document.addEventListener("focusin", ({ target }) => (pane = target.closest("#fight, #scene, #cards, #small_sheets, #notices, #sheet")));
document.addEventListener("pointerdown", () => (pane = null));
document.addEventListener("table:swapped", () => {
  if (!pane || document.activeElement !== document.body) return;
  pane.tabIndex = -1;
  pane.focus({ preventScroll: true });
});
