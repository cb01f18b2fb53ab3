// Puts the speaker's portrait beside each entry. The page has them all already, for the board's tokens.
const [log, faces] = ["log", "faces"].map((id) => document.getElementById(id));

function dress() {
  const known = [...faces.querySelectorAll("[value]")].map(({ value }) => JSON.parse(value));
  for (const entry of log.querySelectorAll("[data-initial]")) {
    const { as: name, by } = entry.dataset;
    const own = known.filter(({ player }) => String(player) === by);
    const face = name ? [...own, ...known].find((each) => each.name === name) : own.findLast(({ ref }) => /^character:\d+$/.test(ref));
    const shown = entry.querySelector(":scope > .speaker");
    if (!face || shown?.getAttribute("src") === face.picture) continue;
    shown?.remove();
    entry.append(Object.assign(new Image(32, 32), { className: "speaker portrait", alt: "", loading: "lazy", src: face.picture }));
  }
}

for (const type of ["table:swapped", "htmx:after:swap"]) document.addEventListener(type, dress);
dress();
