// Which tool is in hand, and what a pointer or a key does with it.
import { Choosing } from "./choosing.js";
import { fitter } from "./fitting.js";
import { Fogging } from "./fogging.js";
import { settled } from "./grids.js";
import { Marking } from "./marking.js";
import { watchPointers } from "./pointers.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOMS = { "+": 1.25, "=": 1.25, "-": 0.8 };
const PAN = 60;
const BARS = { inks: ["pen", "label"], fog: ["fog"], fitting: ["fit"], writing: [] };

export function setUpTools(part, view) {
  const { store, camera, signs, bringIntoView } = view;
  const stage = part("stage");
  const [marking, fogging, choosing] = [new Marking(part, view), new Fogging(part, view), new Choosing(part, view, signs)];
  const undoer = () => (stage.dataset.tool === "fog" ? fogging : marking);
  const radio = (tool) => part("kit").querySelector(`[value=${tool}]`);

  const TOOLS = {
    move: (from, event) => choosing.begin(from, event),
    pen: () => ({ move() {} }), // The pad's own code has the pointer.
    erase: (from) => marking.eraser(from),
    label: () => ({ tap: (at) => marking.askForLabel(at) }),
    ping: () => ({ tap: (at) => signs.make("ping", { at }) }),
    ruler: (from) => ({ move: (to) => signs.make("ruler", { start: settled(store.board, from), at: settled(store.board, to) }) }),
    fog: (from) => fogging.begin(from),
    fit: (from) => fitter(part, view, from, () => take("move")),
  };

  function mayUse(tool) {
    const { board, mayChange, mayPoint, news } = store;
    const rights = { move: true, ping: mayPoint, ruler: mayPoint, fog: news.is_referee, fit: news.is_referee && board?.map };
    return Boolean(tool in rights ? rights[tool] : mayChange);
  }

  function take(tool) {
    radio(tool).checked = true;
    if (stage.dataset.tool !== tool) {
      stage.dataset.tool = tool;
      for (const [bar, tools] of Object.entries(BARS)) part(bar).hidden = !tools.includes(tool);
      letGo();
      if (store.isPreview && BARS.inks.includes(tool)) store.isPreview = false;
    }
    showUndo();
  }

  function letGo() {
    choosing.clear();
    fogging.callOff();
  }

  function startAfresh() {
    callOffDrag();
    letGo();
  }

  function showUndo() {
    part("undo").disabled = !undoer().canUndo;
  }

  function onKey({ key, target, ctrlKey, metaKey, shiftKey }) {
    const arrow = ARROWS[key];
    if (ctrlKey || metaKey) {
      if (!["z", "y"].includes(key.toLowerCase())) return false;
      if (shiftKey || key.toLowerCase() === "y") undoer().redo?.();
      else undoer().undo();
    } else if (arrow) {
      const stands = choosing.step(target, arrow);
      if (stands) bringIntoView(stands);
      else camera.pan(-arrow[0] * PAN, -arrow[1] * PAN);
    } else if (ZOOMS[key]) camera.zoomBy(ZOOMS[key]);
    else if (key === "Escape") startAfresh();
    else if (key !== "Enter" && key !== " ") return false;
    else if (target !== stage) target.click();
    else TOOLS[stage.dataset.tool](camera.middle).tap?.(camera.middle);
    return true;
  }

  store.addEventListener("change", () => {
    for (const tool of Object.keys(TOOLS)) radio(tool).disabled = !mayUse(tool);
    take(mayUse(stage.dataset.tool) ? stage.dataset.tool : "move");
    part("fitting").dataset.grid = store.board?.grid;
    part("clear-all").disabled = !store.fog.length;
    part("cover-all").classList.toggle("primary", !store.fog.length);
  });
  // What was begun on one board, which may be a secret one, must not land on another.
  store.addEventListener("turn", () => {
    startAfresh();
    part("writing").hidden = true;
  });
  marking.addEventListener("change", showUndo);
  part("fog").oninput = showUndo;
  part("kit").onchange = ({ target }) => take(target.value);
  part("undo").onclick = () => undoer().undo();
  part("stop-fitting").onclick = () => take("move");
  document.addEventListener("click", ({ target }) => {
    if (target.id === "fit-grid") take("fit"); // It saves the settings too.
  });
  const callOffDrag = watchPointers(stage, camera, {
    begin: (event) => TOOLS[stage.dataset.tool](camera.locate(event), event),
    interrupt: marking.pen.cancel,
  });
  stage.addEventListener("keydown", (event) => onKey(event) && event.preventDefault());
  // Or a tap's mousedown would move the focus away from the label's box.
  stage.addEventListener("mousedown", (event) => stage.dataset.tool === "label" && event.preventDefault());
  stage.addEventListener("focusin", ({ target }) => {
    if (target.matches(".token:focus-visible")) bringIntoView(camera.locate(middleOf(target)));
  });
}

function middleOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { clientX: x + width / 2, clientY: y + height / 2 };
}
