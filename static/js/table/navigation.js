// Which pane a phone shows, and which sheet is open.
import { openBoard } from "./board.js";
import { connect } from "./connection.js";
import { closeDialog } from "./dialog.js";
import { arrange, showSide } from "./side.js";

const table = document.getElementById("table");
const sheet = document.getElementById("sheet");
const REMEMBERED = `napkin:middle:${table.dataset.campaign}`;

// On a wide screen all three panes show, and the middle one is the scene or the board.
function showTab(name) {
  table.dataset.tab = name;
  if (name === "table" || name === "board") table.dataset.middle = sessionStorage[REMEMBERED] = name === "board" ? name : "scene";
  if (name === "board") openBoard();
  arrange();
  markTabs();
}

function markTabs() {
  const { tab, middle } = table.dataset;
  for (const each of document.querySelectorAll(".tabs [data-show-tab]")) each.ariaCurrent = each.dataset.showTab === tab;
  for (const each of document.querySelectorAll("#middle_tabs [data-show-tab]")) {
    each.ariaCurrent = (each.dataset.showTab === "board") === (middle === "board");
  }
}

export function openSheet(id) {
  history.replaceState(null, "", `?sheet=${id}`);
  connect();
  closeDialog();
  showTab("sheet");
  showSide("sheet");
  sheet.scrollTop = 0;
  sheet.ariaBusy = true; // The old one fades until the new one is here.
}

document.addEventListener("table:swapped", ({ detail: targets }) => {
  if (targets.includes(sheet)) sheet.ariaBusy = null;
  markTabs();
});

document.addEventListener("click", (event) => {
  const { showTab: tab, openSheet: id } = event.target.closest("[data-show-tab], [data-open-sheet], #ticker button")?.dataset ?? {};
  if (tab) showTab(tab);
  if (event.target.closest(".nudge [data-show-tab]")) showSide("sheet");
  if (id && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    openSheet(id);
  }
});

const isWide = document.getElementById("middle_tabs").offsetParent;
showTab(isWide && sessionStorage[REMEMBERED] === "board" ? "board" : table.dataset.tab);
