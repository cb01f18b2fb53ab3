// "Add a picture" in a note: uploads it, and writes its Markdown at the cursor.
import { hideToast, showError, showToast } from "./errors.js";
import { draftOf, fieldsOf, fill, keepDraft } from "./form-drafts.js";
import { csrfToken } from "./http.js";
import { send } from "./uploading.js";

const WAITING = "This will be saved when its picture has arrived.";
// By a draft's name, since its form may be closed and opened again: a press of Save that waits.
const uploading = new Map();

// Capturing, to come before the form is sent without its picture.
document.addEventListener("submit", (event) => {
  const upload = uploading.get(event.target.dataset.draft);
  if (!upload) return;
  event.preventDefault();
  event.stopPropagation();
  upload.pressed = event.submitter;
  showToast(WAITING);
}, true);

document.addEventListener("click", ({ target }) => target.matches("[data-discard]") && uploading.get(target.form.dataset.draft)?.stop.abort());

document.addEventListener("change", async ({ target: picker }) => {
  if (!picker.dataset.illustrate || !picker.files.length) return;
  const { form } = picker;
  const status = picker.closest(".row").querySelector("[role=status]");
  const onProgress = (done) => (status.textContent = `Sending… ${Math.round(done * 100)}%`);
  const upload = { stop: new AbortController() };
  uploading.get(form.dataset.draft)?.stop.abort(); // One that was chosen before the form was closed.
  uploading.set(form.dataset.draft, upload);
  keepDraft(form); // So that there is one to discard.
  picker.disabled = true;
  try {
    const options = { csrfToken: csrfToken(), signal: upload.stop.signal, onProgress };
    const answer = await send(new URL(picker.dataset.illustrate, location.href), picker.files[0], options);
    write(form, await answer.text());
  } catch ({ message }) {
    upload.pressed = null;
    if (!upload.stop.signal.aborted) showError(form, { detail: message, field: "text" });
  }
  status.textContent = picker.value = "";
  picker.disabled = false;
  hideToast(WAITING);
  if (uploading.get(form.dataset.draft) === upload) uploading.delete(form.dataset.draft);
  if (upload.pressed?.isConnected) upload.pressed.form.requestSubmit(upload.pressed);
  else if (upload.pressed) showToast("That note was closed before its picture arrived, so it is not saved yet. Open it again to save it.");
});

// The form may have been closed meanwhile, and perhaps opened again and typed in.
function write(first, markdown) {
  const form = document.querySelector(`[data-draft="${first.dataset.draft}"]`) ?? first;
  if (!form.isConnected) fill(form, draftOf(form) ?? fieldsOf(form));
  const { text } = form.elements;
  text.setRangeText(`\n${markdown}\n`, text.selectionEnd, text.selectionEnd, "end");
  keepDraft(form);
}
