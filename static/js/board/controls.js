// The buttons round the stage, and what they may do just now.
import htmx from "../../vendor/htmx/htmx.esm.min.js";
import { HOME } from "./store.js";

const POINTING = ["ping", "ruler"];

export function setUpControls(part, store, camera, tokens) {
  const openDialog = (path) => htmx.ajax("GET", `${HOME}${store.news.board}/${path}`, { target: "#dialog-body" });
  let listed = "";
  let known = null; // The boards that there were before this player asked for another.

  function showTool() {
    const tool = part("kit").querySelector(":checked:enabled") ?? part("kit").querySelector("input");
    tool.checked = true;
    if (part("stage").dataset.tool === tool.value) return;
    part("stage").dataset.tool = tool.value;
    part("inks").hidden = !["pen", "label"].includes(tool.value);
    part("writing").hidden = true;
    tokens.choose(null);
  }

  function show() {
    const { board, mayChange, mayPoint, news } = store;
    const hasChoice = news.boards.length > 1;
    part("name").textContent = board?.name ?? "Board";
    [part("name").hidden, part("boards").hidden] = [hasChoice, !hasChoice];
    part("settings").hidden = !(board && news.is_referee);
    part("add-tokens").hidden = !mayChange;
    part("kit").hidden = !mayPoint;
    const status = statusOf(board);
    if (part("status").textContent !== status) part("status").textContent = status;
    for (const tool of part("kit").querySelectorAll("input:not([value=move])")) {
      tool.disabled = !(POINTING.includes(tool.value) ? mayPoint : mayChange);
    }
    showTool();
    showBoards(news);
  }

  function showBoards({ boards, board }) {
    const added = known && boards.find(({ id }) => !known.includes(id));
    if (added) {
      known = null;
      store.turnTo(added.id);
    }
    // Only on a change, so that an open list is not shut by somebody's stroke.
    if (listed === (listed = JSON.stringify([boards, board]))) return;
    const option = ({ id, name, is_shown }) => new Option(is_shown ? `${name} (shown)` : name, id, false, id === board);
    part("boards").replaceChildren(...boards.map(option));
  }

  store.addEventListener("change", show);
  part("kit").onchange = showTool;
  part("boards").onchange = ({ target }) => store.turnTo(Number(target.value));
  part("settings").onclick = () => openDialog("settings/");
  part("add-tokens").onclick = () => openDialog(`tokens/?x=${camera.middle[0]}&y=${camera.middle[1]}`);
  document.addEventListener("submit", ({ target }) => {
    if (target.dataset.action === "new_board") known = store.news.boards.map(({ id }) => id);
  });
  showTool();
}

function statusOf(board) {
  if (!board) return "No board is being shown.";
  return [!board.is_shown && "The players can’t see this board", board.is_locked && "Locked"].filter(Boolean).join(" · ");
}
