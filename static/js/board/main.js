// The board, put together. Nothing here is loaded until somebody opens it.
import { send } from "../table/connection.js";
import { setUpBackground } from "./background.js";
import { Camera } from "./camera.js";
import { setUpControls } from "./controls.js";
import { SQUARE, around, union } from "./geometry.js";
import { Ink } from "./ink.js";
import { boxOf, font } from "./shapes.js";
import { HOME, Store } from "./store.js";
import { Tokens } from "./tokens.js";
import { setUpTools } from "./tools.js";

const FAR = 0.3; // Below this zoom, names are too small to read.

export async function mount(section) {
  const [response] = await Promise.all([fetch(HOME, { redirect: "error" }), document.fonts.load(font(20))]);
  if (!response.ok) throw new Error(response.statusText);
  const frame = Object.assign(document.createElement("template"), { innerHTML: await response.text() }).content;
  const link = document.head.appendChild(frame.querySelector("link"));
  await new Promise((onload, onerror) => Object.assign(link, { onload, onerror }));
  const parts = new Map([...frame.querySelectorAll("[data-part]")].map((each) => [each.dataset.part, each]));
  section.append(frame);
  section.classList.add("open");
  start((name) => parts.get(name), section);
}

function start(part, section) {
  const stage = part("stage");
  const store = new Store(() => stage.offsetWidth > 0);
  const camera = new Camera(stage);
  const ink = new Ink(part("ink"), camera);
  const tokens = new Tokens(part, store);
  const fit = () => camera.fit(extent(store, part("background")));
  let hasAskedForOne = false;

  setUpControls(part, store, camera, tokens);
  setUpBackground(store);
  setUpTools(part, store, camera, tokens);
  follow(camera, part);
  store.addEventListener("turn", fit);
  store.addEventListener("change", () => {
    const shapes = store.marks.map(({ shape }) => shape);
    ink.show(shapes);
    tokens.show();
    showPaper(part, store.board);
    listLabels(part("labels"), shapes);
    const needsOne = !store.board && !store.news.is_spectator;
    if (needsOne && !hasAskedForOne) send({ action: "first_board" }, "board");
    hasAskedForOne = needsOne;
  });
  part("fit").onclick = part("background").onload = fit;
  part("enlarge").onclick = () => (part("enlarge").ariaPressed = section.classList.toggle("large"));
  // A board that is out of sight asks for nothing. If it must, it asks when it is seen again.
  new ResizeObserver(() => store.catchUp()).observe(stage);
}

function follow(camera, part) {
  const [stage, squares] = [part("stage"), part("squares")];
  let timer;
  camera.addEventListener("move", () => {
    const { x, y, zoom } = camera;
    for (const world of stage.querySelectorAll(".world")) world.style.transform = `translate(${x}px, ${y}px) scale(${zoom})`;
    part("signs").style.setProperty("--unzoom", 1 / zoom);
    const side = SQUARE * zoom;
    const [left, top] = [x, y].map((offset) => offset - Math.ceil(offset / side) * side);
    Object.assign(squares.style, { backgroundSize: `${side}px ${side}px`, transform: `translate(${left}px, ${top}px)` });
    squares.hidden = side < 10;
    // While it moves, the browser slides a picture of the tokens. At rest it draws them sharp.
    stage.classList.add("moving");
    clearTimeout(timer);
    timer = setTimeout(() => {
      stage.classList.remove("moving");
      stage.classList.toggle("far", zoom < FAR);
    }, 200);
  });
}

function showPaper(part, board) {
  const picture = part("background");
  part("squares").classList.toggle("grid", Boolean(board?.has_grid));
  picture.hidden = !board?.background;
  if (picture.hidden) return;
  picture.style.width = `${board.background_squares * SQUARE}px`;
  if (picture.getAttribute("src") !== board.background) picture.src = board.background;
}

// A screen reader can't read a canvas.
function listLabels(list, shapes) {
  const texts = shapes.map(({ text }) => text).filter(Boolean);
  if (texts.join("") === list.textContent) return;
  list.replaceChildren(...texts.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
}

function extent({ marks, tokens }, picture) {
  const boxes = [...marks.map(({ shape }) => boxOf(shape)), ...tokens.map(({ x, y }) => around([x, y], SQUARE / 2))];
  if (!picture.hidden) boxes.push([0, 0, picture.offsetWidth, picture.offsetHeight]);
  return boxes.length ? union(boxes) : around([0, 0], SQUARE);
}
