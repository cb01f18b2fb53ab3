// The "Upload" half of the editor. The server reads the file and answers with a preview, so every
// format can be cropped in every browser, and a bad file is refused before anything is saved.
import { Crop } from "./crop.js";
import { MAX_BYTES } from "./limits.js";

const PREVIEW_SIDE = 1536; // The longest that the server makes a preview.
const SHARP_ENOUGH = 512; // A crop of the preview with fewer pixels a side looks soft.

export class Upload {
  #editor;
  #crop;
  #chosen = null; // { file, preview, whitened }, where the last is fetched when first wanted.

  constructor(editor) {
    this.#editor = editor;
    this.#crop = new Crop({
      canvas: editor.part("photo"),
      frame: editor.part("frame"),
      corner: editor.part("corner"),
      slider: editor.part("crop-size"),
    });
    editor.part("rotate").addEventListener("click", () => this.#crop.turn());
    editor.part("paper").addEventListener("change", () => this.#switchPaper());
    this.#connectPicker(editor.part("choose"), editor.part("file"));
    this.#connectPicker(editor.part("shoot"), editor.part("camera"));
  }

  open(file) {
    return this.#editor.work("Reading your picture…", async () => {
      if (file.size > MAX_BYTES) throw new Error("That file is too big: the limit is 25 MB.");
      const preview = await this.#editor.post(this.#editor.dataset.previewUrl, file);
      this.#crop.open(await createImageBitmap(preview));
      this.#chosen = { file, preview };
      this.#editor.part("paper").checked = false;
      this.#editor.part("invitation").hidden = true;
      this.#editor.part("cropper").hidden = false;
    });
  }

  async save() {
    if (!this.#chosen) throw new Error("Choose a picture first.");
    const { turns } = this.#crop.edits;
    const crop = "whole" in this.#editor.dataset ? { turns } : this.#crop.edits;
    const edits = { ...crop, paper: this.#editor.part("paper").checked };
    await this.#editor.post(this.#editor.dataset.saveUrl, this.#source, edits);
  }

  // Sending a big file again is slow on a phone, so the preview stands in for it when it can.
  get #source() {
    const { file, preview } = this.#chosen;
    const lacksDetail = this.#crop.longest >= PREVIEW_SIDE && this.#crop.side < SHARP_ENOUGH;
    return lacksDetail || file.size < 2 * preview.size ? file : preview;
  }

  async #switchPaper() {
    const toggle = this.#editor.part("paper");
    const chosen = this.#chosen;
    if (toggle.checked && !chosen.whitened) {
      await this.#editor.work("Whitening the paper…", async () => {
        const url = this.#editor.dataset.previewUrl;
        chosen.whitened = await this.#editor.post(url, chosen.preview, { paper: true });
      });
      toggle.checked = Boolean(chosen.whitened);
    }
    this.#crop.show(await createImageBitmap(toggle.checked ? chosen.whitened : chosen.preview));
  }

  #connectPicker(button, input) {
    button.addEventListener("click", () => input.click());
    input.addEventListener("change", () => {
      if (input.files.length) this.open(input.files[0]);
      input.value = ""; // Or choosing the same file again would not count as a change.
    });
  }
}
