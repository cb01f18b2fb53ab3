// The stage and all that is shown on it. A second screen has this, and no tools.
import { Camera } from "./camera.js";
import { EDGE, SQUARE, around, boxAround, overlap, union } from "./geometry.js";
import { Ink } from "./ink.js";
import { MapTiles } from "./map.js";
import { Paper } from "./paper.js";
import { boxOf, faint } from "./shapes.js";
import { Signs } from "./signs.js";
import { Store } from "./store.js";
import { Tokens } from "./tokens.js";

const FAR = 0.3; // Below this zoom, names are too small to read.

export function partsOf(root) {
  const parts = new Map([...root.querySelectorAll("[data-part]")].map((each) => [each.dataset.part, each]));
  return (name) => parts.get(name);
}

export function setUpView(part, eyes) {
  const stage = part("stage");
  const store = new Store(() => stage.offsetWidth > 0, eyes);
  const camera = new Camera(stage);
  const [ink, map] = [new Ink(part("ink"), camera), new MapTiles(part("map"), camera)];
  const [paper, tokens] = [new Paper(part("paper"), camera, store), new Tokens(part, store)];
  const bringIntoView = (point) => overlap(around(point, 0), camera.box) || camera.centre(point);
  const signs = new Signs(part("signs"), store, ({ gesture, ref, at }) => {
    if (gesture === "drag") tokens.carry(ref, at, true);
    if (gesture === "ping" && stage.dataset.tool === "move") bringIntoView(at);
  });
  const fit = (nearest) => camera.fit(extent(store) ?? around([0, 0], SQUARE), nearest);
  let fitted = "";

  follow(camera, part);
  store.addEventListener("news", () => {
    const { board, news } = store;
    // For another board or map, or the first sight of one that was all fog.
    if (fitted !== (fitted = String([board?.id, board?.map?.id, board?.map?.box, isAllFog(store)]))) fit();
    map.show(board?.map, store.query, news.redone);
    part("dots").classList.toggle("covered", Boolean(board?.has_grid || board?.map));
  });
  store.addEventListener("change", () => {
    const [{ marks }, status] = [store, statusOf(store)];
    ink.show(marks.map(({ shape, is_secret }) => (is_secret ? faint(shape) : shape)));
    listLabels(part("labels"), marks);
    if (part("status").textContent !== status) part("status").textContent = status;
  });
  // A board that is out of sight asks for nothing. If it must, it asks when it is seen again.
  new ResizeObserver(() => store.catchUp()).observe(stage);
  return { store, camera, paper, tokens, signs, fit, bringIntoView };
}

function follow(camera, part) {
  const [stage, dots] = [part("stage"), part("dots")];
  let timer;
  camera.addEventListener("move", () => {
    const { x, y, zoom } = camera;
    for (const world of stage.querySelectorAll(".world")) world.style.transform = `translate(${x}px, ${y}px) scale(${zoom})`;
    for (const name of ["signs", "picked"]) part(name).style.setProperty("--unzoom", 1 / zoom);
    const side = SQUARE * zoom;
    const [left, top] = [x, y].map((offset) => offset - Math.ceil(offset / side) * side);
    Object.assign(dots.style, { backgroundSize: `${side}px ${side}px`, transform: `translate(${left}px, ${top}px)` });
    dots.hidden = side < 10;
    // While it moves, the browser slides a picture of the tokens. At rest it draws them sharp.
    stage.classList.add("moving");
    clearTimeout(timer);
    timer = setTimeout(() => {
      stage.classList.remove("moving");
      stage.classList.toggle("far", zoom < FAR);
    }, 200);
  });
}

// A screen reader can't read a canvas.
function listLabels(list, marks) {
  const texts = marks.map(({ shape }) => shape.text).filter(Boolean);
  if (texts.join("") === list.textContent) return;
  list.replaceChildren(...texts.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
}

function statusOf(store) {
  const { board, news } = store;
  if (!board) return "No board is being shown.";
  return [
    !board.is_shown && "The players can’t see this board",
    isAllFog(store) && "Nothing has been revealed yet",
    board.is_locked && !news.is_spectator && "Locked",
  ].filter(Boolean).join(" · ");
}

const isNear = (point) => point.every((n) => Math.abs(n) <= 2 * EDGE);
const isAllFog = ({ fog, news }) => !news.sees_all && fog.length > 0 && !fog.flat(2).some(isNear);

/** Round all that there is to see. Where fog has no end, that is only what has been revealed. */
function extent({ board, fog, marks, news, tokens }) {
  const boxes = [...marks.map(({ shape }) => boxOf(shape)), ...tokens.map(({ x, y, size }) => around([x, y], (size * SQUARE) / 2))];
  const edge = news.sees_all ? [] : fog.flat(2);
  if (edge.every(isNear)) boxes.push(...(board?.map ? [board.map.box] : []));
  else if (edge.some(isNear)) boxes.push(boxAround(edge.filter(isNear)));
  return boxes.length ? union(boxes) : board?.map?.box;
}
