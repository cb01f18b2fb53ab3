// What every page needs: htmx, "are you sure?", copy buttons and care with plain forms.
import "../vendor/htmx/htmx.esm.min.js";
import "./picker.js";
import "./times.js";

document.addEventListener("click", (event) => {
  const { confirm: question } = event.target.closest("[data-confirm]")?.dataset ?? {};
  if (question && !confirm(question)) event.preventDefault();
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  button.previousElementSibling.select();
  // navigator.clipboard does not exist over plain HTTP, which is how a home network is served.
  if (document.execCommand("copy")) button.textContent = "Copied";
});

// On a slow line, a second tap would start or import a second campaign.
document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!submitter || !form.matches("[method=post]:not([hx-post])")) return;
  if (submitter.ariaBusy) event.preventDefault();
  submitter.ariaBusy = true;
});

// Back can bring the page back just as it was left.
addEventListener("pageshow", () => {
  for (const button of document.querySelectorAll("[method=post] [aria-busy]")) button.ariaBusy = null;
});

// Safari ignores such links.
for (const link of document.querySelectorAll("link[rel=prefetch]")) {
  if (!link.relList.supports("prefetch")) fetch(link.href).catch(() => {});
}

// With Napkin stopped, a proxy or a tunnel answers with an error page of its own.
document.addEventListener("htmx:after:request", (event) => {
  const { status, headers } = event.detail.ctx.response;
  if (status < 400 || headers.has("Content-Security-Policy")) return;
  event.preventDefault();
  event.target.dispatchEvent(new Event("unreachable", { bubbles: true }));
});
