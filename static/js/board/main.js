// The board, put together. Nothing here is loaded until somebody opens it.
import { send } from "../table/connection.js";
import { setUpControls } from "./controls.js";
import { setUpSettings } from "./settings.js";
import { font } from "./shapes.js";
import { HOME } from "./store.js";
import { setUpTools } from "./tools.js";
import { partsOf, setUpView } from "./view.js";

export async function mount(section) {
  const [response] = await Promise.all([fetch(HOME, { redirect: "error" }), document.fonts.load(font(20))]);
  if (!response.ok) throw new Error(response.statusText);
  const frame = Object.assign(document.createElement("template"), { innerHTML: await response.text() }).content;
  const link = document.head.appendChild(frame.querySelector("link"));
  await new Promise((onload, onerror) => Object.assign(link, { onload, onerror }));
  section.append(frame);
  section.classList.add("open");
  start(partsOf(section), section);
}

function start(part, section) {
  const view = setUpView(part);
  const { store } = view;
  let hasAskedForOne = false;

  setUpControls(part, view);
  setUpSettings(store);
  setUpTools(part, view);
  store.addEventListener("change", () => {
    const needsOne = !store.board && !store.news.is_spectator;
    if (needsOne && !hasAskedForOne) send({ action: "first_board" }, "board");
    hasAskedForOne = needsOne;
  });
  part("fit").onclick = () => view.fit();
  part("enlarge").onclick = () => (part("enlarge").ariaPressed = section.classList.toggle("large"));
}
