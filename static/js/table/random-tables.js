// The form for a random table shows how its text is read, as it is typed. A file fills in the text.
import { clearErrors, showError } from "./errors.js";
import { csrfToken } from "./http.js";

let timer;
let latest;

function post(url, body, signal) {
  return fetch(url, { method: "POST", body, signal, headers: { "X-CSRFToken": csrfToken() } });
}

async function preview(form) {
  latest?.abort();
  latest = new AbortController();
  const place = form.querySelector("#table-preview");
  try {
    const response = await post(form.dataset.preview, new FormData(form), latest.signal);
    if (response.ok) place.innerHTML = await response.text();
    else place.textContent = response.status === 413 ? "That is too long to paste. Open it as a file." : "";
  } catch (error) {
    if (error.name !== "AbortError") place.textContent = "Showing how it is read needs a connection.";
  }
  form.elements.name.placeholder = place.querySelector("[data-name]")?.dataset.name ?? "";
}

async function open(input) {
  const { form, files: [file] } = input;
  input.value = "";
  try {
    const { text, detail } = await (await post(input.dataset.upload, file)).json();
    if (detail) return showError(form, { detail, field: "text" });
    form.elements.text.value = text;
    form.elements.text.dispatchEvent(new Event("input", { bubbles: true }));
  } catch {
    showError(form, { detail: "That file could not be sent. Are you offline, or is it over 32 MB?", field: "text" });
  }
}

document.addEventListener("input", ({ target }) => {
  const { form } = target;
  if (!form?.dataset.preview || ["name", "only[]"].includes(target.name)) return;
  clearErrors(form);
  if (target.files?.length) return open(target);
  // Ticks are places in the text as it was.
  form.querySelectorAll("[name='only[]']").forEach((tick) => (tick.checked = false));
  clearTimeout(timer);
  timer = setTimeout(preview, 300, form);
});

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  const form = ctx.target.querySelector?.("[data-preview]");
  if (form?.elements.text.value.trim()) preview(form);
});
