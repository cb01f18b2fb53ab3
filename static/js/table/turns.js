// As turns pass, keeps in view whoever is up or, on your own turn, your target and your move.
const fight = document.getElementById("fight");
const whoIsUp = () => fight.querySelector("[aria-current]");
const BETWEEN = 40; // pixels, for the line that says how to aim
let followed = null;

function showInOrder(row) {
  const order = document.getElementById("turn-order");
  const room = order.clientHeight - row.offsetHeight;
  const above = row.offsetTop - order.scrollTop;
  if (above < 0 || above > room) order.scrollTop = row.offsetTop - room / 2;
}

function showMove(block = "nearest") {
  fight.querySelector("#fight-moves > :is(.move, .primary)")?.scrollIntoView({ block });
}

// A tall move leaves less of the screen to the order than its styles allow for.
function fitOrder() {
  const move = fight.querySelector("#fight-moves > .move");
  const room = move && fight.parentElement.clientHeight - move.offsetHeight - BETWEEN;
  fight.parentElement.style.setProperty("--room-for-order", room ? `${room}px` : "100dvh");
}

// Someone who has scrolled away is left there.
function isInView() {
  const [card, pane] = [fight, fight.parentElement].map((each) => each.getBoundingClientRect());
  return card.bottom > pane.top + pane.height / 2 && card.top < pane.bottom;
}

function follow() {
  const up = whoIsUp();
  if (!up?.offsetParent || up.id === followed) return;
  followed = up.id;
  fitOrder();
  showInOrder(fight.querySelector(":scope:has(#fight-moves > .move) .targeted") ?? up);
  if (isInView()) showMove();
}

// Its pane changes with a question, the window and the board. Moving to another loses the order's place.
let pane = fight.parentElement;
const watcher = new ResizeObserver(() => {
  fitOrder();
  if (pane === fight.parentElement) return;
  [pane, followed] = [fight.parentElement, null];
  follow();
});
for (const each of ["on-table", "fight-dock"]) watcher.observe(document.getElementById(each));

document.addEventListener("table:swapped", follow);
document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-show-tab]")) follow();
  // That tab says “Your turn”, so it leads there even for someone who has scrolled away.
  if (target.closest(".tabs [data-show-tab=table]") && document.querySelector(".your-turn")) showMove("end");
  if (target.closest("[data-show-moves]")) showMove();
});
follow();
