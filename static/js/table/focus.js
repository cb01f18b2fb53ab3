// A move's button goes when its turn does, and the keyboard's place must not go with it.
let panes = []; // The one that has the focus, and the one before, for if that has closed.
let meant; // A redraw may use the same button for another action.
document.addEventListener("focusin", ({ target }) => {
  meant = target.dataset?.send;
  const pane = target.closest("#fight, #scene, #cards, #small_sheets, #notices, #sheet, #log");
  if (pane !== panes[0]) panes = pane ? [pane, panes[0]] : [];
});
document.addEventListener("pointerdown", () => (panes = []));
document.addEventListener("table:swapped", () => {
  if (meant && document.activeElement.dataset.send !== meant) document.activeElement.blur();
  if (!panes.length || document.activeElement !== document.body) return;
  const pane = [...panes, document.getElementById("sheet")].find((each) => each?.offsetWidth);
  if (pane && !pane.hasAttribute("tabindex")) pane.tabIndex = -1;
  pane?.focus({ preventScroll: true });
});
