// Tells the styles what the page holds, as classes on its body.
//
// CSS could ask for itself, with :has(). But on any ancestor of the log, that has Chromium restyle
// every entry whenever one is added.
const MARKERS = {
  "as-gm": "#tools .i-am-gm",
  "as-referee": "#scene .i-referee",
  "as-reader": "#notices .i-only-read",
  "in-archive": "#notices .is-archived",
  "in-pause": "#notices .paused",
  "being-asked": "#notices .waiting > .move",
  "play-begun": "#log .entry:not(.is-note)",
};

function mark() {
  for (const [name, selector] of Object.entries(MARKERS)) {
    document.body.classList.toggle(name, document.querySelector(selector) !== null);
  }
  // The game can change while the page is open.
  document.body.dataset.accent = document.querySelector("#heading [data-accent]")?.dataset.accent ?? "";
}

document.addEventListener("table:swapped", mark);
mark();
document.body.classList.add("is-marked");
