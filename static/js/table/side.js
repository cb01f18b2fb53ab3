// The left column's tabs. On a wide screen it takes the fight too, while the board is open or for a GM who has the height.
import { load, reload } from "./dialog.js";

const [table, tabs, fight, party] = ["table", "side_tabs", "fight", "party"].map((id) => document.getElementById(id));
const wide = matchMedia("(width >= 960px)");
const tall = matchMedia("(height >= 800px)");
const homes = new Map([fight, party].map((each) => [each, each.parentElement.insertBefore(new Comment(), each)]));
const REMEMBERED = `napkin:side:${table.dataset.campaign}`;
const tabOf = (name) => tabs.querySelector(`[data-show-side=${name}]`);
const isScreen = () => wide.matches && Boolean(tabOf("party"));

export function showSide(name) {
  table.dataset.sideTab = sessionStorage[REMEMBERED] = name;
  arrange();
}

function dock(panel, isDocked) {
  const place = document.getElementById(`${panel.id}-dock`);
  if (isDocked === place.contains(panel)) return;
  if (isDocked) place.append(panel);
  else homes.get(panel).after(panel);
}

export function arrange() {
  dock(party, isScreen());
  dock(fight, (isScreen() && tall.matches) || (wide.matches && table.dataset.middle === "board"));
  if (!tabOf(table.dataset.sideTab) || (table.dataset.sideTab === "party" && !isScreen())) table.dataset.sideTab = "sheet";
  for (const tab of tabs.children) tab.ariaCurrent = tab.dataset.showSide === table.dataset.sideTab;
}

// A list is fetched each time that it is shown. Anything opened from it stays, until a second tap.
function fill(isAgain) {
  const frame = document.querySelector(`#side [data-frame][data-side=${table.dataset.sideTab}]`);
  if (frame && (isAgain || !frame.children.length || frame.dataset.address === frame.dataset.home)) load(frame, frame.dataset.home);
}

tabs.addEventListener("click", ({ target }) => {
  const name = target.dataset.showSide;
  if (!name) return;
  const isAgain = name === table.dataset.sideTab;
  showSide(name);
  fill(isAgain);
});

// "Read it" in the log opens a note here.
document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (ctx.sourceElement?.closest(".talk, dialog") && ctx.target.matches?.("#side [data-frame]")) {
    document.querySelector("dialog[open]")?.close();
    document.querySelector(".tabs [data-show-tab=sheet]").click();
    showSide(ctx.target.id);
  }
});

// Whoever stops being the GM must not keep what only the GM could open.
const rights = () => tabOf("sheet")?.dataset.rights;
let had = rights();
document.addEventListener("table:swapped", () => {
  arrange();
  if (had === rights()) return;
  had = rights();
  for (const frame of document.querySelectorAll("#side [data-frame]")) frame.replaceChildren();
  fill();
});
for (const query of [wide, tall]) query.addEventListener("change", arrange);
showSide(new URLSearchParams(location.search).has("sheet") ? "sheet" : (sessionStorage[REMEMBERED] ?? table.dataset.sideTab));
fill();

// An NPC's new picture shows at once.
document.addEventListener("pictured", () => {
  const foes = document.getElementById("foes");
  if (foes?.children.length) reload(foes);
});
