// The settings' form. When a map has been chosen, both go in one request, and land together.
import { send } from "../table/uploading.js";
import { closeDialog } from "../table/dialog.js";
import { clearErrors, showError, showToast } from "../table/errors.js";
import { valuesOf } from "../table/forms.js";
import { csrfToken } from "../table/http.js";
import { HOME } from "./store.js";

const MB = 1024 * 1024;
// A map goes by a request of its own, and must not arrive ahead of the fog that is to cover it.
const OVERTAKING = "Your last changes to the board have not arrived yet. Try again in a moment.";

export function setUpSettings(store) {
  document.addEventListener("change", ({ target: { id, form } }) => {
    if (id === "board-grid") form.querySelector("[name=has_grid][type=checkbox]").checked = true;
    if (id === "board-picture" && "hadFog" in form.elements.cover_all.dataset) form.elements.cover_all.checked = true;
  });
  // Capturing, to come before forms.js would send the settings alone.
  document.addEventListener("submit", (event) => {
    if (event.target.id !== "board-settings" || !takeOver(event.target, store)) return;
    event.preventDefault();
    event.stopPropagation();
  }, true);
}

/** Says whether the form has been dealt with. */
function takeOver(form, store) {
  const picker = form.querySelector("#board-picture");
  const [file, most] = [picker.files[0], Number(picker.dataset.limit)];
  const { board: id, ...settings } = valuesOf(form);
  const { name, map } = store.news.boards.find((board) => board.id === Number(id)) ?? {};
  if (!file) {
    const covers = settings.cover_all || (map && settings.background_squares);
    return covers && store.fog.length && !confirm("This covers all of the board with fog again, and can’t be undone. Go on?");
  }
  if (file.size > most) showError(form, { detail: tooBig(file.size, most) });
  else if (store.isWaiting) showError(form, { detail: OVERTAKING });
  else if (!map || confirm(`Replace the map on ${name}? The old one can’t be brought back.`)) {
    save(form, new URL(`${HOME}${id}/upload/?${new URLSearchParams(settings)}`, location), file);
  }
  return true;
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
  const ended = new AbortController();
  document.addEventListener("table:prepared", onPrepared, ended);
  form.closest("dialog").addEventListener("close", () => showToast("The map is still on its way. Keep this page open."), ended);
  try {
    await send(url, file, { csrfToken: csrfToken(), signal: new AbortController().signal, onProgress });
    if (form.isConnected) closeDialog(); // Or it would be some other dialog by now.
  } catch ({ message }) {
    [form.inert, bar.parentElement.hidden] = [false, true];
    showError(form, { detail: message });
  } finally {
    ended.abort();
  }
}
