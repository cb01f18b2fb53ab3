// The search box over the list of games.
const SEARCH = ".picker [type=search]";
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

document.addEventListener("input", ({ target: box }) => {
  if (!box.matches(SEARCH)) return;
  const picker = box.closest(".picker");
  const words = folded(box.value).split(/\s+/);
  const has = (element) => words.every((word) => folded(element.textContent).includes(word));
  const games = [...picker.querySelectorAll(".game")];
  const found = games.filter((game) => has(game.querySelector("label")));
  // Nobody should start a game that they can't see, so the tick moves to one that they can.
  const best = found.find((game) => has(game.querySelector("b"))) ?? found[0];
  const ticked = picker.querySelector(".game:has(:checked)");
  if (ticked && best && !found.includes(ticked)) best.querySelector("input").checked = true;
  for (const game of games) game.hidden = !found.includes(game) && !game.querySelector(":checked");
  picker.querySelector("[data-no-match]").hidden = found.length > 0;
  picker.querySelector(".game :checked")?.closest(".game").scrollIntoView({ block: "nearest" });
});

// A phone's Search key would otherwise start the campaign.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches(SEARCH)) event.preventDefault();
});
