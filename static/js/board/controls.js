// The buttons round the stage, and what they may do just now.
import htmx from "../../vendor/htmx/htmx.esm.min.js";
import { HOME } from "./store.js";

const SECRET = `napkin:secret-ink:${HOME}`;

export function setUpControls(part, { store, camera }) {
  const openDialog = (path) => htmx.ajax("GET", `${HOME}${store.news.board}/${path}`, { target: "#dialog-body" });
  let listed = "";
  let known = null; // The boards that there were before this player asked for another.

  function show() {
    const { board, mayChange, mayPoint, news } = store;
    const hasChoice = news.boards.length > 1;
    part("name").textContent = board?.name ?? "Board";
    [part("name").hidden, part("boards").hidden] = [hasChoice, !hasChoice];
    for (const each of document.querySelectorAll("#board [data-for-referee]")) each.hidden = !(board && news.is_referee);
    if (store.isPreview && !news.is_referee) store.isPreview = false;
    [part("preview").checked, part("stop-preview").hidden] = [store.isPreview, !store.isPreview];
    part("stage").classList.toggle("blank", store.awaitsPreview);
    part("add-tokens").hidden = !mayChange;
    part("kit").hidden = !mayPoint;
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
  part("preview").onchange = ({ target }) => (store.isPreview = target.checked);
  part("stop-preview").onclick = () => (store.isPreview = false);
  // Or the first line after a reload would be drawn for all to see.
  part("secret").checked = sessionStorage[SECRET] === "true";
  part("secret").onchange = ({ target }) => (sessionStorage[SECRET] = target.checked);
  part("boards").onchange = ({ target }) => {
    store.turnTo(Number(target.value));
    target.value = store.news.board; // Until the other has come, drawing still goes to this one.
  };
  part("settings").onclick = () => openDialog("settings/");
  part("add-tokens").onclick = () => openDialog(`tokens/?x=${camera.middle[0]}&y=${camera.middle[1]}`);
  document.addEventListener("submit", ({ target }) => {
    if (target.dataset.action === "new_board") known = store.news.boards.map(({ id }) => id);
  });
}
