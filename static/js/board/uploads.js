// Saving the settings when a map has been chosen: both go in one request, and land together.
import { send } from "../portrait/send.js";
import { closeDialog } from "../table/dialog.js";
import { clearErrors, showError } from "../table/errors.js";
import { csrfToken } from "../table/http.js";
import { HOME } from "./store.js";

const MB = 1024 * 1024;

export function setUpUploads(store) {
  // Capturing, to come before forms.js would send the settings alone.
  document.addEventListener("submit", (event) => {
    const form = event.target;
    const picker = form.querySelector("#board-picture");
    if (!picker?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    const [file, most] = [picker.files[0], Number(picker.dataset.limit)];
    if (file.size > most) return showError(form, { detail: tooBig(file.size, most) });
    const { board: id, ...settings } = Object.fromEntries(new FormData(form));
    const { name, map } = store.news.boards.find((board) => board.id === Number(id)) ?? {};
    if (map && !confirm(`Replace the map on ${name}? The old one can’t be brought back.`)) return;
    save(form, new URL(`${HOME}${id}/upload/?${new URLSearchParams(settings)}`, location), file);
  }, true);
}

// The server would cut it off, which a browser shows only as a broken connection.
function tooBig(size, most) {
  const percent = Math.max(1, Math.floor(95 * Math.sqrt(most / size)));
  return `This file is ${Math.ceil(size / MB)} MB, and a map can be ${most / MB} MB. Save it as a JPEG or WebP, or at ${percent}% of its width and height.`;
}

async function save(form, url, file) {
  const bar = form.querySelector("progress");
  const show = (words, done) => {
    bar.previousElementSibling.textContent = words;
    if (done === undefined) bar.removeAttribute("value");
    else bar.value = done;
  };
  const onProgress = (sent) => (sent < 1 ? show("Sending the map…", sent) : show("Preparing the map…"));
  const onPrepared = ({ detail }) => show("Preparing the map…", detail);
  clearErrors(form);
  onProgress(0);
  [form.inert, bar.parentElement.hidden] = [true, false];
  bar.scrollIntoView({ block: "nearest" });
  document.addEventListener("table:prepared", onPrepared);
  try {
    await send(url, file, { csrfToken: csrfToken(), signal: new AbortController().signal, onProgress });
    if (form.isConnected) closeDialog(); // Or it would be some other dialog by now.
  } catch ({ message }) {
    [form.inert, bar.parentElement.hidden] = [false, true];
    showError(form, { detail: message });
  } finally {
    document.removeEventListener("table:prepared", onPrepared);
  }
}
