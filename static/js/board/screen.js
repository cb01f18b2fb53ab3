// A second screen: the board and the latest roll. It keeps all in view, unless it is moved by hand.
import { start } from "../table/connection.js";
import { watchPointers } from "./pointers.js";
import { font } from "./shapes.js";
import { partsOf, setUpView } from "./view.js";

const NEAREST = 1.2;
const KEPT = 60; // entries, since a later event may amend one

const [log, latest] = ["log", "latest"].map((id) => document.getElementById(id));
const part = partsOf(document);
let isSteered = false;

function showLatest() {
  while (log.children.length > KEPT) log.firstElementChild.remove();
  const roll = [...log.children].findLast((entry) => entry.querySelector(".die"));
  const copy = roll?.cloneNode(true);
  for (const name of ["id", "data-seq", "data-initial"]) copy?.removeAttribute(name);
  if (copy && !copy.isEqualNode(latest.firstChild)) latest.replaceChildren(copy);
}

await document.fonts.load(font(20));
const { store, camera, fit } = setUpView(part, "onlooker");
const follow = () => isSteered || fit(NEAREST);
const steer = (isOn) => {
  [isSteered, part("fit").hidden] = [isOn, !isOn];
  follow();
};

watchPointers(part("stage"), camera, { begin: () => null, interrupt() {} });
for (const type of ["pointermove", "wheel"]) part("stage").addEventListener(type, (event) => (event.buttons || event.deltaY) && steer(true));
part("fit").onclick = () => steer(false);
store.addEventListener("turn", () => steer(false));
store.addEventListener("change", follow);
new ResizeObserver(follow).observe(part("stage"));
document.addEventListener("table:swapped", showLatest);
showLatest();
start();
