// One dialog serves the whole page. A button has htmx fetch what goes in it, with `hx-target`.
import htmx from "../../vendor/htmx/htmx.esm.min.js";
import { showToast } from "./errors.js";

const dialog = document.getElementById("dialog");
const body = document.getElementById("dialog-body");
const offline = () => showToast("That needs a connection. Try again in a moment.");
let address;

export function openModal(modal) {
  if (modal.open) return;
  // A browser closes its own popovers for a modal, but not the polyfill's, which have this class.
  document.querySelectorAll(".\\:popover-open").forEach((popover) => popover.hidePopover());
  modal.showModal();
}

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (ctx.target !== body) return;
  openModal(dialog);
  if (address !== ctx.request.action) dialog.scrollTop = 0;
  address = ctx.request.action;
  if (body.querySelector("portrait-editor")) import("../portrait/editor.js").catch(offline);
});

for (const type of ["htmx:error", "unreachable"]) {
  document.addEventListener(type, ({ target }) => target.matches?.("[hx-target='#dialog-body']") && offline());
}

dialog.addEventListener("close", () => dialog.open || body.replaceChildren());

export const closeDialog = () => dialog.close();
export const reloadDialog = (url = address) => dialog.open && htmx.ajax("GET", url, { target: body });

// A new campaign opens with its invite.
if (location.hash === "#invite") {
  history.replaceState(null, "", location.pathname);
  const button = document.getElementById("invite-button");
  if (button) htmx.ajax("GET", button.getAttribute("hx-get"), { target: body });
}
