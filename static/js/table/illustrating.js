// "Add a picture" in a note: uploads it, and writes its Markdown at the cursor.
import { showError } from "./errors.js";
import { keepDraft } from "./form-drafts.js";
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
  const [text, status] = [form.elements.text, picker.closest(".row").querySelector("[role=status]")];
  const onProgress = (done) => (status.textContent = `Sending… ${Math.round(done * 100)}%`);
  uploading.set(form, null);
  picker.disabled = true;
  try {
    const { send } = await import("../uploading.js");
    const options = { csrfToken: csrfToken(), signal: new AbortController().signal, onProgress };
    const answer = await send(new URL(picker.dataset.illustrate, location.href), picker.files[0], options);
    text.setRangeText(`\n${await answer.text()}\n`, text.selectionEnd, text.selectionEnd, "end");
    keepDraft(form); // The dialog may have been closed meanwhile.
  } catch ({ message }) {
    uploading.set(form, null);
    showError(form, { detail: message, field: "text" });
  }
  status.textContent = picker.value = "";
  picker.disabled = false;
  const pressed = uploading.get(form);
  uploading.delete(form);
  if (pressed && form.isConnected) form.requestSubmit(pressed);
});
