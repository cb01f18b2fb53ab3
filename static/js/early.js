// On a slow line the page shows before its modules arrive. This plain script comes first, and keeps
// what is pressed and typed until they have. Otherwise a form would load the page again, and lose it.
(() => {
  const [pressed, typed, until] = [new Set(), new Map(), new AbortController()];
  const options = { capture: true, signal: until.signal };

  addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    event.preventDefault();
    event.stopPropagation();
    pressed.add(button);
  }, options);

  addEventListener("keydown", (event) => {
    const sends = event.ctrlKey || !(event.shiftKey || matchMedia("(pointer: coarse)").matches);
    if (event.target.id !== "message" || event.key !== "Enter" || event.isComposing || !sends) return;
    event.preventDefault();
    pressed.add(document.querySelector("#say > :last-child"));
  }, options);

  addEventListener("input", ({ target }) => {
    if (target.matches("[data-saves]:not([type=checkbox])")) typed.set(target, target.value);
  }, options);

  // Modules run before this event, and htmx has started by the task after it.
  addEventListener("DOMContentLoaded", () => setTimeout(() => {
    until.abort();
    for (const [input, value] of typed) {
      input.value = value;
      for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
    }
    for (const button of pressed) button.click();
  }));
})();
