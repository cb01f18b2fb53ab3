// The picture that is to go with the next post. It is uploaded as soon as it is chosen or pasted.
import { clearErrors, showError } from "./errors.js";
import { csrfToken } from "./http.js";
import { send } from "./uploading.js";

const [form, button, row] = ["chat", "attach", "attached"].map((id) => document.getElementById(id));
const picker = Object.assign(document.createElement("input"), { type: "file", accept: "image/*,.heic" });
const status = row.querySelector("[role=status]");
let [digest, uploading] = [null, null];

export const attached = () => digest;
export const isAttaching = () => uploading !== null;

export function attach(picture) {
  uploading?.abort();
  [digest, uploading] = [picture ?? null, null];
  row.hidden = !digest;
  status.textContent = digest ? "A picture goes with this post." : "";
}

function settle(picture) {
  attach(picture);
  form.dispatchEvent(new Event("input"));
}

async function upload(file) {
  const before = digest;
  attach(null);
  clearErrors(form);
  const { signal } = (uploading = new AbortController());
  const onProgress = (done) => (status.textContent = `Sending… ${Math.round(done * 100)}%`);
  row.hidden = false;
  onProgress(0);
  try {
    const answer = await send(new URL(button.dataset.upload, location.href), file, { csrfToken: csrfToken(), signal, onProgress });
    const picture = await answer.text();
    if (!signal.aborted) settle(picture);
  } catch ({ message }) {
    if (signal.aborted) return;
    settle(before);
    showError(form, { detail: message });
  }
}

button.addEventListener("click", () => picker.click());
picker.addEventListener("change", () => {
  if (picker.files.length) upload(picker.files[0]);
  picker.value = "";
});
// Words that are copied from a document often come with a picture of themselves.
form.addEventListener("paste", ({ clipboardData: { files, types } }) => {
  if (files[0]?.type.startsWith("image/") && !types.includes("text/plain")) upload(files[0]);
});
row.querySelector("button").addEventListener("click", () => settle(null));
