// Enters the faces of real dice from taps.
document.addEventListener("click", ({ target }) => {
  if (!target.dataset.face) return;
  const input = target.closest(".field").querySelector("input");
  const faces = input.value.split(/[\s,;]+/).filter(Boolean);
  // A tap too many starts again.
  input.value = [...(faces.length < input.dataset.count ? faces : []), target.dataset.face].join(" ");
  input.dispatchEvent(new Event("input", { bubbles: true })); // So that a redraw keeps it.
});
