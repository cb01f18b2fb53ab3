// Shows a refusal beside the field at fault, or as near to it as the page allows.
const toast = document.getElementById("toast");
let timer;

export function showError(scope, { detail, field }) {
  const named = ({ name, type }) => type !== "hidden" && [field, `choices.${field}`].includes(name);
  const input = [...(scope?.elements ?? [])].find(named);
  const slots = [...(scope?.querySelectorAll(".error") ?? [])];
  const slot = input?.closest(".field")?.querySelector(".error") ?? slots.at(-1);
  input?.setAttribute("aria-invalid", "true");
  if (slot) slot.textContent = detail;
  if (!slot?.offsetParent) return showToast(detail);
  input?.focus();
  slot.scrollIntoView({ block: "nearest" });
}

export function clearErrors(scope) {
  for (const slot of scope.querySelectorAll(".error")) slot.textContent = "";
  for (const input of scope.querySelectorAll("[aria-invalid]")) input.removeAttribute("aria-invalid");
}

export function showToast(message) {
  toast.textContent = message;
  toast.showPopover();
  clearTimeout(timer);
  timer = setTimeout(() => toast.hidePopover(), 8000);
}

// It is a manual popover, since any other kind would close whatever is open over the page.
document.addEventListener("pointerdown", () => toast.offsetWidth && toast.hidePopover());

export function hideToast(message) {
  if (toast.textContent === message) toast.hidePopover();
}

document.addEventListener("input", ({ target }) => {
  if (target.form?.dataset.action) clearErrors(target.form);
});

// So that what was typed, and why it was refused, are in view.
export function reopen(element) {
  const over = element?.isConnected && element.closest("[popover]");
  if (over && over.parentElement.offsetParent && !over.offsetWidth) over.showPopover();
}
