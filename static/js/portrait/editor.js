// <portrait-editor> switches between drawing and uploading, and talks to the server for both.
import { Pad } from "./pad.js";
import { send } from "../table/uploading.js";
import { Upload } from "./upload.js";

class PortraitEditor extends HTMLElement {
  #modes;
  #mode = "draw";
  #job = null; // The AbortController of the work under way.
  #listening;

  connectedCallback() {
    this.#modes ??= this.#setUp();
    // These go on the document because focus, or a dropped file, may land anywhere in the dialog.
    this.#listening = new AbortController();
    this.#whileOpen("paste", (event) => this.#receive(event, event.clipboardData));
    this.#whileOpen("drop", (event) => this.#receive(event, event.dataTransfer));
    this.#whileOpen("dragover", (event) => event.preventDefault());
    this.#whileOpen("keydown", (event) => {
      if (this.#mode === "draw" && !this.#job) this.#modes.draw.shortcut(event);
    });
  }

  disconnectedCallback() {
    this.#listening.abort();
  }

  part(name) {
    return this.querySelector(`[data-part="${name}"]`);
  }

  say(news) {
    this.part("status").textContent = news;
    this.part("error").textContent = "";
  }

  /** Do one slow thing at a time, with the controls held still, and show why if it fails. */
  async work(news, task) {
    if (this.#job) return;
    const focused = document.activeElement;
    this.#setJob(new AbortController());
    this.say(news);
    try {
      await task();
      this.say("");
    } catch (error) {
      this.say("");
      if (!this.#job.signal.aborted) this.part("error").textContent = error.message;
      this.part("error").scrollIntoView({ block: "nearest" });
    }
    this.#setJob(null);
    focused?.focus({ preventScroll: true });
  }

  /** Only for use inside `work`. */
  post(path, body, query = {}) {
    const url = new URL(path, location.href);
    for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
    return send(url, body, {
      csrfToken: this.dataset.csrfToken,
      signal: this.#job.signal,
      onProgress: (fraction) => this.#showProgress(fraction),
    });
  }

  #setUp() {
    for (const button of this.querySelectorAll("[data-switch-to]")) {
      button.addEventListener("click", () => this.#switchTo(button.dataset.switchTo));
    }
    this.part("save").addEventListener("click", () => this.#save());
    this.part("cancel").addEventListener("click", () => this.#job?.abort());
    return { draw: new Pad(this), upload: new Upload(this) };
  }

  #switchTo(mode) {
    this.#mode = mode;
    this.say("");
    for (const button of this.querySelectorAll("[data-switch-to]")) {
      button.setAttribute("aria-pressed", button.dataset.switchTo === mode);
    }
    for (const panel of this.querySelectorAll("[data-mode]")) {
      panel.hidden = panel.dataset.mode !== mode;
    }
  }

  #save() {
    this.work("Saving…", async () => {
      await this.#modes[this.#mode].save();
      this.dispatchEvent(new Event("pictured", { bubbles: true }));
      this.closest("dialog")?.close();
    });
  }

  #receive(event, { files }) {
    event.preventDefault(); // Or the browser would leave the table to show what was dropped.
    if (this.#job || !files.length) return;
    this.#switchTo("upload");
    this.#modes.upload.open(files[0]);
  }

  #setJob(job) {
    this.#job = job;
    this.part("controls").inert = Boolean(job);
    this.part("busy").hidden = !job;
    this.#showProgress(0);
  }

  // Once all is sent we wait for the server, and a bar with no value shows that.
  #showProgress(fraction) {
    if (fraction < 1) this.part("progress").value = fraction;
    else this.part("progress").removeAttribute("value");
  }

  #whileOpen(type, listener) {
    const ifOpen = (event) => this.closest("dialog[open]") && listener(event);
    document.addEventListener(type, ifOpen, { signal: this.#listening.signal });
  }
}

customElements.define("portrait-editor", PortraitEditor);
