// As turns pass, keeps in view whoever is up or, on your own turn, your target and your move.
const fight = document.getElementById("fight");
const whoIsUp = () => fight.querySelector("[aria-current]");
let followed = null;

function showInOrder(row) {
  const order = document.getElementById("turn-order");
  const room = order.clientHeight - row.offsetHeight;
  const above = row.offsetTop - order.scrollTop;
  if (above < 0 || above > room) order.scrollTop = row.offsetTop - room / 2;
}

function showMove() {
  fight.querySelector("#fight-moves > :is(.move, .primary)")?.scrollIntoView({ block: "nearest" });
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
  showInOrder(fight.querySelector(":scope:has(#fight-moves > .move) .targeted") ?? up);
  if (isInView()) showMove();
}

document.addEventListener("table:swapped", follow);
document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-show-tab]")) follow();
  if (target.closest("[data-show-moves]")) showMove();
});
follow();
