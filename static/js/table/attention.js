// Sounds for rolls and for your turn, and a word in the tab's title. `data-call` marks your turn.
const toggle = document.getElementById("sound");
const STORED = "napkin:sound";
const calls = () => [...document.querySelectorAll("[data-call]")].map(({ dataset }) => dataset.call);
let heard = calls();
let [audio, unread] = [null, ""];

toggle.checked = localStorage[STORED] === "on";
toggle.addEventListener("change", () => {
  localStorage[STORED] = toggle.checked ? "on" : "off";
  rattle();
});

// Safari lets sound begin only during a tap, and other people's rolls come without one.
const wake = () => toggle.checked && (audio ??= new AudioContext()).resume();
document.addEventListener("click", wake);

function note(pitch, after, length, shape) {
  if (!wake()) return;
  const start = audio.currentTime + after;
  const [tone, volume] = [new OscillatorNode(audio, { type: shape, frequency: pitch }), new GainNode(audio)];
  volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + length);
  tone.connect(volume).connect(audio.destination);
  tone.start(start);
  tone.stop(start + length);
}

export function rattle() {
  for (const after of [0, 0.07, 0.16, 0.22, 0.33]) note(700 + Math.random() * 900, after, 0.04, "triangle");
}

function update() {
  const now = calls();
  if (now.some((call) => !heard.includes(call))) [660, 880].forEach((pitch, n) => note(pitch, n * 0.15, 0.4, "sine"));
  heard = now;
  const call = document.querySelector(".waiting [data-call]") ? "A roll is waiting" : now.length ? "Your turn" : "";
  document.getElementById("calling").textContent = document.querySelector(".your-turn") ? "Your turn" : call && "Answer";
  document.title = `${unread && `(${unread}) `}${call && `▶ ${call} · `}${document.querySelector("#heading h1").textContent} · Napkin`;
}

document.addEventListener("table:unread", ({ detail }) => {
  unread = detail;
  update();
});
document.addEventListener("table:swapped", update);
update();
