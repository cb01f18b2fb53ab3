// A frame is an element with `data-frame`, which htmx fills: the one dialog's body, or a tab of the desk.
import htmx from "../../vendor/htmx/htmx.esm.min.js";
import { showToast } from "./errors.js";

const dialog = document.getElementById("dialog");
const body = document.getElementById("dialog-body");
const offline = () => showToast("That needs a connection. Try again in a moment.");

export function openModal(modal) {
  if (modal.open) return;
  // A browser closes its own popovers for a modal, but not the polyfill's, which have this class.
  document.querySelectorAll(".\\:popover-open").forEach((popover) => popover.hidePopover());
  modal.showModal();
}

document.addEventListener("htmx:after:swap", ({ detail: { ctx: { target: frame, request } } }) => {
  if (!frame.matches?.("[data-frame]")) return;
  if (frame === body) openModal(dialog);
  if (frame.dataset.address !== request.action) (frame === body ? dialog : frame).scrollTop = 0;
  frame.dataset.address = request.action;
  if (frame.querySelector("portrait-editor")) import("../portrait/editor.js").catch(offline);
});

for (const type of ["htmx:error", "unreachable"]) {
  document.addEventListener(type, ({ target }) => target.matches?.("[data-frame], [hx-target='#dialog-body'], [hx-target*=data-frame]") && offline());
}

dialog.addEventListener("close", () => dialog.open || body.replaceChildren());

export const closeDialog = () => dialog.close();
export const load = (frame, url) => htmx.ajax("GET", url, { source: frame, target: frame });

export function reload(frame, url = frame.dataset.address) {
  if (frame !== body || dialog.open) return load(frame, url);
}

// A new campaign opens with its invite.
if (location.hash === "#invite") {
  history.replaceState(null, "", location.pathname);
  const button = document.getElementById("invite-button");
  if (button) htmx.ajax("GET", button.getAttribute("hx-get"), { target: body });
}
