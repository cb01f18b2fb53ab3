// "Add a picture" in a note: uploads it, and writes its Markdown at the cursor.
import { showError, showToast } from "./errors.js";
import { draftOf, fieldsOf, fill, keepDraft } from "./form-drafts.js";
import { csrfToken } from "./http.js";

const uploading = new Map(); // For each form with a picture on its way: a press of Save that waits.

// Capturing, to come before the form is sent without its picture.
document.addEventListener("submit", (event) => {
  if (!uploading.has(event.target)) return;
  event.preventDefault();
  event.stopPropagation();
  uploading.set(event.target, event.submitter);
}, true);

document.addEventListener("change", async ({ target: picker }) => {
  if (!picker.dataset.illustrate || !picker.files.length) return;
  const { form } = picker;
  const status = picker.closest(".row").querySelector("[role=status]");
  const onProgress = (done) => (status.textContent = `Sending… ${Math.round(done * 100)}%`);
  uploading.set(form, null);
  picker.disabled = true;
  try {
    const { send } = await import("../uploading.js");
    const options = { csrfToken: csrfToken(), signal: new AbortController().signal, onProgress };
    const answer = await send(new URL(picker.dataset.illustrate, location.href), picker.files[0], options);
    write(form, await answer.text());
  } catch ({ message }) {
    uploading.set(form, null);
    showError(form, { detail: message, field: "text" });
  }
  status.textContent = picker.value = "";
  picker.disabled = false;
  const pressed = uploading.get(form);
  uploading.delete(form);
  if (pressed && form.isConnected) form.requestSubmit(pressed);
  else if (pressed) showToast("That note was closed before its picture arrived, so it is not saved yet. Open it again to save it.");
});

// The form may have been closed meanwhile, and perhaps opened again and typed in.
function write(first, markdown) {
  const form = document.querySelector(`[data-draft="${first.dataset.draft}"]`) ?? first;
  if (!form.isConnected) fill(form, draftOf(form) ?? fieldsOf(form));
  const { text } = form.elements;
  text.setRangeText(`\n${markdown}\n`, text.selectionEnd, text.selectionEnd, "end");
  keepDraft(form);
}
