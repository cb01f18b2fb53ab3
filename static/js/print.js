// Shrinks a sheet's notes and lists to fit one page, but only while they stay easy to read.
const paper = document.getElementById("paper");
const [LARGEST, CROWDED, SMALLEST] = [13, 11, 9]; // points

function fits() {
  const { height, minHeight } = getComputedStyle(paper);
  return parseFloat(height) <= parseFloat(minHeight) + 1;
}

await document.fonts.ready;
for (let size = LARGEST; size >= SMALLEST && !fits(); size -= 0.25) {
  paper.style.setProperty("--notes", `${size}pt`);
  paper.style.setProperty("--lists", `${Math.min(LARGEST, size + (size < CROWDED ? 1 : 2))}pt`);
  paper.classList.toggle("is-crowded", size < CROWDED);
}
paper.classList.toggle("runs-on", !fits());

const width = paper.offsetWidth;
const zoom = () => paper.style.setProperty("--zoom", Math.min(1, document.body.clientWidth / width));
new ResizeObserver(zoom).observe(document.body);

document.getElementById("print").addEventListener("click", () => print());
