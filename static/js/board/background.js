// Saving the settings when a picture has been chosen: both go in one request, and land together.
import { send } from "../portrait/send.js";
import { closeDialog } from "../table/dialog.js";
import { clearErrors, showError } from "../table/errors.js";
import { csrfToken } from "../table/http.js";
import { HOME } from "./store.js";

export function setUpBackground(store) {
  // Capturing, to come before forms.js would send the settings alone.
  document.addEventListener("submit", (event) => {
    const file = event.target.querySelector("#board-picture")?.files[0];
    if (!file) return;
    event.preventDefault();
    event.stopPropagation();
    const { board: id, ...settings } = Object.fromEntries(new FormData(event.target));
    const { name, background } = store.news.boards.find((board) => board.id === Number(id)) ?? {};
    if (background && !confirm(`Replace the picture on ${name}? The old one can’t be brought back.`)) return;
    save(event.target, new URL(`${HOME}${id}/upload/?${new URLSearchParams(settings)}`, location), file);
  }, true);
}

async function save(form, url, file) {
  const bar = form.querySelector("progress");
  const onProgress = (done) => (bar.value = done);
  clearErrors(form);
  [form.inert, bar.hidden, bar.value] = [true, false, 0];
  bar.scrollIntoView({ block: "nearest" });
  try {
    await send(url, file, { csrfToken: csrfToken(), signal: new AbortController().signal, onProgress });
    if (form.isConnected) closeDialog(); // Or it would be some other dialog by now.
  } catch ({ message }) {
    [form.inert, bar.hidden] = [false, true];
    showError(form, { detail: message });
  }
}
